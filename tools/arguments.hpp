#pragma once

#include "cpn/net/configuration.hpp"

namespace tinct {

enum class ExitStatus {
    Done = 0,
    /// A deadlock, a violated property, or a failed or invalid test.
    Finding = 1,
    /// Bad usage or a bad model.
    BadInput = 2,
    /// A limit was reached before there was an answer.
    Partial = 3,
};

/// What the command line says. Each command reads the part that it offers.
struct Arguments {
    std::string net;
    Selection selection;
    bool json = false;

    unsigned threads = 0;
    std::optional<std::uint64_t> max_states;
    std::optional<std::uint64_t> max_memory;
    std::optional<double> time_limit;

    bool count_only = false;
    bool fairness = false;
    std::size_t show = 10;
    std::string suite;
    std::string output;
    std::string format;

    std::vector<std::string> criteria;
    std::vector<std::string> goals;
    std::string strategy;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> max_tests;
    std::optional<std::uint64_t> max_steps;
    std::optional<std::uint64_t> max_length;
    bool open_ended = false;
    bool incremental = false;
    bool drop_redundant = false;

    std::string other_net;
    std::vector<std::string> variants;
    std::vector<std::string> tests;

    /// Where a trace is written.
    std::vector<std::string> trace_files;
    std::size_t pick = 1;
    bool first = false;
    std::string search;
    std::vector<std::string> queries;
    std::optional<std::uint64_t> runs;
    std::string until;
    bool interactive = false;
};

} // namespace tinct
