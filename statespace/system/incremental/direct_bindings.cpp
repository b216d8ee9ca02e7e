#include "statespace/system/incremental/direct_bindings.hpp"

#include "cpn/firing/firing_rule.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

bool has_its_tokens(const Candidate& candidate, TokenTable& tokens) {
    return std::ranges::all_of(candidate.demand, [&](const Tokens& demanded) {
        const TokenId token = tokens.id_of(demanded.place, demanded.colour);
        return needed(candidate.demand, demanded) <= tokens.count(token);
    });
}

void complete(std::vector<Candidate> candidates, Binder& binder, TokenTable& tokens,
              std::vector<Candidate>& found) {
    for (Candidate& candidate : candidates) {
        checkpoint();
        if (!has_its_tokens(candidate, tokens)) {
            continue;
        }
        const std::optional<PlaceId> place = binder.awaited_place(candidate);
        if (!place) {
            found.push_back(std::move(candidate));
            continue;
        }
        std::vector<Candidate> extended;
        for (const TokenId token : tokens.tokens_on(*place)) {
            binder.offer(candidate, tokens.colour(token), extended);
        }
        complete(std::move(extended), binder, tokens, found);
    }
}

} // namespace

std::vector<Candidate> list_bindings(TransitionId transition, Binder& binder, TokenTable& tokens) {
    std::vector<Candidate> started;
    binder.start(transition, started);
    std::vector<Candidate> found;
    complete(std::move(started), binder, tokens, found);
    return found;
}

double count_combinations(const PreparedTransition& transition, const TokenTable& tokens) {
    double combinations = 1;
    for (const BindingStep& step : transition.plan) {
        if (const auto* draw = std::get_if<TakeStep>(&step)) {
            combinations *= static_cast<double>(tokens.tokens_on(draw->place).size());
        }
    }
    return combinations;
}

std::optional<Candidate> sample_binding(TransitionId transition, Binder& binder, TokenTable& tokens,
                                        std::mt19937_64& random) {
    checkpoint();
    std::vector<Candidate> found;
    binder.start(transition, found);
    while (!found.empty() && has_its_tokens(found[0], tokens)) {
        Candidate candidate = std::move(std::exchange(found, {})[0]);
        const std::optional<PlaceId> place = binder.awaited_place(candidate);
        if (!place) {
            return candidate;
        }
        if (const std::vector<TokenId>& present = tokens.tokens_on(*place); !present.empty()) {
            binder.offer(candidate, tokens.colour(present[random() % present.size()]), found);
        }
    }
    return std::nullopt;
}

} // namespace tinct
