#include "testgen/execute/runner/test_execution.hpp"

#include "testgen/execute/runner/conversation.hpp"
#include "testgen/execute/runner/giving_up.hpp"

#include <algorithm>
#include <deque>

namespace tinct {
namespace {

/// How far steering may draw a test out beyond twice its length.
constexpr std::size_t spare_steps = 100;

class TestExecution {
public:
    /// Without a model it is not steered.
    TestExecution(const ScriptedTest& test, TestModel* test_model, const SpecifiedNet& net,
                  Observer& observer, Adapter& adapter)
        : test_(test), test_model_(test_model), specification_(*net.specification),
          conversation_(net, observer, adapter), result_(conversation_.result),
          plan_(test.script.begin(), test.script.end()) {}

    TestResult run() {
        conversation_.hold(test_.name, [&] { converse(); });
        if (is_steered() && conversation_.has_begun()) {
            // A limit may have ended the test, and must not take the whole run's result with it.
            const Watching unlimited(nullptr);
            test_model_->steering.credit(state_set());
        }
        if (!is_steered() && result_.has_strayed && goes_on()) {
            conversation_.give_up("the system chose another way than the steps");
        }
        return std::move(result_);
    }

private:
    const StateSet& state_set() const { return conversation_.state_set(); }
    bool goes_on() const { return conversation_.goes_on(); }
    bool is_steered() const { return test_model_ != nullptr; }

    void converse() {
        for (try_refusals(); goes_on() && has_next(); try_refusals()) {
            const Action action = plan_.front();
            plan_.pop_front();
            take(action);
            ++planned_steps_;
        }
        std::optional<std::string> cause;
        if (goes_on() && is_steered() && result_.has_strayed) {
            cause = why_given_up(test_, *test_model_, state_set(), planned_steps_ >= allowance());
        }
        // Only now can it show that it does nothing more than it may.
        if (goes_on() && is_steered() && !specification_.net().system_events.cases.empty()) {
            take({Action::Kind::Wait});
        }
        if (goes_on() && cause) {
            conversation_.give_up(*cause);
        }
    }

    /// Takes the negative steps that are due where the system is.
    void try_refusals() {
        if (!goes_on() || !is_steered()) {
            return;
        }
        const StateId state = state_set().states().front();
        for (const Action& action : test_model_->refusals.claim(state)) {
            if (specification_.excuses(state_set().states(), action.label)) {
                continue;
            }
            const bool is_taken = take(action);
            if (!goes_on() || (is_taken && result_.steps.back().kind != Action::Kind::Refusal)) {
                return test_model_->refusals.give_back(state);
            }
        }
    }

    /// The steps in which a test is steered toward items. It has as many again to come to its end.
    std::size_t allowance() const { return 2 * test_.script.size() + spare_steps; }

    bool has_next() {
        if (is_steered() && result_.has_strayed) {
            if (planned_steps_ >= allowance()) {
                plan_.clear();
            }
            if (plan_.empty() && planned_steps_ < 2 * allowance()) {
                replan();
            }
        }
        return !plan_.empty();
    }

    void replan() {
        Steering& steering = test_model_->steering;
        const StateId state = state_set().states().front();
        ArcPath way = planned_steps_ < allowance() ? steering.toward_open_item(state) : ArcPath();
        if (const ArcId arc = steering.toward_end(state);
            way.empty() && test_.runs_to_end && arc != none) {
            way = {arc};
        }
        std::ranges::copy(script_of(specification_, way), std::back_inserter(plan_));
    }

    /// Drops the refusals that were meant for the state that the system has just left.
    std::optional<Action> next_move() {
        while (!plan_.empty()) {
            const Action action = plan_.front();
            plan_.pop_front();
            if (action.kind != Action::Kind::Refusal) {
                return action;
            }
        }
        return std::nullopt;
    }

    bool take(Action action) {
        // Such a wait would only take its whole time, as when a shrunk script has lost its cause.
        const bool hopes_for_event = action.kind == Action::Kind::Wait && action.is_move();
        if (!is_steered() && hopes_for_event && !state_set().may_act()) {
            result_.has_strayed = true;
            return false;
        }
        if (!conversation_.take(action)) {
            result_.has_strayed |= goes_on() && !conversation_.is_possible(action);
            return false;
        }
        if (goes_on()) {
            // The system's event may be the very one that the test was about to wait for.
            if (action.kind == Action::Kind::Refusal &&
                result_.steps.back().kind == Action::Kind::Wait) {
                action = next_move().value_or(action);
            }
            compare_with_plan(action);
        }
        return true;
    }

    void compare_with_plan(const Action& planned) {
        const Action& done = result_.steps.back();
        const auto was_possible = [&](ArcId arc) {
            return state_set().includes(specification_.target(arc));
        };
        const bool is_as_planned = done.kind == planned.kind &&
                                   (done.label == planned.label || planned.label == none) &&
                                   (planned.arc == none || was_possible(planned.arc));
        result_.has_strayed = result_.has_strayed || !is_as_planned;
        if (!is_steered()) {
            return;
        }
        for (const IncomingArc& candidate : conversation_.last_arcs()) {
            if (done.is_move() && was_possible(candidate.arc)) {
                test_model_->steering.note_taken(candidate.arc);
            }
        }
        if (!is_as_planned) {
            plan_.clear();
            if (planned.arc != none) {
                test_model_->steering.note_passed_over(planned.arc);
            }
        }
    }

    const ScriptedTest& test_;
    TestModel* test_model_;
    const Specification& specification_;
    Conversation conversation_;
    TestResult& result_;
    std::deque<Action> plan_;
    std::size_t planned_steps_ = 0;
};

} // namespace

TestResult run_test(const ScriptedTest& test, TestModel& test_model, Observer& observer,
                    Adapter& adapter) {
    return TestExecution(test, &test_model, test_model.specified(), observer, adapter).run();
}

TestResult run_script(const std::string& name, const Script& script, const SpecifiedNet& net,
                      Adapter& adapter) {
    Observer observer(net.specification->system());
    const ScriptedTest test{name, script};
    return TestExecution(test, nullptr, net, observer, adapter).run();
}

} // namespace tinct
