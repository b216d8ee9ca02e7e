#include "testgen/api/tinct.hpp"

#include "cpn/agents/vocabulary.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/encoding.hpp"
#include "cpn/source/files.hpp"
#include "statespace/graph/predicates.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/api/content.hpp"
#include "testgen/generate/generate.hpp"
#include "testgen/generate/levels/levels.hpp"
#include "testgen/suite/partial_files.hpp"
#include "testgen/suite/suite_file.hpp"

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

/// `own_file` is empty for a net from text.
std::shared_ptr<const WrittenNet> read_net(const std::filesystem::path& own_file,
                                           const std::function<Net()>& read) {
    const auto written = std::make_shared<WrittenNet>();
    const ValueTable::Use use(&written->values);
    written->net = guarded(read);
    written->files = {own_file.empty() ? own_file : std::filesystem::absolute(own_file)};
    for (const std::string& included : written->net.included_files) {
        written->files.push_back(std::filesystem::absolute(included));
    }
    return written;
}

} // namespace

inline namespace v1 {

struct TestSuite::Content {
    SuitePart part;
    SuiteFigures figures;
    /// As the net has them.
    std::vector<std::filesystem::path> net_files;
};

PetriNet PetriNet::load(const std::filesystem::path& path) {
    const auto written = read_net(path, [&] { return load_net(path); });
    return PetriNet(std::make_shared<const Content>(written, Selection()));
}

PetriNet PetriNet::parse(const std::string& text) {
    const auto written =
        read_net("", [&] { return read_tinct(make_source("text", to_utf8(text))); });
    return PetriNet(std::make_shared<const Content>(written, Selection()));
}

PetriNet PetriNet::variant(const std::string& name) const {
    Selection selection = content_->selection;
    selection.variant = name;
    return PetriNet(std::make_shared<const Content>(content_->written, selection));
}

PetriNet PetriNet::with(const std::string& name, const std::string& value) const {
    Selection selection = content_->selection;
    selection.settings.push_back(name + "=" + value);
    return PetriNet(std::make_shared<const Content>(content_->written, selection));
}

Exploration PetriNet::explore(const ExploreOptions& options) const {
    return guarded([&] {
        Context context(content_->context_for(options));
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
        Context context(content_->context_for(options.search));
        const GenerationOptions generation{{options.search.max_states}, {*strategy, options.seed}};
        const Target target =
            find_target(content_->written->net, content_->selection, content_->prepared,
                        options.cover, generation.search, context);
        GeneratedPart generated = tinct::generate(target, generation, context);
        return TestSuite(std::make_shared<const TestSuite::Content>(TestSuite::Content{
            std::move(generated.part), generated.figures, content_->written->files}));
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
