#include "testgen/api/tinct.hpp"

#include "cpn/agents/vocabulary.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/encoding.hpp"
#include "cpn/source/files.hpp"
#include "statespace/graph/predicates.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/generate/generate.hpp"
#include "testgen/generate/levels/levels.hpp"
#include "testgen/suite/partial_files.hpp"
#include "testgen/suite/suite_file.hpp"

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

/// The engine's own errors are no part of the interface.
template <typename Work>
auto guarded(const Work& work) {
    try {
        return work();
    } catch (const Stopped& stopped) {
        throw Error("the work stopped at a limit before there was a result: " +
                    std::string(to_string(stopped.limit)));
    } catch (const std::runtime_error& error) {
        const std::string message = error.what();
        throw Error(message.substr(0, message.find_last_not_of('\n') + 1));
    }
}

ContextOptions context_for(const ExploreOptions& options, const ValueTable& values_of_net) {
    constexpr unsigned most_threads = 1024;
    constexpr double longest = 1e9;
    if (options.threads > most_threads) {
        throw Error("there can be at most 1024 threads");
    }
    if (options.max_states == 0U) {
        throw Error("the limit on states must be positive");
    }
    if (options.max_seconds && std::isnan(*options.max_seconds)) {
        throw Error("the limit on time must be a number");
    }
    ContextOptions context{options.threads, {}, {}, std::make_shared<ValueTable>(&values_of_net)};
    if (options.max_seconds && *options.max_seconds < longest) {
        const std::chrono::duration<double> time(std::max(*options.max_seconds, 0.0));
        context.limits.deadline = std::chrono::steady_clock::now() +
                                  std::chrono::duration_cast<std::chrono::nanoseconds>(time);
    }
    return context;
}

/// A net as it is written, with the values in it.
struct WrittenNet {
    template <typename Reader>
    explicit WrittenNet(const Reader& read) {
        const ValueTable::Use use(&values);
        net = guarded(read);
    }

    ValueTable values;
    Net net;
};

std::vector<std::filesystem::path> files_of(const std::filesystem::path& own, const Net& net) {
    std::vector<std::filesystem::path> files{own};
    for (const std::string& included : net.included_files) {
        files.push_back(std::filesystem::absolute(included));
    }
    return files;
}

} // namespace

