#pragma once

// The installed interface of Tinct, included as <tinct/tinct.hpp>. docs/installing.md describes it.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace tinct {
inline namespace v1 {

/// A bad net, option or file. The message is the one that the program would print.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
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

struct SuiteOptions {
    /// Criteria or goals, with commas between them.
    std::string cover = "pairs";
    /// "hotspot", "minimal" or "random".
    std::string strategy = "hotspot";
    /// For the random strategy.
    std::uint64_t seed = 1;
    ExploreOptions search = {};
};

class TestSuite {
public:
    struct Test {
        std::string name;
        std::vector<std::string> labels;
    };

    std::size_t size() const;
    /// Throws `std::out_of_range` beyond `size`.
    Test test(std::size_t position) const;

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

    Exploration explore(const ExploreOptions& options = {}) const;
    TestSuite generate(const SuiteOptions& options = {}) const;

private:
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

/// Such as "0.1.0".
std::string version();

} // namespace v1
} // namespace tinct

#pragma GCC visibility pop
