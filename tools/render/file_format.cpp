#include "tools/render/file_format.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/source/files.hpp"
#include "cpn/source/suggestion.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {

std::string format_of(const std::string& file) {
    static const std::map<std::string, std::string> formats{
        {".txt", "text"},    {".md", "markdown"},   {".csv", "csv"},         {".json", "json"},
        {".dot", "dot"},     {".gv", "dot"},        {".graphml", "graphml"}, {".aut", "aldebaran"},
        {".mmd", "mermaid"}, {".puml", "plantuml"}, {".svg", "svg"}};
    const std::filesystem::path path(file);
    if (extension_of(path) == ".json" && extension_of(path.stem()) == ".itf") {
        return "itf";
    }
    const auto found = formats.find(extension_of(path));
    return found != formats.end() ? found->second : "";
}

std::string chosen_format(const Arguments& arguments, const std::vector<std::string>& offered) {
    const bool is_named = !arguments.format.empty();
    std::string format = is_named ? arguments.format : format_of(arguments.output);
    if (std::ranges::count(offered, format) > 0) {
        return format;
    }
    const std::string note = "--format can be " + comma_separated(offered);
    if (format.empty()) {
        throw InputError(whole(arguments.output), "the file's extension names no format", {note});
    }
    throw InputError(
        whole(arguments.net),
        fmt::format("this cannot be written as '{}'{}", format, suggestion(format, offered)),
        {note});
}

} // namespace tinct
