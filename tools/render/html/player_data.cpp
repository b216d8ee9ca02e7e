#include "tools/render/html/player_data.hpp"

#include "cpn/net/flatten.hpp"
#include "cpn/source/encoding.hpp"
#include "cpn/text/json_writer.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/render/html/agent_data.hpp"
#include "tools/render/test_report.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

/// What keeps the page small and quick. The page says what is left out.
constexpr std::size_t most_views = 300;
constexpr std::size_t most_embedded_steps = 1'000'000;
constexpr std::size_t most_embedded_events = 60'000;

/// A view is one instance of a page.
class ViewLister {
public:
    ViewLister(const Net& net, const std::vector<PageDrawing>& pages)
        : net_(net), flat_(flatten(net)), pages_(pages) {}

    void write(JsonWriter& json) {
        add(net_, {});
        json.begin_array({.between = ",\n"});
        for (const std::string& view : views_) {
            json.raw(view);
        }
        json.end();
    }

private:
    /// Returns the view's position, or -1 if it has none.
    std::ptrdiff_t add(const Page& page, const std::string& path) {
        const auto drawing = std::ranges::find(pages_, &page, &PageDrawing::page);
        if (views_.size() >= most_views) {
            return -1;
        }
        const std::ptrdiff_t position = drawing != pages_.end() ? std::ssize(views_) : -1;
        views_.resize(views_.size() + (position < 0 ? 0 : 1));
        std::vector<std::ptrdiff_t> children;
        for (const Instance& instance : page.instances) {
            const auto is_its = [&](const Module& module) {
                return module.name.text == instance.module.text;
            };
            children.push_back(
                add(*std::ranges::find_if(net_.modules, is_its), path + instance.name.text + "."));
        }
        if (position >= 0) {
            views_[position] = view_json(*drawing, path, children);
        }
        return position;
    }

    std::string view_json(const PageDrawing& drawing, const std::string& path,
                          const std::vector<std::ptrdiff_t>& children) const {
        JsonWriter json;
        json.begin_object();
        json.key("name").string(path.empty() ? "the net" : path.substr(0, path.size() - 1));
        json.key("page").number(&drawing - pages_.data());
        json.key("places").begin_array();
        for (const std::string& name : drawing.places) {
            json.string(flat_.places[flat_.place_names.all({path + name, {}})[0]].name.text);
        }
        json.end();
        json.key("transitions").begin_array();
        for (const Transition& transition : drawing.page->transitions) {
            const auto flat = flat_.transition_names.all({path + transition.name.text, {}})[0];
            json.string(flat_.transitions[flat].name.text);
        }
        json.end();
        json.key("instances").numbers(children);
        return json.end().take_text();
    }

    const Net& net_;
    const FlatNet flat_;
    const std::vector<PageDrawing>& pages_;
    std::vector<std::string> views_;
};

/// How many of a part's first tests, steps and tokens go into the page.
struct Excerpt {
    std::size_t tests = 0;
    std::size_t events = 0;
    std::size_t tokens = 0;
};

/// Steps and tokens are numbered as the tests first meet them, so a first few tests need a first
/// few.
Excerpt excerpt_of(const SuitePart& part, std::size_t share) {
    Excerpt shown{.tokens = part.initial_marking.size()};
    for (std::size_t steps = 0;
         shown.tests < part.tests.size() && steps < most_embedded_steps / share &&
         shown.events < most_embedded_events;
         ++shown.tests) {
        steps += part.tests[shown.tests].steps.size();
        for (const std::uint32_t step : part.tests[shown.tests].steps) {
            shown.events = std::max<std::size_t>(shown.events, step + 1);
        }
    }
    for (const SuiteStep& step : std::span(part.steps).first(shown.events)) {
        for (const auto& [token, count] : step.change) {
            shown.tokens = std::max<std::size_t>(shown.tokens, token + 1);
        }
    }
    return shown;
}

void write_transitions(JsonWriter& json, const ReportedPart& reported) {
    json.key("coverage").begin_array();
    for (const auto& [transition, occurrences] : reported.transitions) {
        json.begin_array()
            .string(transition)
            .number(occurrences.covered)
            .number(occurrences.arcs)
            .end();
    }
    json.end();
    json.key("requests").begin_array();
    for (const auto& [transition, is_found, fired, refused] : reported.steps) {
        json.begin_array().string(transition).number(fired).number(refused).boolean(is_found).end();
    }
    json.end();
}