inline namespace v1 {

struct PetriNet::Content {
    Content(std::shared_ptr<const WrittenNet> written_net,
            std::vector<std::filesystem::path> net_files, Selection chosen)
        : written(std::move(written_net)), values(&written->values), files(std::move(net_files)),
          selection(std::move(chosen)) {
        const ValueTable::Use use(&values);
        prepared = guarded([&] { return prepare(written->net, selection); });
    }

    std::shared_ptr<const WrittenNet> written;
    /// Those of the prepared net. Each job has a table on top of it.
    ValueTable values;
    /// Absolute: the net's own, which is empty for a net from text, and then those that it reads.
    std::vector<std::filesystem::path> files;
    Selection selection;
    NetPointer prepared;
};

struct TestSuite::Content {
    SuitePart part;
    SuiteFigures figures;
    /// As the net has them.
    std::vector<std::filesystem::path> net_files;
};

PetriNet PetriNet::load(const std::filesystem::path& path) {
    const auto net = std::make_shared<const WrittenNet>([&] { return load_net(path); });
    return PetriNet(std::make_shared<const Content>(
        net, files_of(std::filesystem::absolute(path), net->net), Selection()));
}

PetriNet PetriNet::parse(const std::string& text) {
    const SourcePointer source = make_source("text", to_utf8(text));
    const auto net = std::make_shared<const WrittenNet>([&] { return read_tinct(source); });
    return PetriNet(std::make_shared<const Content>(net, files_of("", net->net), Selection()));
}

PetriNet PetriNet::variant(const std::string& name) const {
    Selection selection = content_->selection;
    selection.variant = name;
    return PetriNet(std::make_shared<const Content>(content_->written, content_->files, selection));
}

PetriNet PetriNet::with(const std::string& name, const std::string& value) const {
    Selection selection = content_->selection;
    selection.settings.push_back(name + "=" + value);
    return PetriNet(std::make_shared<const Content>(content_->written, content_->files, selection));
}

Exploration PetriNet::explore(const ExploreOptions& options) const {
    return guarded([&] {
        Context context(context_for(options, content_->values));
        const StateGraph graph = tinct::explore(content_->prepared, {options.max_states}, context);
        const std::vector<StateId> deadlocks = find_dead_markings(graph, context).deadlocks;
        Exploration result{graph.is_complete(), graph.state_count(), graph.arc_count(),
                           deadlocks.size()};
        if (!deadlocks.empty()) {
            Evaluator evaluator(graph.net());
            std::vector<std::string>& labels = result.nearest_deadlock.emplace();
            for (const ArcId arc : ShortestPaths(graph).to(deadlocks.front())) {
                labels.push_back(label_of(graph, arc, evaluator));
            }
        }
        return result;
    });
}

TestSuite PetriNet::generate(const SuiteOptions& options) const {
    const std::optional<Strategy> strategy = strategy_named(options.strategy);
    if (!strategy) {
        throw Error("unknown strategy '" + options.strategy +
                    "'; it is hotspot, minimal or random");
    }
    return guarded([&] {
        Context context(context_for(options.search, content_->values));
        const GenerationOptions generation{{options.search.max_states}, {*strategy, options.seed}};
        const Target target =
            find_target(content_->written->net, content_->selection, content_->prepared,
                        options.cover, generation.search, context);
        GeneratedPart generated = tinct::generate(target, generation, context);
        return TestSuite(std::make_shared<const TestSuite::Content>(
            TestSuite::Content{std::move(generated.part), generated.figures, content_->files}));
    });
}

std::size_t TestSuite::size() const {
    return content_->part.tests.size();
}

TestSuite::Test TestSuite::test(std::size_t position) const {
    const SuiteTest& stored = content_->part.tests.at(position);
    Test result{stored.name, {}};
    for (const std::uint32_t step : stored.steps) {
        result.labels.push_back(content_->part.steps[step].label);
    }
    return result;
}

std::uint64_t TestSuite::items() const {
    return content_->figures.items;
}

std::uint64_t TestSuite::covered() const {
    return content_->figures.covered;
}

bool TestSuite::complete() const {
    return content_->figures.is_complete();
}

std::vector<std::string> TestSuite::untested() const {
    return content_->figures.gaps.untested;
}

std::vector<std::string> TestSuite::never_occurring() const {
    return content_->figures.gaps.never_occurring;
}

void TestSuite::save(const std::filesystem::path& path) const {
    const auto is_input = [&](const std::filesystem::path& file) {
        return std::ranges::any_of(content_->net_files, [&](const std::filesystem::path& input) {
            std::error_code absent;
            return std::filesystem::equivalent(file, input, absent);
        });
    };
    if (extension_of(path) != ".json") {
        throw Error(path.string() + ": error: a suite is saved as a .json file");
    }
    if (is_input(path)) {
        throw Error(path.string() + ": error: the output would overwrite the net");
    }
    const bool is_partial = content_->figures.limit != Limit::None;
    const std::filesystem::path file = is_partial ? file_for_partial_result(path, is_input) : path;
    guarded([&] {
        const std::filesystem::path& net = content_->net_files.front();
        write_suite({net.empty() ? "" : net_as_seen_from(file, net), {content_->part}, is_partial},
                    file);
    });
    if (file != path) {
        throw Error(path.string() + ": error: this file is kept; the partial suite is in " +
                    file.string());
    }
}

NetBuilder& NetBuilder::declare(const std::string& statements) {
    statements_ += statements + "\n";
    return *this;
}

NetBuilder& NetBuilder::place(const std::string& name, const std::string& colour_set,
                              const std::string& initial_marking) {
    return declare("place " + quoted_name(name) + " : " + colour_set +
                   (initial_marking.empty() ? "" : " = (" + initial_marking + ")") + ";");
}

NetBuilder& NetBuilder::transition(const std::string& name, const std::string& guard) {
    transitions_.push_back("transition " + quoted_name(name) +
                           (guard.empty() ? "" : " [" + guard + "]"));
    return *this;
}

NetBuilder& NetBuilder::input(const std::string& place, const std::string& inscription) {
    return add_arc("in", place, inscription);
}

NetBuilder& NetBuilder::output(const std::string& place, const std::string& inscription) {
    return add_arc("out", place, inscription);
}

NetBuilder& NetBuilder::add_arc(const char* word, const std::string& place,
                                const std::string& inscription) {
    if (transitions_.empty()) {
        throw Error("an arc needs a transition before it");
    }
    transitions_.back() += std::string("\n  ") + word + " " + quoted_name(place) +
                           (inscription.empty() ? "" : " : (" + inscription + ")");
    return *this;
}

std::string NetBuilder::text() const {
    std::string result = "tinct 1;\n" + statements_;
    for (const std::string& one : transitions_) {
        result += one + ";\n";
    }
    return result;
}

std::string version() {
    return TINCT_VERSION;
}

} // namespace v1
} // namespace tinct
