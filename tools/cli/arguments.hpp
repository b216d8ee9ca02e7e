#pragma once

#include "cpn/prepare/configuration.hpp"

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
    std::optional<double> grace;

    bool count_only = false;
    bool bounds = false;
    std::string engine;
    std::optional<double> stop_time;
    std::optional<double> warm_up;
    std::string csv;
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
    bool lines = false;
    std::string lcov;
    bool details = false;

    std::string other_net;
    std::vector<std::string> variants;
    std::vector<std::string> tests;

    /// Where a trace is written.
    std::vector<std::string> trace_files;
    std::optional<std::size_t> pick;
    bool first = false;
    std::string search;
    std::vector<std::string> queries;
    std::string formulas;
    std::vector<std::string> fairness_statements;
    std::optional<std::uint64_t> runs;
    std::string until;
    bool interactive = false;

    /// What `run` starts.
    std::vector<std::string> adapter;
    std::vector<std::string> filters;
    std::string shard;
    std::vector<std::string> observations;
    std::vector<std::string> system_events;
    bool negative = false;
    std::optional<std::size_t> max_refusals;
    std::optional<std::string> steps;
    std::string junit;
    std::string report;
    unsigned jobs = 1;
    std::optional<double> timeout;
    std::optional<double> reset_timeout;
    std::optional<double> patience;
    std::optional<double> time_unit;
    std::optional<double> time_tolerance;
    std::optional<std::uint64_t> max_requests;
    unsigned retries = 0;
    std::string resume;
    std::optional<std::uint64_t> max_failures;
    std::optional<std::size_t> shrink;
    bool verbose = false;
    double min_coverage = 0;
    double min_score = 0;

    bool static_only = false;
    std::size_t max_cycles = 100;
    std::optional<std::size_t> requirement;
    std::string starts = "uniform";
    std::string diagram;

    /// A stopping time takes the place of the usual limit on the steps of a random run.
    std::uint64_t steps_of_a_run(std::uint64_t usual) const {
        return stop_time ? UINT64_MAX : usual;
    }
};

} // namespace tinct
