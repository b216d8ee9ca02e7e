// The manual page and the shell's completion, made from the commands and their options.

#include "testgen/criteria/built_in.hpp"
#include "testgen/suite/method.hpp"
#include "tools/cli/usage/usage.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

std::string roff_text(std::string_view text) {
    std::string roff = "\\&";
    for (const char character : text) {
        const std::map<char, std::string> escapes{
            {'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'\n', "\n\\&"}};
        roff += escapes.contains(character) ? escapes.at(character) : std::string{character};
    }
    return roff;
}

std::vector<std::string> flags_of(const CLI::Option& option) {
    std::vector<std::string> flags;
    for (const std::string& name : option.get_snames()) {
        flags.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        flags.push_back("--" + name);
    }
    return flags;
}

std::string command_section(const CLI::App& command) {
    std::string operands;
    std::string options;
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional()) {
            operands +=
                option->get_required() ? " " + option->get_name() : " [" + option->get_name() + "]";
        } else if (option != command.get_help_ptr()) {
            const std::string value =
                option->get_expected_max() > 0 ? " " + option->get_type_name() : "";
            options += fmt::format(
                ".TP\n.B {}\n{}\n",
                roff_text(fmt::format("{}{}", fmt::join(flags_of(*option), ", "), value)),
                roff_text(option->get_description()));
        }
    }
    return fmt::format(".SS tinct {}{}\n{}.\n{}.PP\n.nf\n{}\n.fi\n", command.get_name(), operands,
                       roff_text(command.get_description()), options,
                       roff_text(command.get_footer()));
}

} // namespace

std::string Usage::manual() const {
    std::string text = R"(.TH TINCT 1 "" "tinct )" TINCT_VERSION R"(" "User Commands"
.SH NAME
tinct \- explore Coloured Petri nets, and generate and run test suites
.SH SYNOPSIS
.B tinct
.I COMMAND FILE
.RI [ OPTIONS ]
.SH DESCRIPTION
A net is a .tinct text file, a CPN Tools or PNML file, a PlantUML state diagram or a machine
requirement table in CSV.
Results go to standard output, and errors and progress to standard error.
.SH COMMANDS
)";
    for (const CLI::App* command : app_.get_subcommands({})) {
        text += command_section(*command);
    }
    return text + R"(.SH EXIT STATUS
0 if nothing wrong was found, 1 for a finding, 2 for bad usage or input, and 3 if a limit came first.
.SH FILES
Under the installation's prefix, share/tinct/nets has the example nets and share/doc/tinct the manual.
)";
}

std::string Usage::completion() const {
    std::string cases;
    for (const CLI::App* command : app_.get_subcommands({})) {
        std::vector<std::string> flags;
        for (const CLI::Option* option : command->get_options()) {
            std::ranges::move(flags_of(*option), std::back_inserter(flags));
        }
        cases += fmt::format("            {}) words='{}' ;;\n", command->get_name(),
                             fmt::join(flags, " "));
    }
    return fmt::format(
        R"(# Completion of tinct for bash. Where it offers nothing, the shell offers files.
_tinct() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words=
    if ((COMP_CWORD == 1)); then
        words='{} --help --version'
    elif [[ $word == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{}        esac
    elif [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == --strategy ]]; then
        words='{}'
    elif [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == --cover ]]; then
        words='{}'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _tinct tinct
)",
        fmt::join(names_, " "), cases, fmt::join(strategy_names(), " "),
        fmt::join(built_in_criterion_names(), " "));
}

} // namespace tinct
