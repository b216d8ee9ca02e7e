#include "statespace/search/explore.hpp"
#include "statespace/search/packed_search.hpp"

namespace tinct {
namespace {

class Counter {
public:
    Counter(const PreparedNet& net, const SearchOptions& options, Context& context)
        : net_(net), search_(net, options, context, nullptr),
          max_states_(options.max_states.value_or(UINT64_MAX)) {}

    /// Stops early at a run-time error, which `failure` then holds.
    StateCount run() {
        while (!search_.queue.empty() && expand_level()) {
            whole_levels_ = running_;
            search_.advance_level();
        }
        // The order within a level depends on timing, so a part of one must not show in a result
        // that is meant to be repeatable.
        StateCount result = running_.limit == Limit::States ? whole_levels_ : running_;
        result.limit = running_.limit;
        result.states = std::min(search_.stored_states(), max_states_);
        if (result.limit != Limit::None) {
            result.growth = growth_at(result.limit);
        }
        return result;
    }

    std::exception_ptr failure;

private:
    /// Only the whole level is repeatable, but after a clock or a key nothing is.
    std::vector<Growth> growth_at(Limit limit) const {
        if (limit == Limit::States) {
            const auto list = [&](std::size_t index, Holdings& holdings) {
                holdings = search_.holdings_of(search_.queue[index]);
            };
            return fastest_growing(net_, search_.queue.size(), list, colours_);
        }
        const std::vector<Holdings> sample = search_.sample_of_queue();
        const auto list = [&](std::size_t index, Holdings& holdings) {
            holdings = sample[index];
        };
        return fastest_growing(net_, sample.size(), list, colours_);
    }

    bool expand_level() {
        colours_ = search_.colours().counts();
        for (std::size_t first = 0; first < search_.queue.size(); first += search_.slice_size) {
            for (const Block& block : search_.expand_slice(first)) {
                if (block.status != Block::Status::Done) {
                    failure = block.failure;
                    running_.limit = search_.watchdog().reached();
                    return false;
                }
                running_.arcs += block.arcs;
                running_.dead_markings += block.dead_markings;
            }
            search_.report(search_.stored_states(), running_.arcs);
            if (search_.stored_states() > max_states_) {
                running_.limit = Limit::States;
                return false;
            }
        }
        return true;
    }

    const PreparedNet& net_;
    PackedSearch search_;
    std::uint64_t max_states_;
    StateCount running_;
    StateCount whole_levels_;
    /// How many colours each place had met when the current level began.
    std::vector<std::size_t> colours_;
};

} // namespace

StateCount count_states(const NetPointer& net, const SearchOptions& options, Context& context) {
    std::exception_ptr failure;
    {
        Counter counter(*net, options, context);
        StateCount count = counter.run();
        if (!counter.failure) {
            return count;
        }
        failure = counter.failure;
    }
    // A trace needs the graph, so search again with it. If that meets a limit first, the error
    // goes without a trace.
    explore(net, options, context);
    std::rethrow_exception(failure);
}

} // namespace tinct
