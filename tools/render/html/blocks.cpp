#include "tools/render/html/blocks.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// Its cells are sentences, and not figures.
bool is_list(const Sheet& sheet) {
    return sheet.columns == std::vector<std::string>{"item"};
}

} // namespace

std::string paragraph_html(const std::string& text) {
    return text.empty() ? "" : "<p>" + xml_text(text) + "</p>\n";
}

std::string notice_html(const std::string& text) {
    return text.empty() ? "" : "<p class=\"notice\">" + xml_text(text) + "</p>\n";
}

std::string lines_notice_html(const std::string& text) {
    return text.empty() ? "" : "<p class=\"notice gaps\">" + xml_text(text) + "</p>\n";
}

std::string code_html(const std::string& text) {
    return text.empty() ? "" : R"(<pre class="scroll" tabindex="0">)" + xml_text(text) + "</pre>\n";
}

std::string list_html(const std::vector<std::string>& texts) {
    std::string items;
    for (const std::string& text : texts) {
        items += "<li>" + xml_text(text) + "</li>\n";
    }
    return texts.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string hint_html(const std::string& html) {
    return "<p class=\"hint\">" + html + "</p>\n";
}

std::string details_html(const std::string& heading, const std::string& body, bool is_open) {
    return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", is_open ? " open" : "",
                       heading, body);
}

std::string sheet_html(const Sheet& sheet) {
    std::string html = fmt::format(
        "<div class=\"scroll\" tabindex=\"0\"><table{}><caption>{}</caption>\n<tr><td></td>",
        is_list(sheet) ? " class=\"list\"" : "", xml_text(sheet.title));
    for (const std::string& column : sheet.columns) {
        html += fmt::format("<th scope=\"col\">{}</th>", xml_text(column));
    }
    for (const auto& [name, cells] : sheet.rows) {
        html += fmt::format("</tr>\n<tr><th scope=\"row\">{}</th>", xml_text(name));
        for (const Sheet::Cell& cell : cells) {
            const auto* number = std::get_if<std::uint64_t>(&cell);
            html += "<td>" +
                    (number != nullptr ? grouped(*number) : xml_text(std::get<std::string>(cell))) +
                    "</td>";
        }
    }
    return html + "</tr></table></div>\n";
}

} // namespace tinct
