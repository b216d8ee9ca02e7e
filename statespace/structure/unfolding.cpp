#include "statespace/structure/unfolding.hpp"

#include "cpn/firing/binder.hpp"
#include "cpn/text/wording.hpp"
#include "statespace/store/id_index.hpp"
#include "statespace/structure/unfolding_builder.hpp"

#include <fmt/format.h>

#include <deque>

namespace tinct {
namespace {

constexpr std::size_t most_tokens = 200'000;
/// Complete ones, and those that wait for a token.
constexpr std::size_t most_bindings = 1'000'000;
constexpr std::size_t most_offers = 200'000'000;

constexpr std::size_t cost_of_offer = 8;
constexpr std::size_t cost_of_binding = 150;

} // namespace

class Unfolder::FixedPoint {
public:
    explicit FixedPoint(NetPointer net)
        : net_(std::move(net)), binder_(*net_), places_(net_->places.size()) {
        binder_.remember_tests();
        binder_.insist_on_all_outcomes();
        for (const auto& [place, tokens] : net_->initial_marking.marked()) {
            for (const Multiset::Entry& entry : tokens.entries()) {
                add_token({place, entry.colour});
            }
        }
    }

    std::optional<Unfolding> advance(Effort& effort) {
        while (!effort.is_spent()) {
            if (!unfiled_.empty()) {
                Candidate candidate = std::move(unfiled_.back());
                unfiled_.pop_back();
                file(std::move(candidate), effort);
            } else if (started_ < net_->transitions.size()) {
                start(started_++);
            } else if (!agenda_.empty()) {
                offer_colours(waiting_[agenda_.front()], effort);
                agenda_.pop_front();
            } else {
                return build();
            }
        }
        return std::nullopt;
    }

private:
    /// A token that has appeared, or that some binding needs.
    struct Known {
        Token token;
        bool has_appeared = false;
        /// The bindings that go on when it does.
        std::vector<Candidate> needed_by = {};
    };

    /// A binding that draws from a place next.
    struct Waiting {
        Candidate candidate;
        PlaceId place;
        /// So many of the place's colours it has been offered.
        std::size_t offered = 0;
    };

    struct Place {
        std::vector<Value> colours;
        /// Those of `waiting_` that have been offered all of them.
        std::vector<std::size_t> idle;
    };

    Known& known(Token token) {
        const std::size_t hash = std::hash<Value>()(token.colour) + token.place;
        const auto is_it = [&](std::uint32_t id) {
            return known_[id].token == token;
        };
        if (const std::optional<std::uint32_t> id = index_.find(hash, is_it)) {
            return known_[*id];
        }
        index_.add(hash, static_cast<std::uint32_t>(known_.size()));
        return known_.emplace_back(Known{token});
    }

    void add_token(Token token) {
        Known& entry = known(token);
        if (std::exchange(entry.has_appeared, true)) {
            return;
        }
        if (++token_count_ > most_tokens) {
            throw too_many_tokens();
        }
        parked_ -= entry.needed_by.size();
        std::ranges::move(std::exchange(entry.needed_by, {}), std::back_inserter(unfiled_));
        Place& place = places_[token.place];
        place.colours.push_back(token.colour);
        std::ranges::copy(std::exchange(place.idle, {}), std::back_inserter(agenda_));
    }

    Inapplicable too_many_tokens() const {
        const auto fullest = std::ranges::max_element(
            places_, {}, [](const Place& place) { return place.colours.size(); });
        return {fmt::format("its unfolding has more than {} places, most of them colours of {}",
                            grouped(most_tokens),
                            net_->places[fullest - places_.begin()].name.text)};
    }

    Inapplicable too_many(std::size_t most, std::string_view what, const Candidate& last) const {
        return {fmt::format("its unfolding takes more than {} {}, the last of them for {}",
                            grouped(most), what, net_->transitions[last.transition].name.text)};
    }

    /// An inhibitor arc of weight 0 never lets its transition occur.
    void start(TransitionId transition) {
        if (std::ranges::count(net_->transitions[transition].weighted_inhibitors, 0U,
                               &WeightedInhibitor::weight) == 0) {
            binder_.start(transition, unfiled_);
        }
    }

