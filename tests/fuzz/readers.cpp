// A libFuzzer target for the reader that the variable TINCT_READER names. Each must either accept
// its input or refuse it with an error of ours.

#include "cpn/formats/cpn_tools/reader.hpp"
#include "cpn/formats/pnml/reader.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/encoding.hpp"
#include "testgen/adapter/messages.hpp"
#include "testgen/adapter/process.hpp"
#include "testgen/suite/suite_file.hpp"

#include <fstream>

namespace tinct {
namespace {

void read_answer(const std::string& line) {
    PreparedNet net;
    net.observations = {{{"Plain", {}}, {}, false}, {{"Set", {}}, {}, true}};
    differences({R"({"a":[1,2.5]})", R"([{"b":1},{"b":2}])"}, read_reply(line, net).observed, net);
}

void read_as(const std::string& reader, const std::string& bytes) {
    const SourcePointer source = make_source("input." + reader, to_utf8(bytes));
    Net net;
    if (reader == "tinct") {
        read_tinct(source);
    } else if (reader == "cpn") {
        add_cpn_tools_net(source, net);
    } else if (reader == "pnml") {
        add_pnml_net(source, net);
    } else if (reader == "json") {
        std::ofstream(source->file) << bytes;
        read_suite(source->file);
    } else if (reader == "answer") {
        read_answer(bytes);
    } else {
        read_agent_file(source);
    }
}

} // namespace
} // namespace tinct

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer asks for this name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const char* const reader = std::getenv("TINCT_READER");
    try {
        tinct::read_as(reader != nullptr ? reader : "tinct", {bytes, size});
    } catch (const tinct::InputError&) {
        return 0;
    } catch (const tinct::AdapterError&) {
        return 0;
    }
    return 0;
}
