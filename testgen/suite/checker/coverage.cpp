#include "testgen/suite/checker/coverage.hpp"

#include "statespace/search/explore.hpp"
#include "testgen/suite/checker/certificate.hpp"

#include <set>

namespace tinct {
namespace {

using Kind = Criterion::Kind;
using MarkingId = Replayer::MarkingId;

/// The items of one criterion that the replayed tests have covered, each by the parts of it that
/// matter.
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
        } else if (counts(move)) {
            keys_.insert(key_of(move));
        }
    }

    bool counts(const Replayer::Move& move) {
        if (criterion_.kind == Kind::NewLabels) {
            return !criterion_.known->labels.contains(evaluator_.label(move.event));
        }
        return criterion_.kind != Kind::Goal ||
               evaluator_.meets(*criterion_.goal, move.event, replayer_.marking(move.from),
                                replayer_.marking(move.to));
    }

    const Criterion& criterion_;
    Replayer& replayer_;
    Evaluator evaluator_;
    std::vector<bool> seen_moves_;
    std::set<Key> keys_;
};

/// Goes through the items of the graph, and counts and lists those that the tests have missed.
void add_uncovered(Coverage& coverage, const Items& items, const std::deque<CoveredItems>& covered,
                   const Replayer& replayer, std::size_t most_listed) {
    const StateGraph& graph = *items.graph;
    std::vector<MarkingId> replayed;
    for (const StateId state : graph.states()) {
        replayed.push_back(replayer.find(graph.marking(state)).value_or(none));
    }
    const auto is_covered = [&](const Site& site, const CoveredItems& by_tests) {
        return site.arc == none ? by_tests.has_marking(replayed[site.state])
                                : by_tests.has_move({replayed[site.state], graph.event(site.arc),
                                                     replayed[graph.target(site.arc)]});
    };
    const Groups<Site> sites = sites_of(items);
    for (std::size_t index = 0; index < covered.size(); ++index) {
        const Items::Layer& layer = items.layers[index];
        CriterionFigures figures{layer.criterion.name, covered[index].count(),
                                 covered[index].count()};
        for (const ItemId item : layer.ids()) {
            if (is_covered(sites[item].front(), covered[index])) {
                continue;
            }
            ++figures.items;
            if (coverage.uncovered.size() < most_listed) {
                coverage.uncovered.push_back(describe(items, item, sites[item].front()));
            }
        }
        coverage.figures.items += figures.items;
        coverage.figures.covered += figures.covered;
        coverage.figures.by_criterion.push_back(std::move(figures));
    }
}

/// Returns for each transition whether a valid test fires it.
std::vector<bool> replay_tests(Coverage& coverage, const SuitePart& part, Replayer& replayer,
                               std::deque<CoveredItems>& covered,
                               const std::function<void(std::size_t)>& report) {
    std::vector<bool> is_fired(replayer.net().transitions.size());
    for (const SuiteTest& test : part.tests) {
        ++coverage.figures.tests;
        coverage.figures.steps += test.steps.size();
        const Replayer::Run run = replayer.replay(test);
        if (run.fault) {
            coverage.invalid_tests.push_back({test.name, run.fault->step, run.fault->cause});
            continue;
        }
        coverage.figures.deadlock_endings += test.ending == Ending::Deadlock ? 1 : 0;
        for (const Replayer::MoveId move : run.moves) {
            is_fired[replayer.moves()[move].event.transition] = true;
        }
        std::size_t count = 0;
        for (CoveredItems& of_criterion : covered) {
            of_criterion.add(run);
            count += of_criterion.count();
        }
        report(count);
    }
    return is_fired;
}

/// A test can meet a goal beyond the part of the state space that the search has seen.
void note_goals_met(SuiteFigures& figures, const Items& items) {
    for (std::size_t index = 0; index < items.layers.size(); ++index) {
        const Criterion& criterion = items.layers[index].criterion;
        if (criterion.kind == Kind::Goal && figures.by_criterion[index].covered > 0) {
            std::erase(figures.gaps.never_occurring, criterion.name);
            figures.gaps.occurring.insert(criterion.name);
        }
    }
}

bool is_made_for(const SuitePart& part, const Target& target) {
    return part.selection == target.selection && part.criterion == to_string(target.criteria);
}

} // namespace

Coverage measure_coverage(const Target& target, const SuitePart& part,
                          const CoverageOptions& options, Context& context) {
    const StateGraph graph = explore(target.net, options.search, context);
    const Items items = find_items(graph, target.criteria, context);
    Replayer replayer(*target.net, part);
    std::deque<CoveredItems> covered;
    for (const Criterion& criterion : target.criteria) {
        covered.emplace_back(*target.net, criterion, replayer);
    }

    Coverage coverage;
    const std::vector<bool> is_fired =
        replay_tests(coverage, part, replayer, covered, [&](std::size_t count) {
            context.report({Progress::Activity::Replaying, count, items.count});
        });
    add_uncovered(coverage, items, covered, replayer, options.most_listed);
    if (graph.is_complete() && coverage.figures.items != items.count) {
        throw std::logic_error("the firing rule and the search disagree about this net");
    }
    coverage.figures.limit = limit_of(items);
    coverage.figures.growth = fastest_growing(graph);
    coverage.figures.gaps = find_gaps(items, is_fired);
    note_goals_met(coverage.figures, items);

    if (part.certificate && coverage.figures.limit == Limit::None && is_made_for(part, target)) {
        coverage.certificate_flaw = find_flaw(*part.certificate, part, items, replayer);
        if (!coverage.certificate_flaw) {
            coverage.figures.lower_bound = part.certificate->lower_bound;
        }
    }
    return coverage;
}

} // namespace tinct