void write_steps(JsonWriter& json, const Net& net, const SuitePart& part, const Excerpt& shown) {
    write_counts(json.key("initial"), part.initial_marking);
    json.key("tokens").begin_array();
    for (const SuiteToken& token : std::span(part.tokens).first(shown.tokens)) {
        write_token(json, token);
    }
    json.end();
    json.key("steps").begin_array();
    for (const SuiteStep& step : std::span(part.steps).first(shown.events)) {
        json.begin_array().string(step.transition).string(step.label);
        write_counts(json, step.change);
        if (step.is_refused) {
            json.boolean(true);
        }
        json.end();
    }
    json.end();
    if (net.agents) {
        json.key("turns").begin_array();
        for (const SuiteStep& step : std::span(part.steps).first(shown.events)) {
            write_turns(json, *net.agents, step);
        }
        json.end();
    }
}

/// Leaves the test's object open, for what is known of its end.
void begin_test(JsonWriter& json, const SuiteTest& test) {
    json.begin_object();
    json.key("name").string(test.name);
    json.key("steps").numbers(test.steps);
    if (test.loop) {
        json.key("loop").number(*test.loop);
    }
}

void write_test_result(JsonWriter& json, const TestResult& result) {
    const std::string verdict(test_verdict_text(result.verdict));
    json.key("outcome").string(result.fault.cause.empty() ? verdict
                                                          : verdict + ": " + result.fault.cause);
    json.key("remarks").strings(result.fault.details);
}

std::string collection_name(const SuitePart& part) {
    const std::string& variant = part.selection.variant;
    if (part.criterion.empty()) {
        return (variant.empty() ? "Tests" : variant) + " as run";
    }
    return (variant.empty() ? "Suite" : variant) + " for " + part.criterion;
}

void write_suite_collection(JsonWriter& json, const Net& net, const ReportedPart& reported,
                            std::size_t share) {
    const SuitePart& part = reported.part;
    const Excerpt shown = excerpt_of(part, share);
    json.begin_object();
    json.key("name").string(collection_name(part));
    write_transitions(json, reported);
    write_steps(json, net, part, shown);
    json.key("allTests").number(part.tests.size());
    json.key("tests").begin_array();
    for (std::size_t index = 0; index < shown.tests; ++index) {
        begin_test(json, part.tests[index]);
        if (!reported.results.empty()) {
            write_test_result(json, *reported.results[index]);
        } else if (part.tests[index].ending == Ending::Deadlock) {
            json.key("outcome").string("deadlock");
        }
        json.end();
    }
    json.end().end();
}

void write_trace_collection(JsonWriter& json, const Net& net, const Trace& trace) {
    json.begin_object();
    json.key("name").string(trace.name + ": " + abridged(trace.outcome, 50));
    json.key("isTrace").boolean(true);
    write_transitions(json, {});
    write_steps(json, net, trace.part, excerpt_of(trace.part, 1));
    json.key("allTests").number(1);
    json.key("tests").begin_array();
    begin_test(json, trace.part.tests[0]);
    json.key("outcome").string(trace.outcome);
    json.key("remarks").strings(trace.remarks);
    json.key("figure").string(trace.figure);
    json.end().end().end();
}

} // namespace

std::string player_data(const Net& net, const std::vector<PageDrawing>& pages,
                        const SurveyResult& content, const std::vector<Trace>& traces) {
    JsonWriter json;
    json.begin_object({.between = ",\n"});
    ViewLister(net, pages).write(json.key("views"));
    if (net.agents) {
        write_charts(json.key("charts"), *net.agents);
    }
    json.key("collections").begin_array({.between = ",\n"});
    for (const ReportedPart& reported : content.parts) {
        write_suite_collection(json, net, reported, content.parts.size());
    }
    for (const Trace& trace : traces) {
        write_trace_collection(json, net, trace);
    }
    json.end().end();
    std::string safe;
    for (const char character : json.take_text()) {
        safe += character == '<' ? "\\u003c" : std::string{character};
    }
    return safe;
}

} // namespace tinct
