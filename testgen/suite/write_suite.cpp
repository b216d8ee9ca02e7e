// Writes one table entry to a line, which keeps a suite both small and good to compare.

#include "cpn/source/atomic_file.hpp"
#include "cpn/text/json_text.hpp"
#include "testgen/suite/partial_files.hpp"
#include "testgen/suite/suite_file.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

std::string entry_text(const SuiteToken& token) {
    return token_json(token);
}

std::string entry_text(const SuiteStep& step) {
    const auto format = [](const auto& variable) {
        return json_string(variable.first) + ":" + json_string(variable.second);
    };
    return fmt::format(R"({{"transition":{},"binding":{{{}}},"label":{},"change":{}}})",
                       json_string(step.transition), json_elements(step.binding, format),
                       json_string(step.label), counts_json(step.change));
}

std::string entry_text(const SuiteTest& test) {
    const std::string loop = test.loop ? fmt::format(R"(,"loop":{})", *test.loop) : "";
    return fmt::format(R"({{"name":{},"ends":"{}","steps":[{}]{}}})", json_string(test.name),
                       to_string(test.ending), fmt::join(test.steps, ","), loop);
}

std::string entry_text(const Witness& witness) {
    return fmt::format(R"({{"test":{},"step":{},"criterion":{}}})", json_string(witness.test),
                       witness.step, json_string(witness.criterion));
}

template <typename Content>
void write_key(AtomicFile& file, std::string_view key, const Content& content) {
    file.write(fmt::format(",\n  \"{}\": {}", key, content));
}

template <typename Entry>
void write_table(AtomicFile& file, std::string_view key, const std::vector<Entry>& entries) {
    file.write(fmt::format(",\n  \"{}\": [", key));
    for (const Entry& entry : entries) {
        file.write(&entry == entries.data() ? "\n   " : ",\n   ");
        file.write(entry_text(entry));
    }
    file.write("\n  ]");
}

/// What is as by default is left out.
void write_method(AtomicFile& file, const SuitePart& part) {
    write_key(file, "strategy", json_string(part.strategy));
    if (part.seed) {
        write_key(file, "seed", *part.seed);
    }
    for (const auto& [key, most] :
         {std::pair("max_tests", part.budget.tests), std::pair("max_steps", part.budget.steps),
          std::pair("max_length", part.budget.length)}) {
        if (most != Budget::unlimited) {
            write_key(file, key, most);
        }
    }
    if (part.open_ended) {
        write_key(file, "open_ended", true);
    }
}

void write_part(AtomicFile& file, const SuitePart& part) {
    file.write("{\n  \"variant\": " + json_string(part.selection.variant));
    write_key(file, "set", json_list(part.selection.settings, json_string));
    if (!part.selection.goals.empty()) {
        write_key(file, "goals", json_list(part.selection.goals, json_string));
    }
    write_key(file, "criterion", json_string(part.criterion));
    write_method(file, part);
    write_key(file, "complete", part.complete);
    write_key(file, "initial", counts_json(part.initial_marking));
    write_table(file, "tokens", part.tokens);
    write_table(file, "steps", part.steps);
    write_table(file, "tests", part.tests);
    if (part.certificate) {
        write_key(file, "lower_bound", part.certificate->lower_bound);
        write_table(file, "certificate", part.certificate->witnesses);
    }
    file.write("\n }");
}

} // namespace

std::string net_as_seen_from(const std::filesystem::path& suite, const std::filesystem::path& net) {
    if (descriptor_named_by(suite)) { // It is unknown where the text will end up.
        return std::filesystem::absolute(net).lexically_normal().generic_string();
    }
    const std::filesystem::path folder = std::filesystem::absolute(suite).parent_path();
    return std::filesystem::proximate(net, folder).generic_string();
}

void write_suite(const Suite& suite, const std::filesystem::path& path) {
    AtomicFile file(path);
    file.write(fmt::format("{{\n \"format\": \"tinct-suite\",\n \"version\": {},{}\n \"net\": {},\n"
                           " \"parts\": [",
                           suite_format_version, suite.is_partial ? partial_mark::json : "",
                           json_string(suite.net)));
    for (const SuitePart& part : suite.parts) {
        file.write(&part == suite.parts.data() ? "" : ", ");
        write_part(file, part);
    }
    file.write("]\n}\n");
    file.commit();
}

std::string counts_json(const std::vector<TokenCount>& counts) {
    return json_list(counts, [](const TokenCount& entry) {
        return fmt::format("[{},{}]", entry.first, entry.second);
    });
}

std::string token_json(const SuiteToken& token) {
    return fmt::format("[{},{}]", json_string(token.place), json_string(token.colour));
}

} // namespace tinct
