#pragma once

// What one call from Python is given, and what it hands back. Nothing in this folder knows Python,
// so it is compiled once for all interpreters.

#include "statespace/runtime/context.hpp"
#include "statespace/search/search_options.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/net_input.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/execute/adapter/adapter.hpp"

namespace tinct::python {

/// A net as it is written, with the values in it.
struct LoadedNet {
    ValueTable values;
    Net net;
};

/// A run with all that its values need. It is worded and drawn only on demand, as it may be long.
struct Trace {
    std::shared_ptr<const LoadedNet> written;
    std::shared_ptr<ValueTable> values;
    NetPointer net;
    Run run;
    std::string outcome;
    std::vector<ProcessId> stuck;

    std::string json() const;
    std::string text() const;
    std::string svg() const;
};

/// A command fills in what it has. The package's Python code reads the JSON into typed results.
struct Outcome {
    std::string json = "null";
    /// What the program would print.
    std::string text = {};
    std::vector<std::string> warnings = {};
    /// In the order in which the JSON has them.
    std::vector<Trace> traces = {};
    std::shared_ptr<LoadedNet> net = {};
    std::shared_ptr<SuiteInput> suite = {};
};

struct Call {
    /// A JSON object, with null for what is left open.
    std::string options;
    std::shared_ptr<LoadedNet> net = {};
    std::shared_ptr<SuiteInput> suite = {};
    AdapterFunction adapter = {};
    /// Another thread sets this to stop the command.
    std::atomic<bool> interrupt = false;
};

/// A call while it runs, on the thread that made this.
class Job {
public:
    Job(const Call& job_call, const Json& job_options);

    NetInput input();
    SearchOptions search() const;
    void add_trace(NetPointer net, Run run, std::string ending, std::vector<ProcessId> stuck = {});
    WarningHandler warning_handler();

    // The options, by name.
    bool flag(const char* name) const;
    std::optional<std::uint64_t> count(const char* name) const;
    std::optional<double> seconds(const char* name) const;
    /// Empty if it is left open.
    std::string text(const char* name) const;
    std::vector<std::string> texts(const char* name) const;

    const Call& call;
    const Json& options;
    Context context;
    Outcome outcome;

private:
    ContextOptions context_options() const;
};

} // namespace tinct::python
