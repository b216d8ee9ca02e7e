#include "testgen/api/common/test_choice.hpp"

#include "cpn/source/suggestion.hpp"
#include "cpn/text/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fnmatch.h>
#include <functional>
#include <sstream>
#include <utility>

namespace tinct {
namespace {

struct Shard {
    /// From 1.
    std::int64_t number = 1;
    std::int64_t count = 1;
};

Shard read_shard(const std::string& text) {
    Shard shard;
    std::istringstream words(text);
    char slash = 0;
    const bool is_valid = words >> shard.number >> slash >> shard.count && words.eof() &&
                          slash == '/' && shard.number >= 1 && shard.number <= shard.count;
    if (!text.empty() && !is_valid) {
        throw InputError({}, "--shard: expected K/N with K from 1 to N, found '" + text + "'");
    }
    return shard;
}

bool matches_name(const std::string& pattern, const std::string& name) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool is_asked_for(const std::string& name, const TestChoice& choice) {
    return (choice.names.empty() && choice.patterns.empty()) ||
           std::ranges::count(choice.names, name) > 0 ||
           std::ranges::any_of(choice.patterns, [&](const std::string& pattern) {
               return matches_name(pattern, name);
           });
}

/// A slip in a name must not pass for a run without failures.
void refuse_unknown_names(const std::vector<std::string>& names, const std::string& file,
                          const TestChoice& choice) {
    for (const std::string& name : choice.names) {
        if (std::ranges::count(names, name) == 0) {
            throw unknown_name("test", {name, whole(file)}, names);
        }
    }
    for (const std::string& pattern : choice.patterns) {
        if (std::ranges::none_of(names,
                                 [&](const auto& name) { return matches_name(pattern, name); })) {
            throw InputError(whole(file), fmt::format("no test's name matches '{}'", pattern),
                             {"a pattern matches the whole name, and '*' stands for any text"});
        }
    }
}

} // namespace

std::string SuiteInput::net_file() const {
    return (std::filesystem::path(file).parent_path() / suite.net).string();
}

void keep_chosen_parts(Suite& suite, const std::string& variant) {
    const auto is_chosen = [&](const SuitePart& part) {
        return part.selection.variant == variant;
    };
    if (!variant.empty() && std::ranges::any_of(suite.parts, is_chosen)) {
        std::erase_if(suite.parts, std::not_fn(is_chosen));
    }
}

std::vector<std::string> test_names(const Suite& suite) {
    std::vector<std::string> names;
    for (const SuitePart& part : suite.parts) {
        std::ranges::transform(part.tests, std::back_inserter(names), &SuiteTest::name);
    }
    return names;
}

SuiteInput chosen_tests(SuiteInput input, const TestChoice& choice) {
    Suite& suite = input.suite;
    const std::string& file = input.file;
    const std::string& variant = choice.variant;
    keep_chosen_parts(suite, variant);
    if (!variant.empty() && suite.parts[0].selection.variant != variant) {
        throw InputError(whole(file), fmt::format("the suite has no part for '{}'", variant));
    }
    refuse_unknown_names(test_names(suite), file, choice);
    const Shard shard = read_shard(choice.shard);
    input.is_shard = !choice.shard.empty();
    std::int64_t position = 0;
    for (SuitePart& part : suite.parts) {
        for (SuiteTest& test : std::exchange(part.tests, {})) {
            if (is_asked_for(test.name, choice) && position++ % shard.count == shard.number - 1) {
                part.tests.push_back(std::move(test));
            } else {
                part.complete = false;
            }
        }
    }
    if (!choice.names.empty() || !choice.patterns.empty()) {
        std::erase_if(suite.parts, [](const SuitePart& part) { return part.tests.empty(); });
    }
    return input;
}

const SuitePart& part_of_only_test(const SuiteInput& input, const std::string& alternative) {
    const Suite& suite = input.suite;
    const std::vector<std::string> names = test_names(suite);
    if (names.size() != 1) {
        throw InputError(
            whole(input.file),
            fmt::format("this takes one test, and the suite has {}", grouped(names.size())),
            {names.empty() ? "a trace is a suite of one test"
                           : "choose one, as in --test " + names[0] + alternative});
    }
    return *std::ranges::find_if(suite.parts,
                                 [](const SuitePart& part) { return !part.tests.empty(); });
}

} // namespace tinct
