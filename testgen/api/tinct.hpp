#pragma once

// The installed interface of Tinct, included as <tinct/tinct.hpp>. docs/reference/library.md
// describes it.

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace tinct {
inline namespace v1 {

/// An error or a warning, with its place.
struct SourceDiagnostic {
    bool is_error = true;
    /// Empty if it is about no file.
    std::string file = {};
    /// In an XML file the element, within whose text the line and the column then count.
    std::string element = {};
    /// Both from 1. Zero if it is about a whole file or element.
    std::size_t line = 0;
    std::size_t column = 0;
    std::string message = {};
    std::vector<std::string> notes = {};
};

/// A bad net, option or file. The message is the one that the program would print.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(const std::string& message, std::vector<SourceDiagnostic> diagnostics);

    /// All that was found in a net or a suite, warnings first. Empty for a bad option.
    const std::vector<SourceDiagnostic>& diagnostics() const;

private:
    std::shared_ptr<const std::vector<SourceDiagnostic>> diagnostics_;
};

/// A limit or a cancellation has stopped a job before it had even a partial result.
class LimitError : public Error {
public:
    using Error::Error;
};

/// Stops jobs from any thread, as a limit does. Its copies are one and the same.
class Cancellation {
public:
    Cancellation() = default;
    Cancellation(const Cancellation&) = default;
    Cancellation& operator=(const Cancellation&) = default;

    /// It cannot be taken back, so it also stops the jobs that begin later.
    void cancel() const noexcept { *flag_ = true; }

private:
    friend class PetriNet;

    std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
};

struct JobProgress {
    /// Such as "exploring", which counts states, or "generating", which counts covered items.
    std::string activity = {};
    std::uint64_t done = 0;
    /// Zero if it is unknown.
    std::uint64_t total = 0;
};

struct JobControl {
    /// In bytes, of the whole process. By default four fifths of what it can get.
    std::optional<std::uint64_t> max_memory = {};
    Cancellation cancellation = {};
    /// Called from any of a job's threads, but by one at a time. It must not throw.
    std::function<void(const JobProgress&)> on_progress = {};
};

struct ExploreOptions {
    /// Zero is one for each core.
    unsigned threads = 0;
    std::optional<std::uint64_t> max_states = {};
    std::optional<double> max_seconds = {};
};

struct Exploration {
    /// If not, a limit was reached, and the figures are lower bounds.
    bool complete = false;
    std::uint64_t states = 0;
    std::uint64_t arcs = 0;
    std::uint64_t deadlocks = 0;
    /// The labels of a shortest run to a deadlock, if there is one.
    std::optional<std::vector<std::string>> nearest_deadlock = {};
};

/// A run from the initial marking.
struct Trace {
    std::vector<std::string> labels = {};
    /// If it goes on for ever, the position from which its steps repeat.
    std::optional<std::size_t> loop = {};
    /// At its end: the tokens of each place that has any, as CPN ML.
    std::map<std::string, std::string> marking = {};
};

struct DeadlockOptions {
    /// "exhaustive"; "first", which stops at the nearest deadlock; "auto", which also decides nets
    /// that are far too large to enumerate; or "guided" or "random", which walk. Only the
    /// exhaustive search finds partial deadlocks and livelocks.
    std::string method = "exhaustive";
    /// For the walks.
    std::uint64_t seed = 1;
    std::size_t max_findings = 10;
    ExploreOptions search = {};
};

struct DeadlockReport {
    enum class Kind { Deadlock, PartialDeadlock, Livelock };

    /// Why something cannot move.
    struct Reason {
        /// A transition, or an agent with its state.
        std::string subject = {};
        /// Such as "Lathe is empty".
        std::string cause = {};
        /// The values of the transition's variables that matter, as CPN ML.
        std::map<std::string, std::string> binding = {};
    };

    /// The nearest of a group of similar ways to get stuck.
    struct Finding {
        Kind kind = Kind::Deadlock;
        std::uint64_t group_size = 1;
        Trace trace = {};
        /// The processes that have not finished and can never move again.
        std::vector<std::string> stuck = {};
        /// Empty for a livelock.
        std::vector<Reason> reasons = {};
    };

    /// If not, there may be more than the figures say.
    bool complete = false;
    std::uint64_t deadlocks = 0;
    std::uint64_t partial_deadlocks = 0;
    std::uint64_t livelocks = 0;
    std::vector<Finding> findings = {};
};

struct VerificationReport {
    struct Property {
        /// That of a formula is its text.
        std::string name = {};
        /// Nothing if a limit came first, and for a bound.
        std::optional<bool> holds = {};
        /// A counterexample or a witness, where one run can show the answer.
        std::optional<Trace> evidence = {};
        /// Why the answer may say less than it seems to.
        std::vector<std::string> warnings = {};
        /// Of a bound, once it is exact.
        std::optional<std::int64_t> value = {};
        /// The processes, or else the transitions, that the loop of a counterexample neglects.
        std::vector<std::string> starved = {};
    };

    /// Whether every property has its answer.
    bool complete = false;
    std::vector<Property> properties = {};
};

struct SuiteOptions {
    /// Criteria or goals, with commas between them.
    std::string cover = "pairs";
    /// "hotspot", "minimal", "random" or "walk". For "conditions" the first stands for the last.
    std::string strategy = "hotspot";
    /// For the strategies "random" and "walk".
    std::uint64_t seed = 1;
    ExploreOptions search = {};
};

/// The most that a suite may take.
struct SuiteBudget {
    std::optional<std::uint64_t> max_tests = {};
    std::optional<std::uint64_t> max_steps = {};
    /// The steps of one test.
    std::optional<std::uint64_t> max_length = {};
};

/// As `SuiteOptions`, where the levels say what to cover. The strategy "walk" covers "conditions".
struct LevelOptions {
    std::string strategy = "hotspot";
    std::uint64_t seed = 1;
    ExploreOptions search = {};
    /// For `generate_incremental`. The levels share it.
    SuiteBudget budget = {};
};

struct SuiteSummary {
    std::uint64_t tests = 0;
    std::uint64_t steps = 0;
    std::uint64_t items = 0;
    std::uint64_t covered = 0;
};

struct LevelComparison {
    /// What one level has in common with another.
    struct Overlap {
        std::uint64_t shared_states = 0;
        std::uint64_t shared_state_pairs = 0;
        /// What its suite for all pairs achieves when it is replayed on the other.
        std::uint64_t tests_run_to_end = 0;
        std::uint64_t pairs_covered = 0;
    };

    struct Level {
        std::string name = {};
        std::uint64_t states = 0;
        SuiteSummary all_pairs = {};
        /// The criteria for what it adds, and their suite. The first level has neither.
        std::string goal = {};
        std::optional<SuiteSummary> goal_suite = {};
        /// With each level in order, itself included.
        std::vector<Overlap> overlaps = {};
    };

    /// If not, a limit was reached, and the figures are of a part of the state spaces.
    bool complete = false;
    std::vector<Level> levels = {};
    /// The incremental suite, and how many pairs of the last level none of its tests covers.
    SuiteSummary incremental = {};
    std::uint64_t pairs_left_out = 0;
};

struct RecountOptions {
    /// Criteria or goals, with commas between them. By default those of the suite.
    std::string cover = {};
    /// For each part of the suite.
    std::size_t max_uncovered = 10;
    ExploreOptions search = {};
};

struct CoverageReport {
    /// A test that is no run of the net. It covers nothing.
    struct InvalidTest {
        std::string name = {};
        /// From 1. Zero is the initial marking.
        std::size_t step = 0;
        std::string cause = {};
    };

    /// If not, a limit was reached or only walks have looked, and there may be more items.
    bool knows_all_items = false;
    SuiteSummary summary = {};
    /// The nearest few items that no test covers, in words.
    std::vector<std::string> uncovered = {};
    /// As a `TestSuite` has them.
    std::vector<std::string> untested = {};
    std::vector<std::string> never_occurring = {};
    std::vector<InvalidTest> invalid_tests = {};
};

class TestSuite {
public:
    struct Test {
        std::string name;
        std::vector<std::string> labels;
    };

    /// The tests for one variant of the net.
    struct Part {
        std::string variant = {};
        std::string cover = {};
        SuiteSummary summary = {};
    };

    /// One, or one for each level. Their tests follow each other in this order.
    std::vector<Part> parts() const;

    std::size_t size() const;
    /// Throws `std::out_of_range` beyond `size`.
    Test test(std::size_t position) const;
    /// For each label of that test, whether the system must refuse it. Only the criterion
    /// "conditions" asks for that.
    std::vector<bool> refused(std::size_t position) const;

    std::uint64_t items() const;
    std::uint64_t covered() const;
    /// Whether it covers all items of a complete state space.
    bool complete() const;
    /// The transitions that occur and are in no test. The criterion "transitions" covers them.
    std::vector<std::string> untested() const;
    /// The transitions, and the goals to cover, that the search has not met.
    std::vector<std::string> never_occurring() const;

    /// As the .json file that the program reads. It points to the net's file, if the net has one.
    /// A suite from a partial search does not replace a complete one: it is saved beside that, and
    /// an `Error` says where.
    void save(const std::filesystem::path& path) const;

private:
    friend class PetriNet;
    struct Content;

    explicit TestSuite(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

    std::shared_ptr<const Content> content_;
};

/// A net that has been checked. It never changes, and is cheap to copy.
class PetriNet {
public:
    /// Any file that the program takes as a net.
    static PetriNet load(const std::filesystem::path& path);
    /// Text in the .tinct format.
    static PetriNet parse(const std::string& text);

    PetriNet variant(const std::string& name) const;
    /// As the option --set. The value is CPN ML.
    PetriNet with(const std::string& name, const std::string& value) const;

    /// The same net, whose jobs and those of its variants are under this control.
    PetriNet controlled_by(JobControl control) const;

    std::vector<SourceDiagnostic> warnings() const;

    // Each of the following is a job. Several may run at once.

    Exploration explore(const ExploreOptions& options = {}) const;
    DeadlockReport find_deadlocks(const DeadlockOptions& options = {}) const;
    /// A query is a formula, or the name of a property. Without any, it checks all properties.
    VerificationReport verify(const std::vector<std::string>& queries = {},
                              const ExploreOptions& options = {}) const;

    TestSuite generate(const SuiteOptions& options = {}) const;
    TestSuite generate_within(const SuiteBudget& budget, const SuiteOptions& options = {}) const;
    /// Covers the pairs of the first level, and of each later one what it adds.
    TestSuite generate_incremental(const LevelOptions& options = {}) const;
    /// In a net without levels it compares the variants.
    LevelComparison compare_levels(const LevelOptions& options = {}) const;

    /// Replays the tests on this net, and counts what they cover.
    CoverageReport coverage(const TestSuite& suite, const RecountOptions& options = {}) const;
    CoverageReport coverage(const std::filesystem::path& suite_file,
                            const RecountOptions& options = {}) const;

private:
    friend class ReachabilityGraph;
    struct Content;

    explicit PetriNet(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

    std::shared_ptr<const Content> content_;
};

/// Puts a net together in code. Names may be any text, and inscriptions are CPN ML.
class NetBuilder {
public:
    /// Statements of the .tinct format, such as colour sets, variables and `final`.
    NetBuilder& declare(const std::string& statements);
    NetBuilder& place(const std::string& name, const std::string& colour_set = "unit",
                      const std::string& initial_marking = {});
    NetBuilder& transition(const std::string& name, const std::string& guard = {});

    // Arcs of the transition that was added last.
    NetBuilder& input(const std::string& place, const std::string& inscription = {});
    NetBuilder& output(const std::string& place, const std::string& inscription = {});

    /// The net in the .tinct format.
    std::string text() const;
    PetriNet build() const { return PetriNet::parse(text()); }

private:
    NetBuilder& add_arc(const char* word, const std::string& place, const std::string& inscription);

    std::string statements_;
    std::vector<std::string> transitions_;
};

/// Such as "0.2.0".
std::string version();

} // namespace v1
} // namespace tinct

#pragma GCC visibility pop
