#pragma once

// What several sections of the report are made of.

#include "tools/render/sheet.hpp"

namespace tinct {

/// Drawing can take long.
enum class Drawings { Included, LeftOut };

// These take plain text, and give nothing for an empty one.
std::string paragraph_html(const std::string& text);
/// A paragraph that stands out.
std::string notice_html(const std::string& text);
/// The same with its line breaks kept.
std::string lines_notice_html(const std::string& text);
std::string code_html(const std::string& text);
std::string list_html(const std::vector<std::string>& texts);

// These take HTML.
std::string hint_html(const std::string& html);
/// A heading that unfolds its body.
std::string details_html(const std::string& heading, const std::string& body, bool is_open = false);

std::string sheet_html(const Sheet& sheet);

} // namespace tinct
