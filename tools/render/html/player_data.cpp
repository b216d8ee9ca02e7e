#include "tools/render/html/player_data.hpp"

#include "cpn/net/flatten.hpp"
#include "cpn/text/json_text.hpp"
#include "testgen/suite/suite_file.hpp"

#include <fmt/format.h>

#include <algorithm>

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

    std::string json() {
        add(net_, {});
        return fmt::format("[{}]", fmt::join(views_, ",\n"));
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
        const std::string children = json_list(page.instances, [&](const Instance& instance) {
            const auto is_its = [&](const Module& module) {
                return module.name.text == instance.module.text;
            };
            return std::to_string(
                add(*std::ranges::find_if(net_.modules, is_its), path + instance.name.text + "."));
        });
        if (position >= 0) {
            const std::string places = json_list(drawing->places, [&](const std::string& name) {
                return json_string(
                    flat_.places[flat_.place_names.all({path + name, {}})[0]].name.text);
            });
            const std::string transitions =
                json_list(page.transitions, [&](const Transition& transition) {
                    return json_string(flat_
                                           .transitions[flat_.transition_names.all(
                                               {path + transition.name.text, {}})[0]]
                                           .name.text);
                });
            views_[position] = fmt::format(
                R"({{"name":{},"page":{},"places":{},"transitions":{},"instances":{}}})",
                json_string(path.empty() ? "the net" : path.substr(0, path.size() - 1)),
                drawing - pages_.begin(), places, transitions, children);
        }
        return position;
    }

    const Net& net_;
    const FlatNet flat_;
    const std::vector<PageDrawing>& pages_;
    std::vector<std::string> views_;
};

/// Steps and tokens are numbered as the tests first meet them, so a first few tests need a first
/// few.
std::string collection_json(const std::string& name, const SuitePart& part, std::size_t share,
                            const std::map<std::string, Occurrences>& transitions) {
    std::size_t tests = 0;
    std::size_t events = 0;
    for (std::size_t steps = 0; tests < part.tests.size() && steps < most_embedded_steps / share &&
                                events < most_embedded_events;
         ++tests) {
        steps += part.tests[tests].steps.size();
        for (const std::uint32_t step : part.tests[tests].steps) {
            events = std::max<std::size_t>(events, step + 1);
        }
    }
    std::size_t tokens = part.initial_marking.size();
    const std::string steps =
        json_list(std::span(part.steps).first(events), [&](const SuiteStep& step) {
            for (const auto& [token, count] : step.change) {
                tokens = std::max<std::size_t>(tokens, token + 1);
            }
            return fmt::format("[{},{},{}]", json_string(step.transition), json_string(step.label),
                               counts_json(step.change));
        });
    const auto test_json = [](const SuiteTest& test) {
        return fmt::format("[{},[{}]]", json_string(test.name), fmt::join(test.steps, ","));
    };
    const auto coverage_json = [](const auto& entry) {
        return fmt::format("[{},{},{}]", json_string(entry.first), entry.second.covered,
                           entry.second.arcs);
    };
    return fmt::format(
        R"({{"name":{},"coverage":{},"initial":{},"tokens":{},"steps":{},"allTests":{},"tests":{}}})",
        json_string(name), json_list(transitions, coverage_json), counts_json(part.initial_marking),
        json_list(std::span(part.tokens).first(tokens), token_json), steps, part.tests.size(),
        json_list(std::span(part.tests).first(tests), test_json));
}

} // namespace

std::string player_data(const Net& net, const std::vector<PageDrawing>& pages,
                        const SurveyResult& content, const std::vector<PlayableRun>& runs) {
    std::vector<std::string> collections;
    for (const auto& [part, figures, transitions] : content.parts) {
        const std::string& variant = part.selection.variant;
        const std::string name = (variant.empty() ? "Suite" : variant) + " for " + part.criterion;
        collections.push_back(collection_json(name, part, content.parts.size(), transitions));
    }
    for (const auto& [name, run] : runs) {
        SuitePart part = part_of(*content.net, {}, *run);
        part.tests[0].name =
            run->loop ? fmt::format("repeats from step {}", *run->loop + 1) : "trace";
        collections.push_back(collection_json(name, part, 1, {}));
    }
    const std::string json =
        fmt::format("{{\"views\":{},\n\"collections\":[{}]}}", ViewLister(net, pages).json(),
                    fmt::join(collections, ",\n"));
    std::string safe;
    for (const char character : json) {
        safe += character == '<' ? "\\u003c" : std::string{character};
    }
    return safe;
}

} // namespace tinct
