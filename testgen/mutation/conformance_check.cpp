#include "testgen/mutation/conformance_check.hpp"

#include <algorithm>
#include <set>

namespace tinct {
namespace {

using States = std::vector<StateId>;

/// The states after the label that give this observation, in rising order.
States after(OutsideView& view, const States& states, const Challenge& step) {
    States next;
    for (const StateId state : states) {
        for (const auto& [label, target] : view.moves(state)) {
            if (label == step.label && target != none && view.observed(target) == step.observed) {
                next.push_back(target);
            }
        }
    }
    std::ranges::sort(next);
    next.erase(std::unique(next.begin(), next.end()), next.end());
    return next;
}

/// How many of the states allow the label.
std::size_t allowing(OutsideView& view, const States& states, Value label) {
    return std::ranges::count_if(states, [&](StateId state) { return view.allows(state, label); });
}

/// Each label and observation that some of the states offer.
std::vector<Challenge> outcomes(OutsideView& view, const States& states) {
    std::vector<Challenge> found;
    for (const StateId state : states) {
        for (const auto& [label, target] : view.moves(state)) {
            found.push_back({label, view.observed(target)});
        }
    }
    return found;
}

struct Both {
    States original{initial_state};
    States mutant{initial_state};

    auto operator<=>(const Both&) const = default;
};

class Distinguisher {
public:
    Distinguisher(OutsideView& original, OutsideView& mutant)
        : original_(original), mutant_(mutant) {}

    Distinction search(std::size_t most_pairs) {
        if (original_.observed(initial_state) != mutant_.observed(initial_state)) {
            return {Distinction::Kind::Positive};
        }
        meet({}, 0, {});
        bool is_exhaustive = true;
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            if (next >= most_pairs || !original_.is_explored(queue_[next].both->original.back())) {
                is_exhaustive = false;
            } else if (const Value label = expand(next); label.is_defined()) {
                return {Distinction::Kind::Positive, labels_to(next, label)};
            }
        }
        if (surplus_.kind != Distinction::Kind::None) {
            return surplus_;
        }
        return {is_exhaustive ? Distinction::Kind::None : Distinction::Kind::Unknown};
    }

private:
    struct Visit {
        const Both* both;
        std::size_t parent;
        Value label;
    };

    void meet(Both both, std::size_t parent, Value label) {
        if (const auto [entry, is_new] = seen_.insert(std::move(both)); is_new) {
            queue_.push_back({&*entry, parent, label});
        }
    }

    /// Returns a label that the mutant can wrongly refuse, or answer wrongly, if there is one.
    Value expand(std::size_t position) {
        const Both& both = *queue_[position].both;
        for (const auto& [label, target] : original_.moves(both.original[0])) {
            if (allowing(original_, both.original, label) == both.original.size() &&
                allowing(mutant_, both.mutant, label) < both.mutant.size()) {
                return label;
            }
        }
        for (const Challenge& step : outcomes(mutant_, both.mutant)) {
            States allowed = after(original_, both.original, step);
            if (!allowed.empty()) {
                meet({std::move(allowed), after(mutant_, both.mutant, step)}, position, step.label);
            } else if (allowing(original_, both.original, step.label) > 0) {
                return step.label;
            } else if (surplus_.kind != Distinction::Kind::Negative) {
                note_surplus(position, step.label);
            }
        }
        return {};
    }

    void note_surplus(std::size_t position, Value label) {
        if (!foreign_labels_.insert(label.bits()).second) {
            return;
        }
        const auto kind =
            original_.ever_allows(label) ? Distinction::Kind::Negative : Distinction::Kind::Foreign;
        if (kind > surplus_.kind) {
            surplus_ = {kind, labels_to(position, label)};
        }
    }

    std::vector<Value> labels_to(std::size_t position, Value last) const {
        std::vector<Value> labels{last};
        for (; position > 0; position = queue_[position].parent) {
            labels.push_back(queue_[position].label);
        }
        std::ranges::reverse(labels);
        return labels;
    }

    OutsideView& original_;
    OutsideView& mutant_;
    std::set<Both> seen_;
    std::vector<Visit> queue_;
    /// The way to the first label that only the mutant allows.
    Distinction surplus_;
    std::set<std::uint64_t> foreign_labels_;
};

/// Whether the original would accept some answer of the mutant to the label.
bool has_fair_answer(Value label, const Both& both, OutsideView& original, OutsideView& mutant) {
    if (allowing(mutant, both.mutant, label) < both.mutant.size() &&
        allowing(original, both.original, label) < both.original.size()) {
        return true; // A refusal.
    }
    return std::ranges::any_of(outcomes(mutant, both.mutant), [&](const Challenge& step) {
        return step.label == label && !after(original, both.original, step).empty();
    });
}

} // namespace

bool kills(std::span<const Challenge> test, OutsideView& original, OutsideView& mutant) {
    if (original.observed(initial_state) != mutant.observed(initial_state)) {
        return true;
    }
    Both both;
    for (const Challenge& step : test) {
        const bool is_negative = !step.observed.is_defined();
        if (is_negative && allowing(mutant, both.mutant, step.label) < both.mutant.size()) {
            continue;
        }
        States next = is_negative ? States() : after(mutant, both.mutant, step);
        if (next.empty()) {
            return original.is_explored(both.original.back()) &&
                   !has_fair_answer(step.label, both, original, mutant);
        }
        both = {after(original, both.original, step), std::move(next)};
    }
    return false;
}

Distinction distinguish(OutsideView& original, OutsideView& mutant, std::size_t most_pairs) {
    return Distinguisher(original, mutant).search(most_pairs);
}

} // namespace tinct
