#include "testgen/suite/checker/replayer.hpp"

#include "testgen/suite/checker/test_checker.hpp"

namespace tinct {

Replayer::Replayer(const PreparedNet& net, const SuitePart& part)
    : checker_(std::make_unique<TestChecker>(net, part)) {}

Replayer::~Replayer() = default;

Replayer::Replay Replayer::replay(const SuiteTest& test) {
    auto [moves, fault] = checker_->check(test);
    Run run(checker_->net().initial_marking);
    MarkingTrie::Id last = checker_->initial_marking();
    run.steps.reserve(moves.size());
    for (const TestChecker::MoveId id : moves) {
        const TestChecker::Move move = checker_->move(id);
        run.steps.push_back(
            {checker_->event_of(move), checker_->change_of(move), checker_->is_refused(move)});
        last = move.to;
    }
    for (const Change& change :
         checker_->markings().difference(checker_->initial_marking(), last)) {
        run.last.apply(change);
    }
    run.loop = fault ? std::nullopt : test.loop;
    return {std::move(run), std::move(fault)};
}

std::optional<Replayer::Fault> Replayer::find_fault(const SuiteTest& test) {
    return checker_->check(test).fault;
}

InputError misfit_error(const Replayer::Fault& fault, const std::string& test,
                        const std::string& file) {
    return {whole(file, test),
            "step " + std::to_string(fault.step) + " does not fit the net: " + fault.cause,
            {"'tinct generate --since' brings a suite up to date"}};
}

TestPath path_of(const Run& run, const StateGraph& graph) {
    TestPath path;
    for (const Run::Step& step : run.steps) {
        if (step.is_refused) {
            path.refusals.push_back({path.arcs.size(), step.event});
        } else {
            path.arcs.push_back(arc_for(step.event, end_of(graph, path.arcs), graph));
        }
    }
    return path;
}

} // namespace tinct
