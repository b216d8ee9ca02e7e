#include "testgen/suite/suite.hpp"

#include "cpn/ml/values/model_time.hpp"

#include "cpn/net/language/words.hpp"
#include "cpn/source/checkpoint.hpp"
#include "cpn/text/wording.hpp"
#include "statespace/graph/predicates.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <unordered_set>

namespace tinct {
namespace {

/// Fills the tables of a part.
class PartBuilder {
public:
    PartBuilder(SuitePart& part, const PreparedNet& net, const Marking& initial,
                const std::vector<std::string>& taken_names)
        : part_(part), net_(net), evaluator_(net), names_(taken_names.begin(), taken_names.end()) {
        part_.initial_marking = counts_of(difference({}, initial));
    }

    /// The step's position in the part. `label` is asked only for a new step.
    std::uint32_t step_for(const Run::Step& step, const std::function<std::string()>& label) {
        const auto& [event, change, is_refused] = step;
        const std::vector<TokenCount> counts = counts_of(change);
        const auto [entry, is_new] = step_numbers_.try_emplace(
            {event, counts, is_refused}, static_cast<std::uint32_t>(part_.steps.size()));
        if (is_new) {
            part_.steps.push_back({net_.transitions[event.transition].name.text,
                                   binding_text(net_, event), label(), counts, is_refused});
            events_.push_back(event);
            const std::string text = describe(net_, event);
            step_hashes_.push_back(
                XXH3_64bits_withSeed(text.data(), text.size(), is_refused ? 1 : 0));
        }
        return entry->second;
    }

    std::uint32_t step_for(const Run::Step& step) {
        return step_for(step, [&] { return evaluator_.label(step.event); });
    }

    void add(SuiteTest test) {
        if (test.name.empty()) {
            test.name = name_for(test.steps);
        }
        if (net_.clock_mode == ClockMode::Relative) {
            test.times = times_of(test.steps);
        }
        part_.tests.push_back(std::move(test));
    }

    void add(const Run& run, const std::string& name) {
        SuiteTest test{name, ending_of(net_, run.last), {}, run.loop};
        for (const Run::Step& step : run.steps) {
            test.steps.push_back(step_for(step));
        }
        add(std::move(test));
    }

private:
    /// Markings with a relative clock do not tell them.
    std::vector<std::string> times_of(const std::vector<std::uint32_t>& steps) const {
        FiringRule rule(net_);
        Marking marking = net_.initial_marking;
        Value now = net_.initial_time;
        std::vector<std::string> times;
        for (const std::uint32_t step : steps) {
            times.push_back(to_string(now));
            if (!part_.steps[step].is_refused) {
                Occurrence occurrence = fire_event(rule, events_[step], marking).value();
                marking = std::move(occurrence.next);
                now = later_by(now, occurrence.wait);
            }
        }
        return times;
    }

    /// A name depends only on the variant and the test's events, so it survives a regeneration.
    std::string name_for(const std::vector<std::uint32_t>& steps) {
        std::uint64_t hash = 0;
        for (const std::uint32_t step : steps) {
            XXH64_canonical_t bytes;
            XXH64_canonicalFromHash(&bytes, step_hashes_[step]);
            hash = XXH3_64bits_withSeed(&bytes, sizeof bytes, hash);
        }
        const std::string& variant = part_.selection.variant;
        const std::string stem =
            fmt::format("{}_{:012x}", variant.empty() ? "test" : variant, hash >> 16U);
        std::string name = stem;
        for (int uses = 2; !names_.insert(name).second; ++uses) {
            name = fmt::format("{}_{}", stem, uses);
        }
        return name;
    }

    std::vector<TokenCount> counts_of(const std::vector<Change>& changes) {
        std::vector<TokenCount> counts;
        for (const auto& [place, colour, count] : changes) {
            const auto [entry, is_new] = token_numbers_.try_emplace(
                {place, colour.bits()}, static_cast<std::uint32_t>(part_.tokens.size()));
            if (is_new) {
                part_.tokens.push_back({net_.places[place].name.text, to_string(colour)});
            }
            counts.emplace_back(entry->second, count);
        }
        return counts;
    }

    SuitePart& part_;
    const PreparedNet& net_;
    Evaluator evaluator_;
    std::map<std::tuple<Event, std::vector<TokenCount>, bool>, std::uint32_t> step_numbers_;
    std::vector<Event> events_;
    std::vector<std::uint64_t> step_hashes_;
    std::map<std::pair<PlaceId, std::uint64_t>, std::uint32_t> token_numbers_;
    std::unordered_set<std::string> names_;
};

/// Remembers the steps of a graph's arcs, since unpacking two markings for each would be slow.
class ArcSteps {
public:
    ArcSteps(PartBuilder& builder, const StateGraph& graph)
        : builder_(builder), graph_(graph), evaluator_(graph.net()),
          of_event_(graph.events().size(), none) {}

