#include "testgen/criteria/graph_keys.hpp"

#include "statespace/graph/traces.hpp"

namespace tinct {
namespace {

/// Threads work on blocks of indices. The keys of a round of blocks wait to be numbered in order.
constexpr std::size_t indices_per_block = 2048;
constexpr std::size_t blocks_per_round = 64;

class StateInGraph final : public Criterion::State {
public:
    StateInGraph(const StateGraph& graph, StateId state) : graph_(graph), state_(state) {}
    bool is_dead() const override { return graph_.is_dead(state_); }
    Marking marking() const override { return graph_.marking(state_); }

private:
    const StateGraph& graph_;
    StateId state_;
};

struct KeyBlock {
    Criterion::Keys keys;
    /// For each key, whose it is.
    std::vector<std::uint32_t> indices;
};

StateId first_source_of(const StateGraph& graph, EventId event) {
    ArcId arc = 0;
    while (graph.event_id(arc) != event) {
        ++arc;
    }
    return graph.source(arc);
}

} // namespace

GraphKeys::GraphKeys(const StateGraph& graph, const Criterion& criterion, Context& context)
    : graph_(graph) {
    std::vector<bool> reads_markings;
    for (const Event& event : graph.events()) {
        reads_markings.push_back(criterion.reads_markings(event.transition));
    }
    if (criterion.scope() == Criterion::Scope::State) {
        ask_for_states(criterion, context);
    } else if (std::count(reads_markings.begin(), reads_markings.end(), true) == 0) {
        ask_for_events(criterion, context);
    } else {
        ask_for_arcs(criterion, reads_markings, context);
    }
}

void GraphKeys::ask_for_states(const Criterion& criterion, Context& context) {
    const auto find = [&](StateId state, Evaluator& evaluator, Criterion::Keys& keys) {
        criterion.keys_of_state(StateInGraph(graph_, state), evaluator, keys);
    };
    ask_for_each(graph_.state_count(), find, std::identity(), context);
}

void GraphKeys::ask_for_events(const Criterion& criterion, Context& context) {
    is_by_event_ = true;
    const auto find = [&](EventId event, Evaluator& evaluator, Criterion::Keys& keys) {
        criterion.keys_of_step({graph_.events()[event], {}, {}}, evaluator, keys);
    };
    const auto state_of = [&](EventId event) {
        return first_source_of(graph_, event);
    };
    ask_for_each(graph_.events().size(), find, state_of, context);
}

/// `reads_markings` is by event.
void GraphKeys::ask_for_arcs(const Criterion& criterion, const std::vector<bool>& reads_markings,
                             Context& context) {
    const auto find = [&](ArcId arc, Evaluator& evaluator, Criterion::Keys& keys) {
        const bool is_read = reads_markings[graph_.event_id(arc)];
        const Marking before = is_read ? graph_.marking(graph_.source(arc)) : Marking();
        const Marking after = is_read ? graph_.marking(graph_.target(arc)) : Marking();
        criterion.keys_of_step({graph_.event(arc), before, after}, evaluator, keys);
    };
    const auto state_of = [&](ArcId arc) {
        return graph_.source(arc);
    };
    ask_for_each(graph_.arc_count(), find, state_of, context);
}

void GraphKeys::ask_for_each(std::size_t count, const KeyFinder& find, const StateOfIndex& state_of,
                             Context& context) {
    const auto block_from = [&](std::size_t first) {
        checkpoint();
        KeyBlock block;
        Evaluator evaluator(graph_.net());
        for (const std::uint32_t index :
             IdRange(first, std::min(count, first + indices_per_block))) {
            try {
                find(index, evaluator, block.keys);
            } catch (const InputError& error) {
                throw with_trace(error, graph_, state_of(index));
            }
            block.indices.resize(block.keys.size(), index);
        }
        return block;
    };
    lists_ = IdLists(count);
    for (std::size_t first = 0; first < count; first += blocks_per_round * indices_per_block) {
        const std::size_t blocks_left = (count - first - 1) / indices_per_block + 1;
        std::vector<KeyBlock> blocks(std::min(blocks_per_round, blocks_left));
        context.workers().for_each(blocks.size(), [&](std::size_t block, unsigned /*worker*/) {
            blocks[block] = block_from(first + block * indices_per_block);
        });
        for (const auto& [keys, indices] : blocks) {
            for (std::size_t position = 0; position < keys.size(); ++position) {
                lists_.add(indices[position], id_of(keys[position]));
            }
        }
    }
}

KeyId GraphKeys::id_of(const Criterion::Key& key) {
    const auto [entry, is_new] = ids_.try_emplace(key, static_cast<KeyId>(distinct_.size()));
    if (is_new) {
        distinct_.push_back(key);
    }
    return entry->second;
}

} // namespace tinct
