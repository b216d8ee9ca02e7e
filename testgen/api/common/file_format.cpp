#include "testgen/api/common/file_format.hpp"

#include "cpn/source/files.hpp"

#include <map>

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

} // namespace tinct
