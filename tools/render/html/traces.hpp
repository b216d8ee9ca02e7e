#pragma once

#include "testgen/suite/suite.hpp"

namespace tinct {

/// A run that the player offers beside the tests.
struct Trace {
    std::string name;
    /// What it has come to, in a few words and then in sentences.
    std::string outcome;
    std::vector<std::string> remarks = {};
    /// The id of a figure in the page that belongs to its end. May be empty.
    std::string figure = {};
    /// Its one test is the run.
    SuitePart part = {};
};

/// The traces of a page's sections. The player numbers them after the parts of the suite.
class Traces {
public:
    explicit Traces(std::size_t parts) : parts_(parts) {}

    /// Returns a button that plays the run.
    std::string add(Trace trace, const PreparedNet& net, const Run& run);

    const std::vector<Trace>& all() const { return traces_; }

private:
    std::size_t parts_;
    std::vector<Trace> traces_;
};

/// The run's sequence diagram, folded if it is long. Nothing for a very long run.
std::string sequence_html(const PreparedNet& net, const Run& run, const std::string& outcome,
                          const std::vector<ProcessId>& stuck = {});

} // namespace tinct
