#include "statespace/agents/control_paths.hpp"

#include "cpn/source/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t most_paths_of_an_actor = 10'000;

class PathFinder {
public:
    PathFinder(const AgentStructure& structure, ActorId actor, RequirementTable& table)
        : structure_(structure), actor_(actor), chart_(structure.chart(actor)), table_(table),
          is_on_path_(chart_.states.size()) {}

    void find() {
        const auto acquires = [&](const ChartStep* step) {
            return !lasting(chart_.wanted_by(*step)).empty();
        };
        if (std::ranges::any_of(structure_.steps(actor_), acquires)) {
            std::ranges::for_each(chart_.initial, [&](StateIndex state) { go_on_from(state); });
        }
    }

private:
    std::vector<std::size_t> lasting(std::vector<std::size_t> resources) const {
        std::erase_if(resources,
                      [&](std::size_t one) { return !structure_.view().place_of_resource(one); });
        return resources;
    }

    void go_on_from(StateIndex state) {
        checkpoint();
        const std::vector<const ChartStep*> steps = structure_.steps_from(actor_, state);
        if (steps.empty() || is_on_path_[state]) {
            return add_path(steps.empty());
        }
        is_on_path_[state] = true;
        for (const ChartStep* step : steps) {
            for (const StateIndex next : step->to) {
                if (paths_ > most_paths_of_an_actor) {
                    break;
                }
                edges_.push_back(&chart_.agent.edges[step->edge]);
                stays_.push_back({next, lasting(chart_.states[next].uses),
                                  lasting(chart_.wanted_by(*step)), structure_.time(actor_, next)});
                go_on_from(next);
                stays_.pop_back();
                edges_.pop_back();
            }
        }
        is_on_path_[state] = false;
    }

    void add_path(bool ends_for_good) {
        if (++paths_ > most_paths_of_an_actor) {
            table_.is_complete = false;
            return;
        }
        const std::string stem = name_of_path();
        const int uses = ++uses_of_names_[stem];
        const bool is_numbered = uses > 1 || stem == "path";
        table_.paths.push_back(
            {actor_, is_numbered ? fmt::format("{} {}", stem, uses) : stem, stays_, ends_for_good});
    }

    /// After its branches, or else its tasks.
    std::string name_of_path() const {
        for (const auto part : {&Edge::branch, &Edge::task}) {
            std::vector<std::string> names;
            for (const Edge* edge : edges_) {
                names.push_back(edge->*part);
            }
            std::erase(names, "");
            if (!names.empty()) {
                return fmt::to_string(fmt::join(names, "/"));
            }
        }
        return "path";
    }

    const AgentStructure& structure_;
    ActorId actor_;
    const Chart& chart_;
    RequirementTable& table_;
    std::vector<bool> is_on_path_;
    std::vector<const Edge*> edges_;
    std::vector<Stay> stays_;
    std::size_t paths_ = 0;
    std::map<std::string, int> uses_of_names_;
};

} // namespace

RequirementTable requirement_table(const AgentStructure& structure) {
    RequirementTable table;
    for (ActorId actor = 0; actor < structure.view().actors().size(); ++actor) {
        PathFinder(structure, actor, table).find();
    }
    return table;
}

} // namespace tinct
