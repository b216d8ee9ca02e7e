#include "cpn/source/suggestion.hpp"

#include "cpn/source/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace tinct {
namespace {

constexpr std::size_t longest_compared = 64;

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return result;
}

/// Insertions, deletions, replacements and swaps of neighbours each count one.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::vector<std::size_t>> cost(from.size() + 1,
                                               std::vector<std::size_t>(to.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t row = 1; row <= from.size(); ++row) {
        cost[row][0] = row;
        for (std::size_t column = 1; column <= to.size(); ++column) {
            const std::size_t replacement = from[row - 1] == to[column - 1] ? 0 : 1;
            std::size_t best = std::min({cost[row - 1][column] + 1, cost[row][column - 1] + 1,
                                         cost[row - 1][column - 1] + replacement});
            if (row > 1 && column > 1 && from[row - 1] == to[column - 2] &&
                from[row - 2] == to[column - 1]) {
                best = std::min(best, cost[row - 2][column - 2] + 1);
            }
            cost[row][column] = best;
        }
    }
    return cost[from.size()][to.size()];
}

} // namespace

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates) {
    if (name.size() > longest_compared) {
        return {};
    }
    const std::string wanted = lower_case(name);
    const std::size_t tolerance = std::min<std::size_t>(name.size() / 3, 3);
    std::pair<std::size_t, std::string> best{tolerance + 1, {}};
    for (const std::string& candidate : candidates) {
        checkpoint();
        if (candidate != name && candidate.size() <= name.size() + tolerance) {
            best = std::min(best, {edit_distance(wanted, lower_case(candidate)), candidate});
        }
    }
    return best.second.empty() ? std::string() : fmt::format("; did you mean '{}'?", best.second);
}

InputError unknown_name(std::string_view what, const Name& name,
                        const std::vector<std::string>& candidates) {
    return {name.span,
            fmt::format("unknown {} '{}'{}", what, name.text, suggestion(name.text, candidates))};
}

} // namespace tinct
