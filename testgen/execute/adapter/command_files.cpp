#include "testgen/execute/adapter/command_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

namespace tinct {
namespace {

/// The word itself if it is a path, or names no program.
std::string program_named(const std::string& word) {
    const char* folders = std::getenv("PATH");
    if (folders == nullptr || word.find('/') != std::string::npos) {
        return word;
    }
    std::istringstream list(std::string(folders) + ":");
    for (std::string folder; std::getline(list, folder, ':');) {
        const std::filesystem::path program = std::filesystem::path(folder) / word;
        if (access(program.c_str(), X_OK) == 0) {
            return program.string();
        }
    }
    return word;
}

void add_pieces(std::vector<std::string>& words, const std::string& text, const char* separators) {
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string::npos;) {
        const std::size_t end = text.find_first_of(separators, begin);
        words.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
}

/// A file can hide in "--config=file", in "-cfile", or in a script for a shell.
std::vector<std::string> words_within(const std::string& argument) {
    std::vector<std::string> words{argument, argument.substr(argument.find('=') + 1)};
    if (argument.starts_with('-') && argument.size() > 2) {
        words.push_back(argument.substr(2));
    }
    add_pieces(words, argument, "'\"");
    add_pieces(words, argument, " \t\n'\"=,:;&|<>()@");
    return words;
}

/// As in "python3 -m package.module".
std::string file_of_module(std::string module) {
    std::ranges::replace(module, '.', '/');
    return module + ".py";
}

} // namespace

std::vector<std::string> files_named_by(const std::vector<std::string>& command) {
    std::vector<std::string> files;
    for (std::size_t position = 0; position < command.size(); ++position) {
        for (const std::string& word : words_within(command[position])) {
            files.insert(files.end(), {word, program_named(word)});
        }
        if (position > 0 && command[position - 1] == "-m") {
            files.push_back(file_of_module(command[position]));
        }
    }
    return files;
}

} // namespace tinct
