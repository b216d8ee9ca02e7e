#include "statespace/symbolic/arrangement.hpp"

#include "statespace/structure/effort.hpp"

#include <algorithm>
#include <queue>
#include <random>
#include <tuple>

namespace tinct {
namespace {

class Arranger {
public:
    Arranger(const std::vector<Hyperedge>& hyperedges, std::size_t size)
        : hyperedges_(hyperedges), incident_(size) {
        for (std::uint32_t index = 0; index < hyperedges.size(); ++index) {
            pins_ += hyperedges[index].vertices.size();
            for (const std::uint32_t vertex : hyperedges[index].vertices) {
                incident_[vertex].push_back(index);
            }
        }
    }

    double cost_of(const Arrangement& arrangement) const {
        const std::vector<std::uint32_t> positions = positions_in(arrangement);
        double cost = 0;
        for (const Hyperedge& hyperedge : hyperedges_) {
            const auto [first, last] = std::ranges::minmax(
                hyperedge.vertices, {}, [&](std::uint32_t vertex) { return positions[vertex]; });
            cost += hyperedge.weight * (positions[last] - positions[first]);
        }
        return cost;
    }

    /// Grows an arrangement from a vertex. It always adds the one that is most strongly tied to
    /// those before it, and that opens the fewest hyperedges, much as Sloan's algorithm does.
    Arrangement grown_from(std::uint32_t first, Effort& effort) const {
        effort.charge(5 * pins_);
        std::vector<double> gains(size());
        for (const Hyperedge& hyperedge : hyperedges_) {
            for (const std::uint32_t vertex : hyperedge.vertices) {
                gains[vertex] -= hyperedge.weight;
            }
        }
        std::vector<std::size_t> placed_of(hyperedges_.size());
        std::vector<bool> is_placed(size());
        // Among equals, the one that has waited longest.
        std::priority_queue<std::tuple<double, std::int64_t, std::uint32_t>> queue;
        std::int64_t time = 0;
        Arrangement arrangement;
        for (std::uint32_t spare = first; arrangement.size() < size();) {
            if (queue.empty()) {
                queue.emplace(0, 0, spare);
                spare = (spare + 1) % size();
            }
            const std::uint32_t vertex = std::get<2>(queue.top());
            queue.pop();
            if (is_placed[vertex]) {
                continue;
            }
            is_placed[vertex] = true;
            arrangement.push_back(vertex);
            for (const std::uint32_t index : incident_[vertex]) {
                const auto& [vertices, weight] = hyperedges_[index];
                const std::size_t placed = ++placed_of[index];
                const int steps = (placed == 1 ? 1 : 0) + (placed + 1 == vertices.size() ? 1 : 0);
                for (std::size_t other = 0; steps > 0 && other < vertices.size(); ++other) {
                    queue.emplace(gains[vertices[other]] += steps * weight, --time,
                                  vertices[other]);
                }
            }
        }
        return arrangement;
    }

    /// Moves each vertex to the mean of the centres of its hyperedges, again and again: Aloul,
    /// Markov and Sakallah, "FORCE: A Fast and Easy-To-Implement Variable-Ordering Heuristic".
    Arrangement forced(Arrangement arrangement, Effort& effort) const {
        constexpr int most_vain_steps = 8;
        Arrangement best = arrangement;
        double least = cost_of(best);
        for (int vain = 0; vain < most_vain_steps && !effort.is_spent(); ++vain) {
            effort.charge(pins_ + 5 * size());
            const std::vector<double> pulls = pulls_in(arrangement);
            std::ranges::stable_sort(arrangement, {},
                                     [&](std::uint32_t vertex) { return pulls[vertex]; });
            if (const double cost = cost_of(arrangement); cost < least) {
                least = cost;
                best = arrangement;
                vain = 0;
            }
        }
        return best;
    }

    /// Moves each vertex in turn to its best position nearby, as long as that gains anything.
    Arrangement sifted(Arrangement arrangement, Effort& effort) const {
        Sifting sifting(*this, std::move(arrangement));
        for (bool has_gained = true; has_gained && !effort.is_spent();) {
            has_gained = false;
            for (std::uint32_t vertex = 0; vertex < size() && !effort.is_spent(); ++vertex) {
                has_gained = sifting.sift(vertex, effort) || has_gained;
            }
        }
        return std::move(sifting.arrangement);
    }

    std::uint32_t size() const { return static_cast<std::uint32_t>(incident_.size()); }

private:
    /// Keeps the ends of each hyperedge while neighbours are swapped.
    struct Sifting {
        static constexpr std::uint32_t farthest = 64;

        Sifting(const Arranger& owner, Arrangement start)
            : arranger(owner), arrangement(std::move(start)), positions(positions_in(arrangement)) {
            for (const Hyperedge& hyperedge : owner.hyperedges_) {
                const auto [first, last] =
                    std::ranges::minmax(hyperedge.vertices, {},
                                        [&](std::uint32_t vertex) { return positions[vertex]; });
                ends.push_back({first, last, 0});
            }
        }

