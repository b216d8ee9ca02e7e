#pragma once

// A suite as it is stored. It names things by their text, so it stands without a net or a graph.
// docs/reference/suite-files.md describes the file.

#include "cpn/firing/run.hpp"
#include "cpn/prepare/configuration.hpp"
#include "testgen/criteria/test_path.hpp"
#include "testgen/suite/method.hpp"

namespace tinct {

/// The latest version of the suite format that this release reads and writes.
constexpr std::int64_t suite_format_version = 2;

struct SuiteToken {
    std::string place;
    std::string colour;
    bool operator==(const SuiteToken&) const = default;
    bool operator<(const SuiteToken& other) const {
        return std::tie(place, colour) < std::tie(other.place, other.colour);
    }
};

/// A position in the part's tokens, with a count or a change of count.
using TokenCount = std::pair<std::uint32_t, std::int64_t>;

/// An event and what it does to the marking. Tests share their steps.
struct SuiteStep {
    std::string transition;
    BindingText binding;
    std::string label;
    std::vector<TokenCount> change;
    /// The system is asked for the label and must refuse, as no binding allows it. Nothing changes.
    bool is_refused = false;
    bool operator==(const SuiteStep&) const = default;
};

struct SuiteTest {
    std::string name;
    Ending ending = Ending::Open;
    /// Positions in the part's steps.
    std::vector<std::uint32_t> steps = {};
    /// In a lasso, the steps from this position on lead back to where they began.
    std::optional<std::size_t> loop = {};
    /// Only with a relative clock: the model time of each step.
    std::vector<std::string> times = {};
    bool operator==(const SuiteTest&) const = default;
};

/// An item of a criterion: the one that a test covers with a step, or with its initial marking.
struct Witness {
    std::string test;
    /// From 1. Zero is the initial marking.
    std::uint64_t step;
    std::string criterion;
    bool operator==(const Witness&) const = default;
};

/// The claim that any suite for a part's criteria has at least so many tests.
struct Certificate {
    std::uint64_t lower_bound = 0;
    /// That many items, of which no test can cover two.
    std::vector<Witness> witnesses = {};
    bool operator==(const Certificate&) const = default;
};

/// The tests for one variant of the net.
struct SuitePart {
    Selection selection;
    /// One name, or several with commas between them.
    std::string criterion;
    /// Need not be one of ours.
    std::string strategy;
    /// Whether the tests covered every item of a complete state space when they were made.
    bool complete = false;
    std::optional<std::uint64_t> seed = {};
    Budget budget = {};
    bool open_ended = false;
    std::vector<SuiteToken> tokens = {};
    std::vector<TokenCount> initial_marking = {};
    std::vector<SuiteStep> steps = {};
    std::vector<SuiteTest> tests = {};
    std::optional<Certificate> certificate = {};
    /// Whether the random strategy, which uses a state graph where it can, has done without.
    bool walked = false;
    /// The steps that walks were given to find the items, unless they were left to decide.
    std::optional<std::uint64_t> walked_steps = {};
    bool operator==(const SuitePart&) const = default;
};

struct Suite {
    /// The net's file, relative to the suite's folder.
    std::string net;
    std::vector<SuitePart> parts;
    /// Whether a limit or an interrupt cut short the work that made it.
    bool is_partial = false;
    bool operator==(const Suite&) const = default;
};

std::string_view to_string(Ending ending);

bool has_refusals(const SuitePart& part);

/// Whether it was made without a state graph, which may be out of reach.
bool is_walked(const SuitePart& part);

/// How the part was made, as far as it tells.
Method method_of(const SuitePart& part);

/// Fills the tokens, steps and tests of a part from walks in the graph. `names` is empty, or holds
/// for each test its name, or nothing if it is to get one.
void add_tests(SuitePart& part, const StateGraph& graph, const TestPaths& tests,
               const std::vector<std::string>& names = {});

/// The same from runs that begin at the net's initial marking. They may hold refused steps.
void add_tests(SuitePart& part, const PreparedNet& net, const std::vector<Run>& tests,
               const std::vector<std::string>& names = {});

/// How a test ends that stops in this marking.
Ending ending_of(const PreparedNet& net, const Marking& marking);

/// One without tests yet, for runs that no strategy has made.
SuitePart part_for_traces(const PreparedNet& net, const Selection& selection);
/// A part whose one test is the run.
SuitePart part_of(const PreparedNet& net, const Selection& selection, const Run& run);

} // namespace tinct
