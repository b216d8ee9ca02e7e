#include "tools/cli/replay_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>

namespace tinct {
namespace {

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view("_-+=/.,:@%").find(static_cast<char>(byte)) !=
                   std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
        return word;
    }
    std::string quoted = "'";
    for (const char byte : word) {
        quoted += byte == '\'' ? "'\\''" : std::string{byte};
    }
    return quoted + "'";
}

} // namespace

std::string replay_command(const Script& steps, const TestModel& test_model,
                           const Arguments& arguments) {
    std::vector<std::string> words{program_invocation_name, "run", arguments.suite};
    const auto add = [&](const char* option, const std::vector<std::string>& values) {
        for (const std::string& value : values) {
            if (!value.empty()) {
                words.insert(words.end(), {option, value});
            }
        }
    };
    add("--net", {arguments.other_net});
    add("--variant", {test_model.target.selection.variant});
    add("--set", arguments.selection.settings);
    add("--observe", arguments.observations);
    add("--system", arguments.system_events);
    add("--timeout", {arguments.timeout ? fmt::to_string(*arguments.timeout) : ""});
    add("--patience", {arguments.patience ? fmt::to_string(*arguments.patience) : ""});
    add("--max-states", {arguments.max_states ? fmt::to_string(*arguments.max_states) : ""});
    words.insert(words.end(), {"--steps", to_string(steps, test_model.specification), "--"});
    words.insert(words.end(), arguments.adapter.begin(), arguments.adapter.end());
    std::ranges::transform(words, words.begin(), shell_word);
    return fmt::to_string(fmt::join(words, " "));
}

} // namespace tinct
