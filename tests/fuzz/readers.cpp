// A libFuzzer target for the reader that the variable TINCT_READER names. Each must either accept
// its input or refuse it with an error of ours.

#include "cpn/formats/contest/formulas.hpp"
#include "cpn/formats/cpn_tools/reader.hpp"
#include "cpn/formats/pnml/reader.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/ml/values/value_table.hpp"
#include "cpn/prepare/prepare.hpp"
#include "cpn/source/encoding.hpp"
#include "statespace/system/simulator.hpp"
#include "testgen/execute/adapter/messages.hpp"
#include "testgen/execute/adapter/process.hpp"
#include "testgen/execute/judge/comparison.hpp"
#include "testgen/suite/suite_file.hpp"

#include <fstream>

namespace tinct {
namespace {

void read_answer(const std::string& line) {
    PreparedNet net;
    net.observations = {{{"Plain", {}}, {}, false}, {{"Set", {}}, {}, true}};
    const Observed observed = read_reply(line, net).observed;
    PickedValues picked;
    difference_between(R"({"a":[1,2.5]})", observed[0], {"Plain"}, picked);
    difference_between(R"json([{"b":1},{"b":{"$picked":"Id(1)"}}])json", observed[1], {"Set", true},
                       picked);
}

Net read_net(const std::string& reader, const SourcePointer& source) {
    if (reader == "tinct") {
        return read_tinct(source);
    }
    if (reader == "csv" || reader == "puml") {
        return read_agent_file(source);
    }
    if (reader == "xml") {
        Net net =
            read_tinct(make_source("net.tinct", "place p = 1; place q; transition t in p out q;"));
        net.properties = read_contest_formulas(source, net);
        return net;
    }
    Net net;
    (reader == "cpn" ? add_cpn_tools_net : add_pnml_net)(source, net);
    return net;
}

void check_and_fire(const Net& net) {
    constexpr int most_steps = 4;
    const NetPointer prepared = prepare(net);
    Simulator simulator(*prepared);
    simulator.start(1);
    for (int step = 0; step < most_steps && !simulator.enabled().empty(); ++step) {
        describe(*prepared, simulator.fire(simulator.choose(simulator.enabled().size())));
    }
}

void read_as(const std::string& reader, const std::string& bytes) {
    if (reader == "answer") {
        return read_answer(bytes);
    }
    const std::string file = "input." + reader;
    if (reader == "json") {
        std::ofstream(file) << bytes;
        read_suite(file);
        return;
    }
    const Net net = read_net(reader, make_source(file, to_utf8(bytes)));
    // Checking takes far longer than reading, so only some inputs go on to it.
    constexpr std::size_t one_in = 8;
    if (bytes.size() % one_in == 0) {
        check_and_fire(net);
    }
}

} // namespace
} // namespace tinct

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer asks for this name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const char* const reader = std::getenv("TINCT_READER");
    tinct::ValueTable values;
    const tinct::ValueTable::Use use(&values);
    try {
        tinct::read_as(reader != nullptr ? reader : "tinct", {bytes, size});
    } catch (const tinct::InputError&) {
        return 0;
    } catch (const tinct::AdapterError&) {
        return 0;
    }
    return 0;
}
