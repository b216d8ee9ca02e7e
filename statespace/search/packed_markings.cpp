#include "statespace/search/packed_markings.hpp"

#include <set>

namespace tinct {

PackedMarkings::PackedMarkings(std::unique_ptr<ColourTable> colours, std::unique_ptr<Codec> codec,
                               std::vector<RecordLog> logs, GrowingArray<Record> states)
    : colours_(std::move(colours)), codec_(std::move(codec)), states_(std::move(states)) {
    for (RecordLog& log : logs) {
        for (RecordLog::Chunk& chunk : log.release_chunks()) {
            const Word* address = chunk.pages.data();
            chunks_.emplace(address, std::move(chunk.pages));
        }
    }
}

Marking PackedMarkings::at(StateId state) const {
    Holdings holdings;
    list(state, holdings);
    return colours_->marking_of(holdings);
}

void PackedMarkings::list(StateId state, Holdings& holdings) const {
    checkpoint();
    thread_local PackedMarking packed;
    codec_->decode(states_[state], packed);
    codec_->layout().unpack(packed, holdings);
}

// Records lie roughly in the order of their states, so whole chunks become free.
void PackedMarkings::keep_first(std::size_t states) {
    states_.truncate(states);
    std::set<const Word*> in_use;
    for (const Record record : states_) {
        in_use.insert(std::prev(chunks_.upper_bound(record))->first);
    }
    std::erase_if(chunks_, [&](const auto& chunk) { return !in_use.contains(chunk.first); });
}

} // namespace tinct