    /// An event always makes the same change, unless a derived place or a reset arc is involved.
    std::uint32_t of(ArcId arc) {
        const PreparedNet& net = graph_.net();
        const bool varies = net.has_derived_places() ||
                            !net.transitions[graph_.event(arc).transition].resets.empty();
        std::uint32_t& step =
            varies ? of_arc_.try_emplace(arc, none).first->second : of_event_[graph_.event_id(arc)];
        if (step == none) {
            step =
                builder_.step_for({graph_.event(arc), graph_.markings().change(graph_.source(arc),
                                                                               graph_.target(arc))},
                                  [&] { return label_of(graph_, arc, evaluator_); });
        }
        return step;
    }

private:
    PartBuilder& builder_;
    const StateGraph& graph_;
    Evaluator evaluator_;
    std::vector<std::uint32_t> of_event_;
    std::unordered_map<ArcId, std::uint32_t> of_arc_;
};

std::string as_inscription(const Multiset& tokens) {
    std::vector<std::string> texts;
    for (const auto& [token, count] : tokens.entries()) {
        const std::string colour = "(" + to_string(colour_of(token)) + ")";
        const bool is_timed = token.kind() == ValueKind::Timed;
        texts.insert(texts.end(), count, is_timed ? colour + "@+ " + to_string(token[1]) : colour);
    }
    return "[" + comma_separated(texts) + "]";
}

/// Only with the tokens that a run has drawn at its start can a suite repeat it.
Selection with_initial_marking(Selection selection, const PreparedNet& net, const Run& run) {
    for (PlaceId place = 0; place < net.places.size(); ++place) {
        if (!net.places[place].random_marking.empty()) {
            selection.settings.push_back(fmt::format("{}{}={}", place_prefix,
                                                     net.places[place].name.text,
                                                     as_inscription(run.first[place])));
        }
    }
    return selection;
}

} // namespace

std::string_view to_string(Ending ending) {
    switch (ending) {
    case Ending::Final:
        return "final";
    case Ending::Deadlock:
        return "deadlock";
    default:
        return "open";
    }
}

bool has_refusals(const SuitePart& part) {
    return std::ranges::any_of(part.steps, &SuiteStep::is_refused);
}

bool is_walked(const SuitePart& part) {
    return part.strategy == to_string(Strategy::Walk) || part.walked;
}

Method method_of(const SuitePart& part) {
    return {strategy_named(part.strategy).value_or(Method().strategy),
            part.seed.value_or(Method().seed), part.budget, part.open_ended};
}

void add_tests(SuitePart& part, const StateGraph& graph, const TestPaths& tests,
               const std::vector<std::string>& names) {
    PartBuilder builder(part, graph.net(), graph.net().initial_marking, names);
    ArcSteps steps(builder, graph);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        checkpoint();
        SuiteTest test{names.empty() ? "" : names[index], tests[index].ending};
        test.steps.reserve(tests[index].steps());
        tests[index].visit_steps([&](ArcId arc) { test.steps.push_back(steps.of(arc)); },
                                 [&](const Event& event) {
                                     test.steps.push_back(builder.step_for({event, {}, true}));
                                 });
        builder.add(std::move(test));
    }
}

void add_tests(SuitePart& part, const PreparedNet& net, const std::vector<Run>& tests,
               const std::vector<std::string>& names) {
    PartBuilder builder(part, net, net.initial_marking, names);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        checkpoint();
        builder.add(tests[index], names.empty() ? "" : names[index]);
    }
}

Ending ending_of(const PreparedNet& net, const Marking& marking) {
    if (Evaluator(net).is_final(marking)) {
        return Ending::Final;
    }
    return FiringRule(net).enabled(marking).candidates.empty() ? Ending::Deadlock : Ending::Open;
}

SuitePart part_for_traces(const PreparedNet& net, const Selection& selection) {
    const bool has_state_space = net.impurities.empty();
    SuitePart part{selection, has_state_space ? "pairs" : "transitions", "trace"};
    part.walked = !has_state_space;
    return part;
}

SuitePart part_of(const PreparedNet& net, const Selection& selection, const Run& run) {
    SuitePart part = part_for_traces(net, with_initial_marking(selection, net, run));
    PartBuilder(part, net, run.first, {}).add(run, {});
    return part;
}

} // namespace tinct
