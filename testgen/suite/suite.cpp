#include "testgen/suite/suite.hpp"

#include "statespace/analysis/predicates.hpp"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <unordered_set>

namespace tinct {
namespace {

class PartBuilder {
public:
    PartBuilder(SuitePart& part, const StateGraph& graph,
                const std::vector<std::string>& taken_names)
        : part_(part), graph_(graph), evaluator_(graph.net()),
          step_of_event_(graph.events().size(), none),
          names_(taken_names.begin(), taken_names.end()) {
        const Marking& initial = graph.net().initial_marking;
        part_.initial_marking = counts_of(difference(Marking(initial.size()), initial));
    }

    void add(const TestPath& path, const std::string& name) {
        SuiteTest test{{}, path.ending};
        std::vector<std::uint64_t> hashes;
        test.steps.reserve(path.arcs.size());
        for (const ArcId arc : path.arcs) {
            test.steps.push_back(step_of(arc));
            hashes.push_back(step_hashes_[test.steps.back()]);
        }
        test.name = name.empty() ? name_for(hashes) : name;
        part_.tests.push_back(std::move(test));
    }

private:
    /// A name depends only on the variant and the test's events, so it survives a regeneration.
    std::string name_for(const std::vector<std::uint64_t>& step_hashes) {
        std::uint64_t hash = 0;
        for (const std::uint64_t step : step_hashes) {
            XXH64_canonical_t bytes;
            XXH64_canonicalFromHash(&bytes, step);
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

    /// An event always makes the same change, unless time or a reset arc is involved.
    std::uint32_t step_of(ArcId arc) {
        const PreparedNet& net = graph_.net();
        const bool varies =
            net.clock || !net.transitions[graph_.event(arc).transition].resets.empty();
        if (varies) {
            return varying_step_of(arc);
        }
        if (step_of_event_[graph_.event_id(arc)] == none) {
            step_of_event_[graph_.event_id(arc)] = add_step(arc, change_of(arc));
        }
        return step_of_event_[graph_.event_id(arc)];
    }

    std::uint32_t varying_step_of(ArcId arc) {
        const auto [known, is_new_arc] = step_of_arc_.try_emplace(arc);
        if (is_new_arc) {
            const std::vector<TokenCount> change = change_of(arc);
            const auto [step, is_new] = varying_steps_.try_emplace({graph_.event_id(arc), change});
            step->second = is_new ? add_step(arc, change) : step->second;
            known->second = step->second;
        }
        return known->second;
    }

    std::vector<TokenCount> change_of(ArcId arc) {
        return counts_of(
            difference(graph_.marking(graph_.source(arc)), graph_.marking(graph_.target(arc))));
    }

    std::uint32_t add_step(ArcId arc, std::vector<TokenCount> change) {
        const PreparedNet& net = graph_.net();
        const Event& event = graph_.event(arc);
        part_.steps.push_back({net.transitions[event.transition].name.text,
                               binding_text(net, event), label_of(graph_, arc, evaluator_),
                               std::move(change)});
        const std::string text = describe(net, event);
        step_hashes_.push_back(XXH3_64bits(text.data(), text.size()));
        return static_cast<std::uint32_t>(part_.steps.size() - 1);
    }

    std::vector<TokenCount> counts_of(const std::vector<Change>& changes) {
        std::vector<TokenCount> counts;
        for (const auto& [place, colour, count] : changes) {
            const auto [entry, is_new] = token_numbers_.try_emplace(
                {place, colour.bits()}, static_cast<std::uint32_t>(part_.tokens.size()));
            if (is_new) {
                part_.tokens.push_back({graph_.net().places[place].name.text, to_string(colour)});
            }
            counts.emplace_back(entry->second, count);
        }
        return counts;
    }

    SuitePart& part_;
    const StateGraph& graph_;
    Evaluator evaluator_;
    std::vector<std::uint32_t> step_of_event_;
    std::unordered_map<ArcId, std::uint32_t> step_of_arc_;
    std::map<std::pair<EventId, std::vector<TokenCount>>, std::uint32_t> varying_steps_;
    std::vector<std::uint64_t> step_hashes_;
    std::map<std::pair<PlaceId, std::uint64_t>, std::uint32_t> token_numbers_;
    std::unordered_set<std::string> names_;
};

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

BindingText binding_text(const PreparedNet& net, const Event& event) {
    const std::vector<std::string>& variables = net.transitions[event.transition].variables;
    BindingText binding;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        binding.emplace_back(variables[index], to_string(event.values()[index]));
    }
    return binding;
}

Method method_of(const SuitePart& part) {
    return {strategy_named(part.strategy).value_or(Method().strategy),
            part.seed.value_or(Method().seed), part.budget, part.open_ended};
}

void add_tests(SuitePart& part, const StateGraph& graph, const TestPaths& tests,
               const std::vector<std::string>& names) {
    PartBuilder builder(part, graph, names);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        builder.add(tests[index], names.empty() ? "" : names[index]);
    }
}

} // namespace tinct
