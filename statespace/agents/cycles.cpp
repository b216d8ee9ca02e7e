#include "statespace/agents/cycles.hpp"

#include "cpn/source/checkpoint.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include <algorithm>
#include <set>

namespace tinct {
namespace {

constexpr std::uint32_t endless = UINT32_MAX / 2;
/// In edges looked at, which takes some tenths of a second.
constexpr std::uint64_t most_work = 60'000'000;

std::vector<std::uint32_t> component_numbers(const CycleQuery& query) {
    boost::adjacency_list<> graph(query.successors.size());
    for (std::uint32_t source = 0; source < query.successors.size(); ++source) {
        for (const std::uint32_t target : query.successors[source]) {
            boost::add_edge(source, target, graph);
        }
    }
    std::vector<std::uint32_t> numbers(query.successors.size());
    boost::strong_components(
        graph, boost::make_iterator_property_map(numbers.begin(), get(boost::vertex_index, graph)));
    return numbers;
}

class CycleFinder {
public:
    CycleFinder(const CycleQuery& query, std::size_t most_cycles)
        : query_(query), most_cycles_(most_cycles), predecessors_(query.successors.size()),
          distances_(query.successors.size(), endless), is_on_path_(query.successors.size()) {
        const std::vector<std::uint32_t> components = component_numbers(query);
        for (std::uint32_t source = 0; source < query.successors.size(); ++source) {
            for (const std::uint32_t target : query.successors[source]) {
                if (components[source] == components[target]) {
                    predecessors_[target].push_back(source);
                    agenda_.emplace(1, target);
                }
            }
        }
    }

    CycleList find() {
        while (!agenda_.empty() && result_.is_complete) {
            const auto [length, start] = agenda_.extract(agenda_.begin()).value();
            measure_ways_back(start);
            length_ = length;
            next_length_ = endless;
            extend(start);
            if (next_length_ < endless) {
                agenda_.emplace(next_length_, start);
            }
        }
        return std::move(result_);
    }

private:
    /// Over higher vertices only, so that each cycle is found from its lowest.
    void measure_ways_back(std::uint32_t start) {
        for (const std::uint32_t vertex : measured_) {
            distances_[vertex] = endless;
        }
        measured_ = {start};
        distances_[start] = 0;
        for (std::size_t next = 0; next < measured_.size(); ++next) {
            work_ += predecessors_[measured_[next]].size();
            for (const std::uint32_t source : predecessors_[measured_[next]]) {
                if (source > start && distances_[source] == endless) {
                    distances_[source] = distances_[measured_[next]] + 1;
                    measured_.push_back(source);
                }
            }
        }
    }

    void extend(std::uint32_t vertex) {
        checkpoint();
        path_.push_back(vertex);
        is_on_path_[vertex] = true;
        for (const std::uint32_t next : query_.successors[vertex]) {
            result_.is_complete = result_.is_complete && ++work_ < most_work;
            if (!result_.is_complete) {
                break;
            }
            if (next == path_[0]) {
                close();
            } else if (distances_[next] < endless && !is_on_path_[next]) {
                try_to_extend(next);
            }
        }
        is_on_path_[vertex] = false;
        path_.pop_back();
    }

    void try_to_extend(std::uint32_t next) {
        const auto least_length = static_cast<std::uint32_t>(path_.size() + distances_[next]);
        if (least_length >= next_length_) {
            return;
        }
        work_ += path_.size();
        if (!query_.may_follow(path_, next)) {
            return;
        }
        if (least_length > length_) {
            next_length_ = least_length;
        } else {
            extend(next);
        }
    }

    void close() {
        if (path_.size() != length_ || (query_.is_wanted && !query_.is_wanted(path_))) {
            return;
        }
        if (result_.cycles.size() == most_cycles_) {
            result_.is_complete = false;
        } else {
            result_.cycles.push_back(path_);
        }
    }

    const CycleQuery& query_;
    std::size_t most_cycles_;
    /// Within a component.
    std::vector<std::vector<std::uint32_t>> predecessors_;
    /// For each start, the next length at which it may have a cycle.
    std::set<std::pair<std::uint32_t, std::uint32_t>> agenda_;
    std::vector<std::uint32_t> distances_;
    std::vector<std::uint32_t> measured_;
    Cycle path_;
    std::vector<bool> is_on_path_;
    std::uint32_t length_ = 0;
    std::uint32_t next_length_ = 0;
    std::uint64_t work_ = 0;
    CycleList result_;
};

} // namespace

CycleList shortest_cycles(const CycleQuery& query, std::size_t most_cycles) {
    return query.successors.empty() ? CycleList() : CycleFinder(query, most_cycles).find();
}

} // namespace tinct
