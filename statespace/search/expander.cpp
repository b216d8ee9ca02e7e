#include "statespace/search/expander.hpp"

namespace tinct {

void Block::reset() {
    status = Status::Pending;
    expanded = arcs = dead_markings = 0;
    failure = nullptr;
    degrees.clear();
    events.clear();
    targets.clear();
}

Expander::Expander(const SearchContext& context, const Codec& codec, unsigned worker)
    : context_(context), codec_(&codec), worker_(worker),
      memo_(context.net, context.colours, codec.layout()) {}

void Expander::adopt(const Codec& codec) {
    codec_ = &codec;
    memo_.adopt(codec.layout());
}

void Expander::expand(std::span<const Record> states, Block& block) {
    constexpr std::size_t prefetch_distance = 4;
    block.reset();
    batch_.clear();
    bool all_fit = true;
    try {
        for (; block.expanded < states.size(); ++block.expanded) {
            if (context_.watchdog.reached() != Limit::None) {
                return;
            }
            __builtin_prefetch(
                states[std::min(block.expanded + prefetch_distance, states.size() - 1)]);
            // Go on after a misfit, so that one new layout serves as many as possible.
            all_fit = expand_state(states[block.expanded], block) && all_fit;
            if (batch_.size() >= Batch::usual_size && !flush(block)) {
                return;
            }
        }
    } catch (const InputError&) {
        block.failure = std::current_exception();
    }
    if (flush(block) && all_fit) {
        block.status = block.failure ? Block::Status::Failed : Block::Status::Done;
    }
}

inline bool Expander::expand_state(Record state, Block& block) {
    codec_->decode(state, marking_);
    const std::span<const EventMemo::NodeId> enabled = memo_.enabled(marking_);
    bool all_fit = true;
    for (const EventMemo::NodeId node : enabled) {
        if (!fire(node, block)) {
            note_misfits(node);
            all_fit = false;
        }
    }
    block.arcs += enabled.size();
    block.dead_markings += enabled.empty() ? 1 : 0;
    if (context_.events != nullptr) {
        block.degrees.push_back(static_cast<std::uint32_t>(enabled.size()));
    }
    return all_fit;
}

inline bool Expander::fire(EventMemo::NodeId node, Block& block) {
    EventMemo::Firing& firing = memo_.firing(node);
    if (firing.status != EventMemo::Firing::Status::Ready) {
        return false;
    }
    const WordEvents& operations = memo_.operations();
    const bool changes_sparse = !firing.effect.sparse.empty();
    if (changes_sparse && !operations.apply_sparse(firing.effect, marking_.sparse, next_sparse_)) {
        return false;
    }
    const bool fits = operations.apply(firing.effect, marking_.words.data());
    if (fits) {
        const Holdings& sparse = changes_sparse ? next_sparse_ : marking_.sparse;
        Word* record = batch_.reserve(codec_->room_for(sparse));
        batch_.commit(codec_->encode(marking_.words, sparse, record));
    }
    operations.undo(firing.effect, marking_.words.data());
    if (context_.events != nullptr) {
        if (firing.event_number == EventMemo::Firing().event_number) {
            firing.event_number = context_.events->number_of(memo_.event(node));
        }
        block.events.push_back(firing.event_number);
    }
    return fits;
}

void Expander::note_misfits(EventMemo::NodeId node) {
    const auto count_in = [](const Holdings& holdings, const Holding& wanted) -> std::uint64_t {
        const auto found = std::ranges::lower_bound(holdings, wanted.key(), {}, &Holding::key);
        return found != holdings.end() && found->key() == wanted.key() ? found->count : 0;
    };
    const Holdings held = codec_->layout().unpack(marking_);
    for (Holding holding : memo_.given(node)) {
        const std::uint64_t count =
            count_in(held, holding) - count_in(memo_.taken(node), holding) + holding.count;
        if (count > max_count) {
            throw InputError(context_.net.places[holding.place].name.span, "too many tokens");
        }
        holding.count = static_cast<Count>(count);
        if (!codec_->layout().fits(holding)) {
            misfits.push_back(holding);
        }
    }
}

bool Expander::flush(Block& block) {
    const bool keeps_graph = context_.events != nullptr;
    const bool stored =
        context_.store.insert(batch_, worker_, keeps_graph ? &block.targets : nullptr,
                              keeps_graph ? nullptr : &discovered);
    found_store_full = found_store_full || !stored;
    batch_.clear();
    return stored;
}

} // namespace tinct
