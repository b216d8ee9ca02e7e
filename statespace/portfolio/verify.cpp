#include "statespace/portfolio/verify.hpp"

namespace tinct {
namespace {

/// A property as a query for the engines.
struct Translation {
    Query query;
    /// Whether the property holds just when the answer is no.
    bool is_negated = false;
};

/// Nothing unless one marking can decide the formula.
std::optional<Translation> as_reachability(const PreparedFormula& formula) {
    if (formula.connective == Connective::Not) {
        std::optional<Translation> inner = as_reachability(formula.operands[0]);
        if (inner) {
            inner->is_negated = !inner->is_negated;
        }
        return inner;
    }
    if (formula.connective == Connective::Ltl &&
        formula.operands[0].connective == Connective::Globally) {
        return as_reachability(formula.operands[0]);
    }
    const bool is_invariant =
        formula.connective == Connective::AG || formula.connective == Connective::Globally;
    if ((is_invariant || formula.connective == Connective::EF) &&
        !is_temporal(formula.operands[0])) {
        return Translation{ReachabilityQuery{formula.operands.data(), !is_invariant}, is_invariant};
    }
    return std::nullopt;
}

Translation translation_of(const PreparedFormula& formula) {
    if (std::optional<Translation> reachability = as_reachability(formula)) {
        return *reachability;
    }
    if (is_bound(formula.connective)) {
        return {BoundQuery{&formula}};
    }
    if (formula.connective == Connective::Ltl) {
        return {LtlQuery{&formula}};
    }
    return {CtlQuery{&formula}};
}

[[noreturn]] void refuse_all_but_reachability(const PreparedFormula& formula,
                                              const std::string& checker,
                                              const std::string& remedy) {
    throw InputError(formula.span,
                     "this needs the whole state graph, which " + checker + " does not build",
                     {"it checks A[] p and E<> p, where p has no temporal operator",
                      "choose such properties with --query, or " + remedy});
}

/// For each leads-to whose premise is about one marking or is one `occurs`, a condition on markings
/// that can be reached just if the premise can be true.
void add_premises(const PreparedFormula& formula, std::vector<PreparedFormula>& premises) {
    if (formula.connective == Connective::LeadsTo) {
        PreparedFormula premise = formula.operands[0];
        if (premise.connective == Connective::Occurs) {
            premise.connective = Connective::Enabled;
        }
        if (!is_temporal(premise)) {
            premises.push_back(std::move(premise));
        }
    }
    for (const PreparedFormula& operand : formula.operands) {
        add_premises(operand, premises);
    }
}

/// The methods for CTL find them on their way, but those for LTL need not see all markings.
std::vector<Span> idle_premises_of(const PreparedFormula& ltl, const Engine& engine,
                                   Context& context) {
    std::vector<PreparedFormula> premises;
    add_premises(ltl, premises);
    std::vector<Query> queries;
    for (const PreparedFormula& premise : premises) {
        queries.emplace_back(ReachabilityQuery{&premise});
    }
    std::vector<Span> idle;
    if (queries.empty() || context.expired() != Limit::None) {
        return idle;
    }
    const Answers answers = engine.answer(queries, context);
    for (std::size_t index = 0; index < premises.size(); ++index) {
        if (answers.verdicts[index].holds == false) {
            idle.push_back(premises[index].span);
        }
    }
    return idle;
}

/// A warning is not worth an endless search.
SearchOptions for_warnings(SearchOptions options) {
    constexpr std::uint64_t most_states = 5'000'000;
    options.max_states = std::min(options.max_states.value_or(most_states), most_states);
    return options;
}

} // namespace

Verification verify(const NetPointer& net, const SearchOptions& options, Context& context,
                    EngineChoice engine) {
    std::vector<Query> queries;
    std::vector<bool> is_negated;
    for (const PreparedProperty& property : net->properties) {
        const Translation translation = translation_of(property.formula);
        if (!seeks_a_marking(translation.query) && context.ranks() != nullptr) {
            refuse_all_but_reachability(property.formula, "tinct-mpi", "use tinct");
        }
        if (!seeks_a_marking(translation.query) &&
            (engine == EngineChoice::Stubborn || engine == EngineChoice::Structural)) {
            refuse_all_but_reachability(property.formula, "that engine", "leave out --engine");
        }
        queries.push_back(translation.query);
        is_negated.push_back(translation.is_negated);
    }
    Verification verification = PortfolioEngine(net, options, {engine}).answer(queries, context);
    const PortfolioEngine for_premises(net, for_warnings(options), {engine});
    for (std::size_t index = 0; index < queries.size(); ++index) {
        Verdict& verdict = verification.verdicts[index];
        if (verdict.holds.has_value() && is_negated[index]) {
            verdict.holds = !*verdict.holds;
        }
        if (const auto* ltl = std::get_if<LtlQuery>(&queries[index]);
            ltl != nullptr && verdict.holds == true) {
            verdict.idle_premises = idle_premises_of(*ltl->formula, for_premises, context);
        }
    }
    return verification;
}

} // namespace tinct
