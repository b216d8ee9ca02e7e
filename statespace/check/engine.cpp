#include "statespace/check/engine.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// What an engine must preserve to decide a query without a run that shows the answer.
struct Requirement {
    Preserves operator()(const DeadlockQuery& /*query*/) const { return Preserves::Deadlocks; }
    Preserves operator()(const ReachabilityQuery& /*query*/) const { return Preserves::Markings; }
    Preserves operator()(const CtlQuery& /*query*/) const { return Preserves::Arcs; }
    Preserves operator()(const LtlQuery& /*query*/) const { return Preserves::Arcs; }
    Preserves operator()(const BoundQuery& /*query*/) const { return Preserves::Markings; }
    Preserves operator()(const CountQuery& /*query*/) const { return Preserves::Arcs; }
};

bool is_justified(const Verdict& verdict, const Query& query, Preserves preserved) {
    // That a marking can be reached is the one claim that a run always proves.
    const bool is_witnessed = verdict.holds == true && verdict.evidence && seeks_a_marking(query);
    return is_witnessed || preserved >= std::visit(Requirement(), query);
}

/// The verdicts of `part` belong at these positions in `all`.
void merge_answers(Answers& all, Answers part, const std::vector<std::size_t>& positions) {
    for (std::size_t index = 0; index < positions.size(); ++index) {
        all.verdicts[positions[index]] = std::move(part.verdicts[index]);
    }
    all.states = std::max(all.states, part.states);
    all.limit = part.limit;
    all.growth = std::move(part.growth);
    all.walks += part.walks;
    all.walked_steps += part.walked_steps;
    std::ranges::move(part.ruled_out, std::back_inserter(all.ruled_out));
}

} // namespace

Answers Engine::answer(const std::vector<Query>& queries, Context& context) const {
    if (!std::ranges::all_of(queries, [&](const Query& query) { return accepts(query); })) {
        throw std::logic_error("an engine was given a query that it does not accept");
    }
    Answers answers = search(queries, context);
    for (std::size_t index = 0; index < queries.size(); ++index) {
        Verdict& verdict = answers.verdicts[index];
        if (!verdict.is_decided()) {
            continue;
        }
        if (!is_justified(verdict, queries[index], preserves())) {
            throw std::logic_error("an engine has claimed more than it preserves");
        }
        if (verdict.method.empty()) {
            verdict.method = name();
        }
    }
    return answers;
}

Answers answer_in_turn(const std::vector<const Engine*>& engines, const std::vector<Query>& queries,
                       Context& context, Answers answers) {
    answers.limit = Limit::None;
    for (const Engine* engine : engines) {
        std::vector<Query> asked;
        std::vector<std::size_t> positions;
        for (std::size_t index = 0; index < queries.size(); ++index) {
            if (!answers.verdicts[index].is_decided() && engine->accepts(queries[index])) {
                asked.push_back(queries[index]);
                positions.push_back(index);
            }
        }
        if (!asked.empty() && answers.limit == Limit::None) {
            merge_answers(answers, engine->answer(asked, context), positions);
        }
    }
    return answers;
}

} // namespace tinct
