#include "cpn/formats/load.hpp"

#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/files.hpp"

#include <cctype>

namespace tinct {

std::string extension_of(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

Net load_net(const std::filesystem::path& path) {
    if (extension_of(path) == ".tinct") {
        return read_tinct(read_source(path));
    }
    throw InputError(whole(path.string()), "this kind of file is not supported: a net is a "
                                           ".tinct file");
}

} // namespace tinct
