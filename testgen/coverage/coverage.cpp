#include "testgen/coverage/coverage.hpp"

#include "statespace/explore.hpp"
#include "testgen/coverage/replayer.hpp"

#include <fmt/core.h>

#include <set>

namespace tinct {
namespace {

using Kind = Criterion::Kind;
using MarkingId = Replayer::MarkingId;

constexpr std::size_t most_listed = 10;

/// The items that the replayed tests have covered, each by the parts of it that matter.
class CoveredItems {
public:
    CoveredItems(const PreparedNet& net, const Criterion& criterion, Replayer& replayer)
        : criterion_(criterion), replayer_(replayer), evaluator_(net) {}

    void add(const Replayer::Run& run) {
        add_marking(Replayer::initial_marking);
        seen_moves_.resize(replayer_.moves().size());
        for (const Replayer::MoveId move : run.moves) {
            if (!seen_moves_[move]) {
                seen_moves_[move] = true;
                add_move(replayer_.moves()[move]);
            }
        }
    }

    std::size_t count() const { return keys_.size(); }
    bool has_marking(MarkingId marking) const { return keys_.contains({marking, 0, 0, 0}); }
    bool has_move(const Replayer::Move& move) const { return keys_.contains(key_of(move)); }

private:
    using Key = std::tuple<MarkingId, MarkingId, TransitionId, std::uint64_t>;

    Key key_of(const Replayer::Move& move) const {
        const auto& [from, event, to] = move;
        switch (criterion_.kind) {
        case Kind::Transitions:
            return {0, 0, event.transition, 0};
        case Kind::Events:
            return {0, 0, event.transition, event.binding.bits()};
        case Kind::Arcs:
            return {from, to, event.transition, event.binding.bits()};
        default:
            return {from, to, 0, 0};
        }
    }

    void add_marking(MarkingId marking) {
        if (criterion_.kind == Kind::States ||
            (criterion_.kind == Kind::Deadlocks && replayer_.is_deadlock(marking))) {
            keys_.insert({marking, 0, 0, 0});
        }
    }

    void add_move(Replayer::Move move) {
        if (criterion_.kind == Kind::States || criterion_.kind == Kind::Deadlocks) {
            add_marking(move.to);
        } else if (criterion_.kind != Kind::Goal ||
                   evaluator_.meets(*criterion_.goal, move.event, replayer_.marking(move.from),
                                    replayer_.marking(move.to))) {
            keys_.insert(key_of(move));
        }
    }

    const Criterion& criterion_;
    Replayer& replayer_;
    Evaluator evaluator_;
    std::vector<bool> seen_moves_;
    std::set<Key> keys_;
};

/// Goes through the items of the graph, and notes those that the tests have missed.
class GapFinder {
public:
    GapFinder(const StateGraph& graph, const Criterion& criterion, const Items& items,
              Coverage& coverage)
        : graph_(graph), criterion_(criterion), items_(items), coverage_(coverage),
          noted_(items.count) {}

    void find(const Replayer& replayer, const CoveredItems& covered) {
        std::vector<MarkingId> replayed;
        replayed.reserve(graph_.state_count());
        for (const StateId state : graph_.states()) {
            replayed.push_back(replayer.find(graph_.marking(state)).value_or(none));
        }
        for (const StateId state : graph_.states()) {
            if (is_new(items_.of_state(state)) && !covered.has_marking(replayed[state])) {
                note([&] { return fmt::format("state {}", state + 1); });
            }
            for (const ArcId arc : graph_.arcs_of(state)) {
                const StateId target = graph_.target(arc);
                if (is_new(items_.of_arc(arc)) &&
                    !covered.has_move({replayed[state], graph_.event(arc), replayed[target]})) {
                    note([&] { return describe_item(state, arc); });
                }
            }
        }
    }

private:
    bool is_new(ItemId item) {
        const bool is_new = item != none && !noted_[item];
        if (is_new) {
            noted_[item] = true;
        }
        return is_new;
    }

    template <typename Description>
    void note(const Description& description) {
        ++coverage_.figures.items;
        if (coverage_.uncovered.size() < most_listed) {
            coverage_.uncovered.push_back(description());
        }
    }

    std::string describe_item(StateId source, ArcId arc) const {
        const Event& event = graph_.event(arc);
        if (criterion_.kind == Kind::Transitions) {
            return graph_.net().transitions[event.transition].name.text;
        }
        const std::string text = describe(graph_.net(), event);
        return criterion_.kind == Kind::Events
                   ? text
                   : fmt::format("state {} to {}, by {}", source + 1, graph_.target(arc) + 1, text);
    }

    const StateGraph& graph_;
    const Criterion& criterion_;
    const Items& items_;
    Coverage& coverage_;
    std::vector<bool> noted_;
};

} // namespace

Coverage measure_coverage(const NetPointer& net, const SuitePart& part,
                          const std::string& criterion, const GenerationOptions& options,
                          Workers& workers) {
    const Criterion chosen = find_criterion(*net, criterion);
    const StateGraph graph = explore(net, options.search, workers);
    const Items items = find_items(graph, chosen, workers);

    Coverage coverage;
    SuiteFigures& figures = coverage.figures;
    Replayer replayer(*net, part);
    CoveredItems covered(*net, chosen, replayer);
    for (const SuiteTest& test : part.tests) {
        const Replayer::Run run = replayer.replay(test);
        if (run.fault) {
            coverage.invalid_tests.push_back({test.name, run.fault->step, run.fault->cause});
        } else {
            covered.add(run);
            figures.deadlock_endings += test.ending == Ending::Deadlock ? 1 : 0;
        }
        ++figures.tests;
        figures.steps += test.steps.size();
        if (options.on_progress) {
            options.on_progress(covered.count(), items.count);
        }
    }
    figures.items = figures.covered = covered.count();
    figures.limit = graph.limit();
    figures.growth = fastest_growing(graph);
    GapFinder(graph, chosen, items, coverage).find(replayer, covered);
    if (graph.is_complete() && figures.items != items.count) {
        throw std::logic_error("the firing rule and the search disagree about this net");
    }
    coverage.never_occurring = never_occurring(graph, chosen, items);
    return coverage;
}

} // namespace tinct
