// Draws a sequence diagram. Text is in a fixed-width font, so its width is known without one.

#include "cpn/text/quoting.hpp"
#include "testgen/suite/export/sequence_diagram.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Lifeline = SequenceDiagram::Lifeline;

constexpr int margin = 16;
constexpr int padding = 8;
constexpr int box_height = 22;
constexpr int row_height = 30;
/// Below a taller diagram the names are repeated, as its top and its end are not seen together.
constexpr int most_height_under_one_head = 560;

constexpr std::string_view style = R"(<style>
.sequence text { font: 12px monospace; text-anchor: middle; fill: #1c2733 }
.sequence line, .sequence rect { stroke: #5b6b7b }
.sequence .lifeline { stroke: #b5bfc9; stroke-dasharray: 4 3 }
.sequence .head { fill: #dbe7f5 } .sequence .step { fill: #f6f8fa }
.sequence .outcome { fill: #fde9c8 } .sequence .loop { fill: none; stroke-dasharray: 6 3 }
.sequence .backing { fill: white; stroke: none } .sequence .tip { fill: #5b6b7b }
</style>
)";

int width_of(std::string_view text) {
    return static_cast<int>(character_count(text) * 29 / 4) + 2 * padding;
}

class Drawing {
public:
    explicit Drawing(const SequenceDiagram& diagram) : diagram_(diagram) { place_lifelines(); }

    std::string svg() {
        draw_heads();
        draw_steps();
        std::string lifelines;
        for (const int centre : centres_) {
            lifelines += fmt::format(
                "<line class=\"lifeline\" x1=\"{0}\" x2=\"{0}\" y1=\"{1}\" y2=\"{2}\"/>\n", centre,
                margin, top_);
        }
        if (top_ > most_height_under_one_head) {
            draw_heads();
        }
        if (!diagram_.outcome.empty()) {
            box(width_ / 2, width_ - 2 * margin, diagram_.outcome, "outcome");
            top_ += box_height;
        }
        return fmt::format(
            "<svg class=\"sequence\" xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" "
            "height=\"{1}\" viewBox=\"0 0 "
            "{0} {1}\">\n"
            "{2}<rect class=\"backing\" width=\"100%\" height=\"100%\"/>\n{3}{4}</svg>\n",
            width_, top_ + margin, style, lifelines, shapes_);
    }

private:
    /// Each is far enough from those before it for their boxes and for the messages between them.
    void place_lifelines() {
        std::vector<int> widths;
        std::ranges::transform(diagram_.lifelines, std::back_inserter(widths), width_of);
        std::vector<std::vector<std::pair<Lifeline, int>>> distances(widths.size());
        for (const SequenceDiagram::Step& step : diagram_.steps) {
            for (const Lifeline lifeline : step.lifelines) {
                widths[lifeline] = std::max(widths[lifeline], width_of(step.text));
            }
            for (const auto& [from, to, text] : step.messages) {
                distances[std::max(from, to)].emplace_back(std::min(from, to),
                                                           width_of(text) + padding);
            }
        }
        for (Lifeline lifeline = 0; lifeline < widths.size(); ++lifeline) {
            int centre = width_ + margin + widths[lifeline] / 2;
            for (const auto& [earlier, distance] : distances[lifeline]) {
                centre = std::max(centre, centres_[earlier] + distance);
            }
            centres_.push_back(centre);
            width_ = centre + widths[lifeline] / 2;
        }
        width_ = std::max(width_ + margin, width_of(diagram_.outcome) + 2 * margin);
    }

    void draw_heads() {
        for (Lifeline lifeline = 0; lifeline < centres_.size(); ++lifeline) {
            box(centres_[lifeline], width_of(diagram_.lifelines[lifeline]),
                diagram_.lifelines[lifeline], "head");
        }
        top_ += row_height + padding;
    }

    void draw_steps() {
        int loop_top = 0;
        for (std::size_t position = 0; position < diagram_.steps.size(); ++position) {
            if (diagram_.loop == position) {
                loop_top = top_;
                box(padding + width_of(loop_title) / 2, width_of(loop_title), loop_title,
                    "outcome");
                top_ += row_height;
            }
            const SequenceDiagram::Step& step = diagram_.steps[position];
            for (const SequenceDiagram::Message& message : step.messages) {
                arrow(message);
                top_ += row_height;
            }
            for (const Lifeline lifeline : step.lifelines) {
                box(centres_[lifeline], width_of(step.text), step.text, "step");
            }
            top_ += row_height;
        }
        if (diagram_.loop) {
            rectangle(width_ / 2, width_ - 2 * padding, loop_top, top_ - loop_top, "loop");
            top_ += padding;
        }
    }

    void rectangle(int centre, int width, int top, int height, std::string_view kind) {
        shapes_ += fmt::format(
            "<rect class=\"{}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"3\"/>\n", kind,
            centre - width / 2, top, width, height);
    }

    void box(int centre, int width, std::string_view text, std::string_view kind) {
        rectangle(centre, width, top_, box_height, kind);
        shapes_ +=
            fmt::format("<text x=\"{}\" y=\"{}\">{}</text>\n", centre, top_ + 15, xml_text(text));
    }

    void arrow(const SequenceDiagram::Message& message) {
        const int from = centres_[message.from];
        const int to = centres_[message.to];
        box((from + to) / 2, width_of(message.text) - padding, message.text, "backing");
        // A marker would need an id, which several diagrams in one page cannot share.
        shapes_ += fmt::format("<line x1=\"{0}\" x2=\"{1}\" y1=\"{2}\" y2=\"{2}\"/>\n"
                               "<path class=\"tip\" d=\"M{1} {2}l{3} -4v8z\"/>\n",
                               from, to, top_ + box_height, from < to ? -8 : 8);
    }

    static constexpr std::string_view loop_title = "for ever";

    const SequenceDiagram& diagram_;
    std::vector<int> centres_;
    int width_ = 0;
    /// Of the next row.
    int top_ = margin;
    std::string shapes_;
};

} // namespace

std::string svg_text(const SequenceDiagram& diagram) {
    return Drawing(diagram).svg();
}

} // namespace tinct
