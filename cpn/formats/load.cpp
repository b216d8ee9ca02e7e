#include "cpn/formats/load.hpp"

#include "cpn/formats/cpn_tools/reader.hpp"
#include "cpn/formats/names.hpp"
#include "cpn/formats/pnml/reader.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/files.hpp"

#include <cctype>

namespace tinct {

std::string extension_of(const std::filesystem::path& path) {
    return in_lower_case(path.extension().string());
}

bool holds_agents(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".csv" || extension == ".puml" || extension == ".plantuml";
}

bool is_net_file(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".tinct" || extension == ".cpn" || extension == ".pnml" ||
           holds_agents(path);
}

void add_foreign_net(const std::filesystem::path& path, const Span& asked_at, Net& net) {
    const SourcePointer source = read_source(path, asked_at);
    net.included_files.push_back(source->file);
    (extension_of(path) == ".cpn" ? add_cpn_tools_net : add_pnml_net)(source, net);
}

Net load_net(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".tinct") {
        const SourcePointer source = read_source(path);
        if (source->text.find_first_not_of(" \t\r\n") == std::string::npos) {
            throw InputError(whole(source->file), "the file is empty");
        }
        return read_tinct(source);
    }
    if (holds_agents(path)) {
        return read_agent_file(read_source(path));
    }
    if (!is_net_file(path)) {
        throw InputError(whole(path.string()),
                         "a net is a .tinct, .cpn, .pnml, .puml or .csv file");
    }
    Net net;
    net.file = path.string();
    add_foreign_net(path, {}, net);
    return net;
}

} // namespace tinct