        bool sift(std::uint32_t vertex, Effort& effort) {
            constexpr double least_gain = 1e-6;
            const std::uint32_t start = positions[vertex];
            std::uint32_t best = start;
            double least = 0;
            double cost = 0;
            const auto go_to = [&](std::uint32_t goal) {
                while (positions[vertex] != goal) {
                    cost +=
                        swap_after(positions[vertex] - (positions[vertex] > goal ? 1 : 0), effort);
                    if (cost < least - least_gain) {
                        least = cost;
                        best = positions[vertex];
                    }
                }
            };
            go_to(start - std::min(start, farthest));
            go_to(std::min(start + farthest, arranger.size() - 1));
            go_to(std::uint32_t{best});
            return best != start;
        }

        /// Swaps the vertex at this position with the next, and returns what that adds to the cost.
        double swap_after(std::uint32_t position, Effort& effort) {
            const std::uint32_t rising = arrangement[position];
            const std::uint32_t falling = arrangement[position + 1];
            effort.charge(
                1 + (arranger.incident_[rising].size() + arranger.incident_[falling].size()) / 2);
            ++swaps;
            for (const std::uint32_t index : arranger.incident_[falling]) {
                ends[index].swap = swaps;
            }
            double change = 0;
            for (const std::uint32_t index : arranger.incident_[rising]) {
                Ends& own = ends[index];
                if (own.swap == swaps) {
                    own = {own.first == rising ? falling : own.first,
                           own.last == falling ? rising : own.last, 0};
                } else {
                    change += outward_pull(index, rising);
                }
            }
            for (const std::uint32_t index : arranger.incident_[falling]) {
                change -= ends[index].swap == swaps ? outward_pull(index, falling) : 0;
            }
            std::swap(arrangement[position], arrangement[position + 1]);
            std::swap(positions[rising], positions[falling]);
            return change;
        }

        /// What it adds to the hyperedge's cost if this vertex alone moves up by one.
        double outward_pull(std::uint32_t index, std::uint32_t vertex) const {
            const int sign =
                (ends[index].last == vertex ? 1 : 0) - (ends[index].first == vertex ? 1 : 0);
            return sign * arranger.hyperedges_[index].weight;
        }

        struct Ends {
            std::uint32_t first;
            std::uint32_t last;
            /// The last swap in which only its falling vertex took part.
            std::uint64_t swap;
        };

        const Arranger& arranger;
        Arrangement arrangement;
        std::vector<std::uint32_t> positions;
        std::vector<Ends> ends;
        std::uint64_t swaps = 0;
    };

    std::vector<double> pulls_in(const Arrangement& arrangement) const {
        const std::vector<std::uint32_t> positions = positions_in(arrangement);
        std::vector<double> centres;
        for (const Hyperedge& hyperedge : hyperedges_) {
            double sum = 0;
            for (const std::uint32_t vertex : hyperedge.vertices) {
                sum += positions[vertex];
            }
            centres.push_back(sum / static_cast<double>(hyperedge.vertices.size()));
        }
        std::vector<double> pulls;
        for (std::uint32_t vertex = 0; vertex < size(); ++vertex) {
            double sum = 0;
            double weight = 0;
            for (const std::uint32_t index : incident_[vertex]) {
                sum += hyperedges_[index].weight * centres[index];
                weight += hyperedges_[index].weight;
            }
            pulls.push_back(weight > 0 ? sum / weight : positions[vertex]);
        }
        return pulls;
    }

    const std::vector<Hyperedge>& hyperedges_;
    /// By vertex.
    std::vector<std::vector<std::uint32_t>> incident_;
    std::size_t pins_ = 0;
};

} // namespace

Arrangement arrange(const std::vector<Hyperedge>& hyperedges,
                    const std::vector<Arrangement>& suggestions) {
    constexpr std::size_t most_starts = 24;
    constexpr std::size_t most_sifted = 6;
    const Arranger arranger(hyperedges, suggestions.front().size());
    if (arranger.size() < 3) {
        return suggestions.front();
    }
    std::vector<std::pair<double, Arrangement>> found;
    const auto keep = [&](Arrangement arrangement) {
        found.emplace_back(arranger.cost_of(arrangement), std::move(arrangement));
    };
    for (const Arrangement& suggestion : suggestions) {
        Effort effort(30 * Effort::per_millisecond);
        keep(arranger.forced(suggestion, effort));
    }
    std::mt19937 random(1);
    Effort for_starts(100 * Effort::per_millisecond);
    std::uint32_t first = 0;
    for (std::size_t start = 0; start < most_starts && !for_starts.is_spent(); ++start) {
        // Where one arrangement ends is a good place to begin the next.
        const Arrangement grown = arranger.grown_from(first, for_starts);
        first =
            start % 3 < 2 ? grown.back() : static_cast<std::uint32_t>(random() % arranger.size());
        keep(arranger.forced(grown, for_starts));
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    Effort for_sifting(200 * Effort::per_millisecond);
    for (std::size_t rank = std::min(most_sifted, found.size()), next = 0; next < rank; ++next) {
        keep(arranger.sifted(found[next].second, for_sifting));
    }
    return std::ranges::min_element(found)->second;
}

std::vector<std::uint32_t> positions_in(const Arrangement& arrangement) {
    std::vector<std::uint32_t> positions(arrangement.size());
    for (std::uint32_t position = 0; position < arrangement.size(); ++position) {
        positions[arrangement[position]] = position;
    }
    return positions;
}

} // namespace tinct
