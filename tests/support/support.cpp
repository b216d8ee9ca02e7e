#include "support/support.hpp"

#include "cpn/firing/firing_rule.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/source/files.hpp"

#include <fmt/format.h>

#include <fstream>

namespace tinct::test {

namespace fs = std::filesystem;

Net parsed(const std::string& text) {
    return read_tinct(make_source("net.tinct", text));
}

NetPointer prepared(const std::string& text, const Selection& selection) {
    return prepare(parsed(text), selection);
}

std::string bundled(const std::string& name) {
    return TINCT_SOURCE_DIR "/nets/" + name + ".tinct";
}

NetPointer bundled_net(const std::string& name, const Selection& selection) {
    return prepare(load_net(bundled(name)), selection);
}

ContextOptions on_threads(unsigned threads, const Limits& limits) {
    return {threads,
            limits,
            {},
            {std::shared_ptr<void>(), ValueTable::in_use()},
            std::chrono::hours(1)};
}

StateGraph explored(const NetPointer& net, unsigned threads, const SearchOptions& options) {
    Context context{on_threads(threads)};
    return explore(net, options, context);
}

StateGraph explored(const std::string& text) {
    return explored(prepared(text));
}

std::string error_of(const std::function<void()>& step) {
    try {
        step();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

std::string error_in(const std::string& text) {
    return error_of([&] { explored(text); });
}

bool is_stopped(const std::function<void()>& work) {
    Watchdog watchdog({});
    watchdog.stop(Limit::Interrupt);
    return !watchdog.attempt(work);
}

std::vector<std::string> enabled_in(const std::string& text) {
    const NetPointer net = prepared(text);
    std::vector<std::string> events;
    for (const Occurrence& occurrence : FiringRule(*net).occurrences(net->initial_marking)) {
        events.push_back(describe(*net, occurrence.event));
    }
    return events;
}

std::string listing(const StateGraph& graph) {
    std::string text = fmt::format("limit: {}\n", to_string(graph.limit()));
    for (const StateId state : graph.states()) {
        text += fmt::format("{}{}:", state, graph.is_expanded(state) ? "" : "?");
        const Marking marking = graph.marking(state);
        for (const PlaceId place : IdRange(0, graph.net().places.size())) {
            text += " | " + to_string(marking[place]);
        }
        for (const ArcId arc : graph.arcs_of(state)) {
            text += fmt::format("\n  {} {} -> {}", graph.event_id(arc),
                                describe(graph.net(), graph.event(arc)), graph.target(arc));
        }
        text += '\n';
    }
    return text;
}

Folder::Folder() {
    std::string pattern = (fs::temp_directory_path() / "tinct test XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make a temporary folder");
    }
    root_ = pattern;
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories((root_ / name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string Folder::read(const std::string& name) const {
    return read_bytes(path(name));
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_)) {
        names.push_back(entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace tinct::test
