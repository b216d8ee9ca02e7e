#include "tools/render/html/net_section.hpp"

#include "cpn/formats/drawing/agent_drawing.hpp"

#include <fmt/format.h>

namespace tinct {

std::string_view report_player_text();

namespace {

void fill_in(std::string& html, std::string_view mark, std::string_view content) {
    html.replace(html.find(mark), mark.size(), content);
}

std::string drawn_page_html(const std::string& graph, Drawings drawings) {
    std::string content = "<p>This page is too large to draw.</p>";
    if (!graph.empty()) {
        content = drawings == Drawings::Included ? svg_element(graph)
                                                 : "<p>A limit has cut the drawing short.</p>";
    }
    return fmt::format("<div class=\"page drawing\" hidden>{}</div>\n", content);
}

std::string agents_graph(const AgentNet& agents) {
    std::size_t size = 0;
    for (const Chart& chart : agents.charts) {
        size += chart.agent.states.size() + chart.agent.edges.size();
    }
    return size > 2 * most_drawn_nodes ? "" : state_diagram(agents);
}

} // namespace

std::string net_html(const Net& net, const std::vector<PageDrawing>& pages, std::string_view unseen,
                     Drawings drawings) {
    std::string drawn;
    for (const PageDrawing& page : pages) {
        drawn += drawn_page_html(page.graph, drawings);
    }
    if (net.agents && !net.agents->charts.empty()) {
        drawn += drawn_page_html(agents_graph(*net.agents), drawings);
    }
    std::string html(report_player_text());
    fill_in(html, "<!-- unseen -->", unseen);
    fill_in(html, "<!-- pages -->", drawn);
    return html;
}

} // namespace tinct
