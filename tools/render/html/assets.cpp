#include "tools/render/html/assets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace tinct {

std::string_view page_style_text();
std::string_view tables_style_text();
std::string_view player_style_text();
std::string_view drawings_style_text();

std::string_view elements_script_text();
std::string_view playback_script_text();
std::string_view agents_script_text();
std::string_view views_script_text();
std::string_view marks_script_text();
std::string_view zoom_script_text();
std::string_view panels_script_text();
std::string_view search_script_text();
std::string_view address_script_text();
std::string_view theme_script_text();
std::string_view controls_script_text();

std::string report_style() {
    const std::array files{page_style_text(), tables_style_text(), player_style_text(),
                           drawings_style_text()};
    return fmt::to_string(fmt::join(files, "\n"));
}

std::string report_script() {
    const std::array files{elements_script_text(), playback_script_text(), agents_script_text(),
                           views_script_text(),    marks_script_text(),    zoom_script_text(),
                           panels_script_text(),   search_script_text(),   address_script_text(),
                           theme_script_text(),    controls_script_text()};
    return fmt::format("\"use strict\";\n\n{}", fmt::join(files, "\n"));
}

} // namespace tinct
