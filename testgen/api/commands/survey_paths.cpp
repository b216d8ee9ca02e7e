#include "testgen/api/commands/survey_paths.hpp"

namespace tinct {
namespace {

/// How often the tests take each arc.
std::vector<std::uint64_t> times_taken(const StateGraph& graph, const TestPaths& paths) {
    std::vector<std::uint64_t> times(graph.arc_count());
    for (const TestPath& path : paths) {
        for (const ArcId arc : path.arcs) {
            ++times[arc];
        }
    }
    return times;
}

std::map<std::string, Occurrences> occurrences_in(const StateGraph& graph,
                                                  const std::vector<std::uint64_t>& times) {
    std::vector<Occurrences> counts(graph.net().transitions.size());
    for (const ArcId arc : graph.arcs()) {
        ++counts[graph.event(arc).transition].arcs;
        counts[graph.event(arc).transition].covered += times[arc] > 0 ? 1 : 0;
    }
    std::map<std::string, Occurrences> by_name;
    for (TransitionId transition = 0; transition < counts.size(); ++transition) {
        by_name[graph.net().transitions[transition].name.text] = counts[transition];
    }
    return by_name;
}

/// It goes by arcs and not by steps, of which there can be many millions.
LineCoverage with_lines_of(LineCoverage lines, const StateGraph& graph, const TestPaths& paths,
                           const std::vector<std::uint64_t>& times) {
    LineCounter counter(graph.net(), lines);
    for (const StateId state : IdRange(0, graph.state_count())) {
        checkpoint();
        std::optional<Marking> marking;
        for (const ArcId arc : graph.arcs_of(state)) {
            if (times[arc] == 0) {
                continue;
            }
            if (!marking) {
                marking = graph.marking(state);
            }
            // The change tells at what time the event occurs.
            const std::vector<Change> change =
                graph.net().clock ? graph.markings().change(state, graph.target(arc))
                                  : std::vector<Change>();
            counter.add({graph.event(arc), *marking, change}, times[arc]);
        }
    }
    for (const TestPath& path : paths) {
        for (const auto& [arcs_before, event] : path.refusals) {
            checkpoint();
            const StateId state =
                arcs_before == 0 ? initial_state : graph.target(path.arcs[arcs_before - 1]);
            counter.add({event, graph.marking(state), {}, true}, 1);
        }
    }
    return lines;
}

} // namespace

void survey_part(SuitePart part, const TestPaths& paths, const Items& items, SurveyResult& result) {
    const StateGraph& graph = *items.graph;
    const std::vector<std::uint64_t> times = times_taken(graph, paths);
    ReportedPart reported{std::move(part), figures_of(paths, items), occurrences_in(graph, times)};
    result.lines = with_lines_of(result.lines.value_or(LineCoverage()), graph, paths, times);
    result.parts.push_back(std::move(reported));
    result.note(graph.limit());
}

} // namespace tinct
