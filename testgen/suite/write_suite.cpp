// Writes one table entry to a line, which keeps a suite both small and good to compare.

#include "cpn/source/files.hpp"
#include "testgen/suite/suite_file.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

template <typename Element, typename Format>
std::string joined(const std::vector<Element>& elements, const Format& format) {
    std::string text;
    for (const Element& element : elements) {
        text += text.empty() ? "" : ",";
        text += format(element);
    }
    return text;
}

std::string counts_text(const std::vector<TokenCount>& counts) {
    const auto format = [](const TokenCount& entry) {
        return fmt::format("[{},{}]", entry.first, entry.second);
    };
    return "[" + joined(counts, format) + "]";
}

std::string entry_text(const SuiteToken& token) {
    return fmt::format("[{},{}]", json_string(token.place), json_string(token.colour));
}

std::string entry_text(const SuiteStep& step) {
    const auto format = [](const auto& variable) {
        return json_string(variable.first) + ":" + json_string(variable.second);
    };
    return fmt::format(R"({{"transition":{},"binding":{{{}}},"label":{},"change":{}}})",
                       json_string(step.transition), joined(step.binding, format),
                       json_string(step.label), counts_text(step.change));
}

std::string entry_text(const SuiteTest& test) {
    const auto format = [](std::uint32_t step) {
        return std::to_string(step);
    };
    return fmt::format(R"({{"name":{},"ends":"{}","steps":[{}]}})", json_string(test.name),
                       to_string(test.ending), joined(test.steps, format));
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

void write_part(AtomicFile& file, const SuitePart& part) {
    file.write(fmt::format("{{\n  \"variant\": {},\n  \"set\": [{}],\n  \"criterion\": {},\n"
                           "  \"strategy\": {},\n  \"complete\": {},\n  \"initial\": {}",
                           json_string(part.selection.variant),
                           joined(part.selection.settings, json_string),
                           json_string(part.criterion), json_string(part.strategy), part.complete,
                           counts_text(part.initial_marking)));
    write_table(file, "tokens", part.tokens);
    write_table(file, "steps", part.steps);
    write_table(file, "tests", part.tests);
    file.write("\n }");
}

} // namespace

void write_suite(const Suite& suite, const std::filesystem::path& path) {
    AtomicFile file(path);
    file.write(fmt::format("{{\n \"format\": \"tinct-suite\",\n \"version\": {},\n \"net\": {},\n"
                           " \"parts\": [",
                           suite_format_version, json_string(suite.net)));
    for (const SuitePart& part : suite.parts) {
        file.write(&part == suite.parts.data() ? "" : ", ");
        write_part(file, part);
    }
    file.write("]\n}\n");
    file.commit();
}

} // namespace tinct
