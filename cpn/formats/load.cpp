#include "cpn/formats/load.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/formats/common/xml.hpp"
#include "cpn/formats/cpn_tools/reader.hpp"
#include "cpn/formats/pnml/reader.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/files.hpp"

#include <fstream>

namespace tinct {
namespace {

using XmlNetReader = void (*)(const SourcePointer&, Net&);

/// How much of a file is searched for its root element.
constexpr std::size_t prologue_bytes = 65536;

/// Null unless the text starts with the root element of a net.
XmlNetReader reader_for_root(std::string_view text) {
    const std::string root = root_element_of(text.substr(0, prologue_bytes));
    if (root == "pnml") {
        return add_pnml_net;
    }
    return root == "workspaceElements" ? add_cpn_tools_net : nullptr;
}

/// The extension decides for a damaged file, so that its reader can say what is wrong with it.
XmlNetReader xml_reader_for(const Source& source) {
    if (const XmlNetReader reader = reader_for_root(source.text)) {
        return reader;
    }
    const std::string extension = extension_of(source.file);
    if (extension == ".pnml") {
        return add_pnml_net;
    }
    return extension == ".cpn" ? add_cpn_tools_net : nullptr;
}

/// Only a regular file is looked at: what is read from a pipe is gone.
bool holds_xml_net(const std::filesystem::path& path) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) {
        return false;
    }
    std::string prologue(prologue_bytes, ' ');
    std::ifstream file(path, std::ios::binary);
    file.read(prologue.data(), static_cast<std::streamsize>(prologue.size()));
    prologue.resize(static_cast<std::size_t>(file.gcount()));
    return reader_for_root(prologue) != nullptr;
}

} // namespace

bool holds_agents(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".csv" || extension == ".puml" || extension == ".plantuml" ||
           extension == ".pu" || extension == ".wsd" || extension == ".iuml";
}

bool is_net_file(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".tinct" || extension == ".cpn" || extension == ".pnml" ||
           holds_agents(path) || holds_xml_net(path);
}

void add_foreign_net(const std::filesystem::path& path, const Span& asked_at, Net& net) {
    const SourcePointer source = read_source(path, asked_at);
    const XmlNetReader reader = xml_reader_for(*source);
    if (reader == nullptr) {
        throw InputError(asked_at, "this is not a CPN Tools, PNML, .puml or .csv file",
                         {"'include' reads .tinct and .sml files; 'import' reads those of other "
                          "tools"});
    }
    net.included_files.push_back(source->file);
    reader(source, net);
}

Net load_net(const std::filesystem::path& path) {
    const SourcePointer source = read_source(path);
    if (const XmlNetReader reader = xml_reader_for(*source)) {
        Net net;
        net.file = source->file;
        net.included_files.push_back(source->file);
        reader(source, net);
        return net;
    }
    if (holds_agents(path)) {
        return read_agent_file(source);
    }
    if (extension_of(path) != ".tinct") {
        throw InputError(whole(source->file), "a net is a .tinct, .cpn, .pnml, .puml or .csv file",
                         {"under any other name, its root element must be <pnml> or CPN Tools' "
                          "<workspaceElements>"});
    }
    if (source->text.find_first_not_of(" \t\r\n") == std::string::npos) {
        throw InputError(whole(source->file), "the file is empty");
    }
    return read_tinct(source);
}

} // namespace tinct
