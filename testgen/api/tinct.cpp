#include "testgen/api/tinct.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/encoding.hpp"
#include "testgen/api/content.hpp"
#include "testgen/api/reports.hpp"
#include "testgen/suite/suite_file.hpp"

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

DeadlockSearch known_search(const std::string& name) {
    const std::optional<DeadlockSearch> search = deadlock_search_named(name);
    if (!search) {
        throw Error("unknown method '" + name +
                    "'; it is exhaustive, first, auto, guided or random");
    }
    return *search;
}

SuiteChoices choices_of(const std::string& strategy, std::uint64_t seed) {
    SuiteChoices choices;
    choices.strategy = strategy_named(strategy);
    if (!choices.strategy) {
        throw Error("unknown strategy '" + strategy + "'; it is hotspot, minimal, random or walk");
    }
    if (!needs_graph(*choices.strategy)) {
        choices.seed = seed;
    }
    return choices;
}

void set_budget(SuiteChoices& choices, const SuiteBudget& budget) {
    choices.max_tests = budget.max_tests;
    choices.max_steps = budget.max_steps;
    choices.max_length = budget.max_length;
}

void refuse_variant_for_levels(const Selection& selection) {
    if (!selection.variant.empty()) {
        throw Error("this takes all levels of a net, and not its variant '" + selection.variant +
                    "'");
    }
}

CoverageReport recount(const NetInput& input, Suite suite, const RecountOptions& options,
                       Context& context) {
    CoverageRequest request{input, std::move(suite), {options.search.max_states}};
    if (!options.cover.empty()) {
        request.choices.criteria = {options.cover};
    }
    request.most_listed = options.max_uncovered;
    return report_of(check_coverage(std::move(request), context));
}

} // namespace

inline namespace v1 {

PetriNet PetriNet::load(const std::filesystem::path& path) {
    const auto written = read_net(path, [&] { return load_net(path); });
    return PetriNet(std::make_shared<const Content>(written, Selection(), JobControl()));
}

PetriNet PetriNet::parse(const std::string& text) {
    const auto written =
        read_net("", [&] { return read_tinct(make_source("text", to_utf8(text))); });
    return PetriNet(std::make_shared<const Content>(written, Selection(), JobControl()));
}

PetriNet PetriNet::variant(const std::string& name) const {
    Selection selection = content_->selection;
    selection.variant = name;
    return PetriNet(
        std::make_shared<const Content>(content_->written, selection, content_->control));
}

PetriNet PetriNet::with(const std::string& name, const std::string& value) const {
    Selection selection = content_->selection;
    selection.settings.push_back(name + "=" + value);
    return PetriNet(
        std::make_shared<const Content>(content_->written, selection, content_->control));
}

PetriNet PetriNet::controlled_by(JobControl control) const {
    const auto content = std::make_shared<Content>(*content_);
    content->control = std::move(control);
    return PetriNet(content);
}

std::vector<SourceDiagnostic> PetriNet::warnings() const {
    return located(content_->prepared->warnings);
}

Exploration PetriNet::explore(const ExploreOptions& options) const {
    const ExploreRequest request{
        content_->input(), {options.max_states}, ExploreRequest::Detail::Deadlocks};
    return content_->run_job(
        options, [&](Context& context) { return report_of(tinct::explore(request, context)); });
}

DeadlockReport PetriNet::find_deadlocks(const DeadlockOptions& options) const {
    const DeadlocksRequest request{content_->input(),
                                   {options.search.max_states},
                                   known_search(options.method),
                                   options.seed,
                                   options.max_findings};
    return content_->run_job(options.search, [&](Context& context) {
        return report_of(tinct::find_deadlocks(request, context));
    });
}

VerificationReport PetriNet::verify(const std::vector<std::string>& queries,
                                    const ExploreOptions& options) const {
    const VerifyRequest request{content_->input(), {options.max_states}, queries};
    return content_->run_job(
        options, [&](Context& context) { return report_of(tinct::verify(request, context)); });
}

TestSuite PetriNet::generate(const SuiteOptions& options) const {
    return generate_within({}, options);
}

TestSuite PetriNet::generate_within(const SuiteBudget& budget, const SuiteOptions& options) const {
    // The default strategy cannot be told from one that is named, and `conditions` has its own.
    const bool is_walked = options.strategy == SuiteOptions().strategy &&
                           asks_for_conditions(options.cover, *content_->input().net);
    GenerateRequest request{content_->input(),
                            {options.search.max_states},
                            choices_of(is_walked ? "walk" : options.strategy, options.seed)};
    request.choices.criteria = {options.cover};
    set_budget(request.choices, budget);
    return content_->generate(request, options.search);
}

TestSuite PetriNet::generate_incremental(const LevelOptions& options) const {
    refuse_variant_for_levels(content_->selection);
    GenerateRequest request{
        content_->input(), {options.search.max_states}, choices_of(options.strategy, options.seed)};
    request.incremental = true;
    set_budget(request.choices, options.budget);
    return content_->generate(request, options.search);
}

LevelComparison PetriNet::compare_levels(const LevelOptions& options) const {
    if (options.strategy == to_string(Strategy::Walk)) {
        throw Error(
            "compare_levels needs state graphs; 'tinct compare --cover conditions' does not");
    }
    refuse_variant_for_levels(content_->selection);
    const CompareRequest request{
        content_->input(), {options.search.max_states}, choices_of(options.strategy, options.seed)};
    return content_->run_job(
        options.search, [&](Context& context) { return report_of(compare(request, context)); });
}

CoverageReport PetriNet::coverage(const TestSuite& suite, const RecountOptions& options) const {
    return content_->run_job(options.search, [&](Context& context) {
        return recount(content_->input(), suite.content_->suite, options, context);
    });
}

CoverageReport PetriNet::coverage(const std::filesystem::path& suite_file,
                                  const RecountOptions& options) const {
    return content_->run_job(options.search, [&](Context& context) {
        return recount(content_->input(), read_suite(suite_file), options, context);
    });
}

std::string version() {
    return TINCT_VERSION;
}

} // namespace v1

} // namespace tinct
