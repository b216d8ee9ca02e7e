#pragma once

#include "statespace/portfolio/verify.hpp"
#include "statespace/temporal/starvation.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/net_input.hpp"

namespace tinct {

struct VerifyRequest {
    NetInput input;
    SearchOptions search = {};
    /// Each is the name of one of the net's properties, or a formula, which is then its own name.
    /// Without any, all of the net's properties are checked.
    std::vector<std::string> queries = {};
    EngineChoice engine = EngineChoice::Auto;
    /// A file of the Model Checking Contest, whose formulas follow the queries.
    std::string formulas = {};
    /// Statements that add to the net's fairness. "none" takes that away.
    std::vector<std::string> fairness = {};
};

/// A process or a transition that the loop of a counterexample neglects.
struct Starved {
    std::string name;
    bool is_process;
    bool is_always_enabled;
    /// The statement that rules such runs out.
    std::string remedy;
};

struct CheckedProperty {
    std::string name;
    std::string formula;
    Verdict verdict;
    /// Why the verdict may say less than it seems to.
    std::vector<std::string> warnings;
    /// Whether the evidence does.
    bool ends_in_deadlock = false;
    std::vector<Starved> starved = {};
    /// Of a bound: whether it is the greatest value, and not the least.
    std::optional<bool> is_upper_bound = {};
};

struct VerifyResult {
    NetPointer net;
    std::vector<CheckedProperty> properties = {};
    /// The most that a search has met.
    std::uint64_t states = 0;
    Limit limit = Limit::None;
    std::vector<Growth> growth = {};
    /// Why methods have given up, if some verdict is unknown.
    std::vector<std::string> ruled_out = {};

    bool is_complete() const { return limit == Limit::None && ruled_out.empty(); }
    bool has_failure() const;
    /// That with the first counterexample, or else that with the first other run, or null.
    const CheckedProperty* first_with_evidence() const;
};

VerifyResult verify(const VerifyRequest& request, Context& context);

/// "holds", "fails", "unknown", or for a bound "exact".
std::string_view verdict_word(const Verdict& verdict);

Json json_of(const VerifyResult& result);

} // namespace tinct
