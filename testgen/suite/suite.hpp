#pragma once

// A suite as it is stored. It names things by their text, so it stands without a net or a graph.
// docs/suites.md describes the file.

#include "cpn/net/configuration.hpp"
#include "testgen/test_path.hpp"

namespace tinct {

/// The version of the suite format that this release writes, and the latest that it reads.
constexpr std::int64_t suite_format_version = 1;

struct SuiteToken {
    std::string place;
    std::string colour;
    auto operator<=>(const SuiteToken&) const = default;
};

/// A position in the part's tokens, with a count or a change of count.
using TokenCount = std::pair<std::uint32_t, std::int64_t>;

/// Variables and their values, by name.
using BindingText = std::vector<std::pair<std::string, std::string>>;

/// An event and what it does to the marking. Tests share their steps.
struct SuiteStep {
    std::string transition;
    BindingText binding;
    std::string label;
    std::vector<TokenCount> change;
    bool operator==(const SuiteStep&) const = default;
};

struct SuiteTest {
    std::string name;
    Ending ending = Ending::Open;
    /// Positions in the part's steps.
    std::vector<std::uint32_t> steps = {};
    bool operator==(const SuiteTest&) const = default;
};

/// The tests for one variant of the net.
struct SuitePart {
    Selection selection;
    std::string criterion;
    std::string strategy;
    /// Whether the tests covered every item of a complete state space when they were made.
    bool complete = false;
    std::vector<SuiteToken> tokens = {};
    std::vector<TokenCount> initial_marking = {};
    std::vector<SuiteStep> steps = {};
    std::vector<SuiteTest> tests = {};
    bool operator==(const SuitePart&) const = default;
};

struct Suite {
    /// The net's file, relative to the suite's folder.
    std::string net;
    std::vector<SuitePart> parts;
    bool operator==(const Suite&) const = default;
};

std::string_view to_string(Ending ending);

BindingText binding_text(const PreparedNet& net, const Event& event);

/// Fills the tokens, steps and tests of a part from walks in the graph.
void add_tests(SuitePart& part, const StateGraph& graph, const std::vector<TestPath>& tests);

} // namespace tinct
