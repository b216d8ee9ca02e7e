#include "cpn/text/json_text.hpp"
#include "testgen/conformance/value_json.hpp"
#include "testgen/execute/harness/harness.hpp"
#include "testgen/suite/partial_files.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

std::string rows_text(const std::vector<std::string>& rows) {
    return fmt::format("[\n{}\n]", fmt::join(rows, ",\n"));
}

class DataWriter {
public:
    void add(const TestModel& test_model) {
        Observer observer(test_model.specification.system());
        const std::size_t first_event = events_.size();
        for (const Label& label : test_model.specification.labels()) {
            events_.push_back(fmt::format(
                R"({{"text":{},"transition":{},"label":{}}})", json_string(label.text),
                json_string(test_model.specification.net().transitions[label.transition].name.text),
                label.json));
        }
        for (const ScriptedTest& test : test_model.tests) {
            tests_.push_back(test_text(test, test_model.specification, observer, first_event));
        }
        parameters_.push_back(parameters_json(test_model.specification.net()));
    }

    std::string text(const PreparedNet& net, bool is_partial) const {
        std::vector<std::string> unordered;
        for (const PreparedObservation& observation : net.observations) {
            if (observation.is_unordered) {
                unordered.push_back(json_string(observation.name.text));
            }
        }
        return fmt::format(
            "{{\"format\":\"tinct-test-data\",\"version\":1,{}\n\"unordered\":[{}],\n"
            "\"parameters\":{},\n\"events\":{},\n\"observations\":{},\n"
            "\"tests\":{}}}\n",
            is_partial ? partial_mark::json : "", fmt::join(unordered, ","), rows_text(parameters_),
            rows_text(events_), rows_text(observations_), rows_text(tests_));
    }

private:
    std::string test_text(const ScriptedTest& test, const Specification& specification,
                          Observer& observer, std::size_t first_event) {
        StateId state = initial_state;
        const std::size_t initial = number_of(observer.at(state), specification.net());
        std::vector<std::string> steps;
        for (const Action& action : test.script) {
            if (action.is_move()) {
                require_one_outcome(action, state, specification);
                state = specification.target(action.arc);
            }
            steps.push_back(fmt::format("[{},{},{}]", first_event + action.label, action.is_move(),
                                        number_of(observer.at(state), specification.net())));
        }
        return fmt::format(R"({{"name":"{}","parameters":{},"initial":{},"steps":[{}]}})",
                           fresh_identifier(test.name, names_), parameters_.size(), initial,
                           fmt::join(steps, ","));
    }

    static void require_one_outcome(const Action& action, StateId state,
                                    const Specification& specification) {
        const Label& label = specification.labels()[action.label];
        const Span& span = specification.net().transitions[label.transition].name.span;
        const AnyTransitionSystem& graph = specification.system();
        for (const ArcId arc : graph.arcs_of(state)) {
            if (specification.label_of(arc) == action.label &&
                graph.target(arc) != graph.target(action.arc)) {
                throw InputError(
                    span,
                    fmt::format("'{}' can have several outcomes, and an exported test "
                                "expects just one",
                                label.text),
                    {"give the events labels that tell them apart, or use 'tinct run'"});
            }
        }
    }

    std::size_t number_of(const Observed& observed, const PreparedNet& net) {
        const auto [entry, is_new] = numbers_.try_emplace(observed, observations_.size());
        if (is_new) {
            std::vector<std::string> members;
            for (const PreparedObservation& observation : net.observations) {
                members.push_back(json_string(observation.name.text) + ":" +
                                  observed[members.size()]);
            }
            observations_.push_back(fmt::format("{{{}}}", fmt::join(members, ",")));
        }
        return entry->second;
    }

    std::vector<std::string> parameters_;
    std::vector<std::string> events_;
    std::vector<std::string> observations_;
    std::vector<std::string> tests_;
    std::map<Observed, std::size_t> numbers_;
    std::set<std::string> names_;
};

void refuse_own_events(const Specification& specification) {
    for (const Label& label : specification.labels()) {
        if (label.is_own) {
            throw InputError(specification.net().transitions[label.transition].name.span,
                             "the system makes this event of its own accord, and an exported test "
                             "cannot follow its choices",
                             {"use 'tinct run'"});
        }
    }
}

} // namespace

HarnessFile data_file(const std::deque<TestModel>& test_models, bool is_partial) {
    DataWriter writer;
    for (const TestModel& test_model : test_models) {
        refuse_own_events(test_model.specification);
        writer.add(test_model);
    }
    return {"suite_data.json", writer.text(test_models.front().specification.net(), is_partial),
            false, is_partial};
}

} // namespace tinct
