#include "testgen/generate/levels/identities.hpp"

#include "cpn/firing/evaluator.hpp"

#include <algorithm>
#include <array>

namespace tinct {
namespace {

std::uint32_t number_in(std::unordered_map<std::string, std::uint32_t>& numbers, std::string key) {
    const auto next = static_cast<std::uint32_t>(numbers.size());
    return numbers.try_emplace(std::move(key), next).first->second;
}

} // namespace

std::uint32_t Identities::of_state(const StateGraph& graph, StateId state) {
    const Marking marking = graph.marking(state);
    std::vector<std::array<std::uint32_t, 2>> counts;
    for (const auto& [place, tokens] : marking.marked()) {
        for (const auto& [colour, count] : tokens.entries()) {
            counts.push_back({of_token(graph.net(), place, colour), count});
        }
    }
    std::ranges::sort(counts);
    const auto* bytes = reinterpret_cast<const char*>(counts.data());
    return number_in(markings_, {bytes, bytes + std::span(counts).size_bytes()});
}

std::uint32_t Identities::of_event(const StateGraph& graph, EventId event) {
    return number_in(events_, describe(graph.net(), graph.events()[event]));
}

std::uint32_t Identities::of_token(const PreparedNet& net, PlaceId place, Value colour) {
    auto& by_place = known_.try_emplace(&net, net.places.size()).first->second;
    const auto [entry, is_new] = by_place[place].try_emplace(colour);
    if (is_new) {
        entry->second = number_in(tokens_, net.places[place].name.text + '\0' + to_string(colour));
    }
    return entry->second;
}

} // namespace tinct