    void file(Candidate candidate, Effort& effort) {
        effort.charge(cost_of_binding);
        if (parked_ + waiting_.size() + bindings_.size() >= most_bindings) {
            throw too_many(most_bindings, "bindings", candidate);
        }
        for (const Tokens& needed : candidate.demand) {
            Known& entry = known({needed.place, needed.colour});
            if (needed.count > 0 && !entry.has_appeared) {
                ++parked_;
                entry.needed_by.push_back(std::move(candidate));
                return;
            }
        }
        if (const std::optional<PlaceId> place = binder_.awaited_place(candidate)) {
            agenda_.push_back(waiting_.size());
            waiting_.push_back({std::move(candidate), *place});
        } else {
            complete(candidate, effort);
        }
    }

    void offer_colours(Waiting& waiting, Effort& effort) {
        Place& place = places_[waiting.place];
        binder_.renew();
        for (; waiting.offered < place.colours.size(); ++waiting.offered) {
            effort.charge(cost_of_offer);
            if (++offers_ > most_offers) {
                throw too_many(most_offers, "combinations of tokens", waiting.candidate);
            }
            binder_.offer(waiting.candidate, place.colours[waiting.offered], unfiled_);
        }
        place.idle.push_back(agenda_.front());
    }

    void complete(const Candidate& candidate, Effort& effort) {
        // Such a binding may only have too many outcomes, and then it must not be left out.
        const std::optional<SideEffects>& effects =
            net_->transitions[candidate.transition].side_effects;
        if (candidate.failure && effects && effects->draws) {
            throw InputError(*candidate.failure);
        }
        FoundBinding binding{{candidate.transition}, candidate.demand};
        try {
            binding.outputs = binder_.outputs(candidate);
            binding.event = binder_.event_of(candidate);
        } catch (const InputError&) {
            binding.fails = true;
        }
        const std::vector<PlaceId>& resets = net_->transitions[candidate.transition].resets;
        std::erase_if(binding.outputs, [&](const Tokens& tokens) {
            return tokens.count == 0 || std::ranges::count(resets, tokens.place) > 0;
        });
        for (const Tokens& tokens : binding.outputs) {
            effort.charge(1 + tokens.colour.parts());
            add_token({tokens.place, tokens.colour});
        }
        bindings_.push_back(std::move(binding));
    }

    Unfolding build() {
        std::vector<std::vector<Value>> colours;
        for (Place& place : places_) {
            colours.push_back(std::move(place.colours));
        }
        return build_unfolding(net_, std::move(colours), std::move(bindings_));
    }

    NetPointer net_;
    Binder binder_;
    std::vector<Place> places_;
    std::deque<Known> known_;
    IdIndex index_;
    TransitionId started_ = 0;
    std::vector<Candidate> unfiled_;
    std::deque<Waiting> waiting_;
    /// Those of `waiting_` for which there are new colours.
    std::deque<std::size_t> agenda_;
    std::vector<FoundBinding> bindings_;
    std::size_t token_count_ = 0;
    std::size_t parked_ = 0;
    std::size_t offers_ = 0;
};

Unfolder::Unfolder(NetPointer net) {
    require_purity(*net);
    if (net->has_derived_places()) {
        throw Inapplicable{net->clock ? "the net has time"
                                      : "the net has references, or values that the system picks"};
    }
    fixed_point_ = std::make_unique<FixedPoint>(std::move(net));
}

Unfolder::~Unfolder() = default;

std::optional<Unfolding> Unfolder::advance(Effort& effort) {
    try {
        return fixed_point_->advance(effort);
    } catch (const InputError& error) {
        throw Inapplicable{"in its unfolding, " + error.diagnostics().front().message};
    } catch (const LimitExceeded& limit) {
        throw Inapplicable{std::string("in its unfolding, ") + limit.what()};
    }
}

Unfolding unfold(const NetPointer& net) {
    Effort unlimited;
    return Unfolder(net).advance(unlimited).value();
}

std::string Unfolding::name_of(PlaceId place) const {
    const auto& [owner, colour] = tokens[place];
    const std::string& name = coloured->places[owner].name.text;
    if (!colour.is_defined()) {
        return "size " + name;
    }
    if (colour == Value::unit()) {
        return name;
    }
    const std::string shown = to_string(colour);
    return name + (colour.kind() == ValueKind::Tuple ? shown : "(" + shown + ")");
}

} // namespace tinct
