#include "tools/render/html/source_listing.hpp"

#include "cpn/net/net.hpp"
#include "cpn/source/diagnostic.hpp"
#include "cpn/text/quoting.hpp"
#include "tools/render/html/lines_section.hpp"
#include "tools/render/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tinct {
namespace {

constexpr std::size_t most_listed_bytes = 200'000;
constexpr std::size_t most_notes_on_a_line = 4;

enum class Shade : std::uint8_t { None, Covered, Lacking };

/// A condition or the name of a transition.
struct ShadedSpan {
    Span written;
    Shade shade;
    /// What is said of it beside its line. May be empty.
    std::string note;
};

/// An agent's guard can stand in several transitions, each of which counts on its own.
std::vector<ShadedSpan> shaded_spans(const LineCoverage& coverage, const Net& net) {
    std::vector<ShadedSpan> spans;
    for (const LineCoverage::Condition& condition : coverage.conditions()) {
        const Span written = as_written(condition.probe.span);
        const std::string note =
            fmt::format("{}: {}", to_string(condition.gap()), quoted_text(condition.probe.span));
        spans.push_back({written, has_gap(condition) ? Shade::Lacking : Shade::Covered,
                         has_gap(condition) ? note : ""});
    }
    for (const auto& [name, fired, refused] : coverage.transitions()) {
        const bool is_of_agent = net.agents && as_written(name.span).source != name.span.source;
        if (!is_of_agent) {
            spans.push_back({name.span, fired == 0 ? Shade::Lacking : Shade::Covered,
                             fired == 0 ? "never fired: " + name.text : ""});
        }
    }
    return spans;
}

class Listing {
public:
    Listing(const Source& source, std::vector<ShadedSpan> spans)
        : text_(source.text), shades_(text_.size()) {
        std::erase_if(spans, [&](const ShadedSpan& one) {
            return !has_lines(one.written) || one.written.source->file != source.file;
        });
        // The inner of two spans is shaded last, and of two equal ones that with a gap.
        std::ranges::stable_sort(spans, {}, [](const ShadedSpan& one) {
            return std::pair(-std::ssize(one.written.text()), one.shade);
        });
        for (const auto& [written, shade, note] : spans) {
            std::fill(shades_.begin() + written.begin, shades_.begin() + written.end, shade);
            if (!note.empty()) {
                notes_.emplace(written.begin, note);
            }
        }
    }

    std::string rows() const {
        std::string html;
        std::size_t number = 1;
        for (std::size_t begin = 0; begin < text_.size(); ++number) {
            const std::size_t end = std::min(text_.find('\n', begin), text_.size());
            html += row(number, begin, end > begin && text_[end - 1] == '\r' ? end - 1 : end);
            begin = end + 1;
        }
        return html;
    }

private:
    std::string row(std::size_t number, std::size_t begin, std::size_t end) const {
        const std::string notes = notes_between(begin, end);
        const auto shades = std::span(shades_).subspan(begin, end - begin);
        const char* kind = std::ranges::count(shades, Shade::Covered) > 0 ? "covered" : "plain";
        const bool is_lacking = !notes.empty() || std::ranges::count(shades, Shade::Lacking) > 0;
        return fmt::format(R"(<tr class="{}"><th scope="row">{}</th><td class="code">{}</td>)"
                           "<td class=\"gap\">{}</td></tr>\n",
                           is_lacking ? "lacking" : kind, number, shaded_text(begin, end),
                           xml_text(notes));
    }

    std::string shaded_text(std::size_t begin, std::size_t end) const {
        std::string html;
        while (begin < end) {
            const Shade shade = shades_[begin];
            std::size_t next = begin;
            while (next < end && shades_[next] == shade) {
                ++next;
            }
            const std::string piece = xml_text(text_.substr(begin, next - begin));
            html += shade == Shade::None
                        ? piece
                        : fmt::format(R"(<mark class="{}">{}</mark>)",
                                      shade == Shade::Covered ? "hit" : "missed", piece);
            begin = next;
        }
        return html;
    }

    std::string notes_between(std::size_t begin, std::size_t end) const {
        std::vector<std::string> notes;
        for (auto note = notes_.lower_bound({begin, ""}); note != notes_.end() && note->first < end;
             ++note) {
            notes.push_back(note->second);
        }
        if (const std::size_t all = notes.size(); all > most_notes_on_a_line) {
            notes.resize(most_notes_on_a_line);
            notes.push_back(fmt::format("and {} more", grouped(all - most_notes_on_a_line)));
        }
        return fmt::to_string(fmt::join(notes, "; "));
    }

    std::string_view text_;
    std::vector<Shade> shades_;
    /// With the position that each is about.
    std::set<std::pair<std::size_t, std::string>> notes_;
};

/// The net's own file first. A net keeps its texts only through the spans that point into them.
std::vector<SourcePointer> written_sources(const Net& net, const std::vector<ShadedSpan>& spans) {
    std::vector<SourcePointer> sources;
    const auto add = [&](const Span& span) {
        const Span written = as_written(span);
        const auto is_its = [&](const SourcePointer& source) {
            return source->file == written.source->file;
        };
        const bool is_file = has_lines(written) &&
                             (written.source->file == net.file ||
                              std::ranges::count(net.included_files, written.source->file) > 0);
        if (is_file && std::ranges::none_of(sources, is_its)) {
            sources.insert(written.source->file == net.file ? sources.begin() : sources.end(),
                           written.source);
        }
    };
    const auto add_names = [&](const auto& elements) {
        for (const auto& element : elements) {
            add(element.name.span);
        }
    };
    add_names(net.places);
    add_names(net.properties);
    add_names(net.variants);
    for (const ShadedSpan& span : spans) {
        add(span.written);
    }
    return sources;
}

} // namespace

std::string source_listing_html(const Net& net, const LineCoverage& coverage) {
    const std::vector<ShadedSpan> spans = shaded_spans(coverage, net);
    std::string html;
    std::size_t bytes = 0;
    for (const SourcePointer& source : written_sources(net, spans)) {
        bytes += source->text.size();
        if (bytes > most_listed_bytes) {
            return {};
        }
        html += fmt::format("<table class=\"listing\"><caption>{}</caption>\n{}</table>\n",
                            xml_text(source->file), Listing(*source, spans).rows());
    }
    return html;
}

} // namespace tinct
