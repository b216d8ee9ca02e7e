#pragma once

#include "statespace/runtime/workers.hpp"
#include "statespace/store/record_log.hpp"

#include <atomic>

namespace tinct {

/// Records on their way into the store.
class Batch {
public:
    /// Enough to keep many cache misses in flight, and few enough to stay in the first-level cache.
    static constexpr std::size_t usual_size = 64;

    /// Where to write the next record. `commit` then adds it.
    Word* reserve(std::size_t words) {
        if (ends_.back() + words > words_.size()) {
            words_.resize(2 * (ends_.back() + words));
        }
        return words_.data() + ends_.back();
    }
    void commit(std::size_t length) { ends_.push_back(ends_.back() + length); }

    std::size_t size() const { return ends_.size() - 1; }
    std::span<const Word> operator[](std::size_t index) const {
        return {words_.data() + ends_[index], ends_[index + 1] - ends_[index]};
    }
    void clear() { ends_.resize(1); }

private:
    std::vector<Word> words_;
    std::vector<std::size_t> ends_{0};
};

/// The exact set of the markings seen so far.
///
/// Each thread appends the records that it discovers to a log of its own. One open-addressing table
/// points at them, with part of the hash beside each pointer; a slot is claimed by one
/// compare-and-swap, so nothing is locked. Cache misses decide the speed, so records come in
/// batches: all their slots are prefetched, then the records that those point at, and only then is
/// any compared. Before that, each thread looks among the records that it has met lately, which
/// is where most successors are. The table is only an index. To grow, it is dropped and rebuilt
/// from the logs.
class StateStore {
public:
    StateStore(unsigned writers, bool with_headers);

    /// Finds or adds each record, and appends where it is stored to `stored` and, if it is new, to
    /// `added`. Either may be null. Does nothing and fails when the table is too full.
    bool insert(const Batch& batch, unsigned writer, std::vector<Record>* stored,
                std::vector<Record>* added);

    // The rest is for when no thread is inserting.

    std::uint64_t size() const;
    std::uint64_t record_bytes() const;
    /// What `grow` would add to the memory in use.
    std::uint64_t growth_bytes() const { return (grown_slots() - table_.size()) * sizeof(Word); }
    /// If a limit cuts this short, the records stay but no more can be inserted.
    void grow(const Codec& codec, Workers& workers);
    /// Rewrites every record for the new codec, and updates those in the lists. `reindex` must
    /// follow. If a limit cuts it short, the lists and the codec are as before, but the headers are
    /// lost, and without headers the records are.
    void recode(const Codec& from, const Codec& to, const std::vector<std::span<Record>>& lists,
                Workers& workers);
    /// Enters every record in the empty table. It may be cut short as `grow` may.
    void reindex(const Codec& codec, Workers& workers);
    /// Leaves the store empty. The records stay where they are.
    std::vector<RecordLog> release_records();

private:
    struct Lookup {
        std::uint64_t hash;
        /// In the batch.
        std::size_t index;
    };

    /// What belongs to one thread.
    struct alignas(64) Writer {
        /// How many more records it may add.
        std::size_t allowance = 0;
        /// A direct-mapped cache of slots of the table.
        Pages recent;
        std::vector<Lookup> lookups;
        std::vector<Record> found;
    };

    bool extend_allowance(Writer& writer, std::size_t needed);
    std::span<const Lookup> consult_recent(const Batch& batch, Writer& writer) const;
    void forget_recent();
    std::size_t slot_of(std::uint64_t hash) const;
    std::size_t grown_slots() const;
    Record find_or_add(std::span<const Word> record, std::uint64_t hash, RecordLog& log,
                       bool& is_new);
    void clear_table(std::size_t slots);
    void index_chunk(const RecordLog& log, const RecordLog::Chunk& chunk, const Codec& codec);

    bool with_headers_;
    std::vector<RecordLog> logs_;
    std::vector<Writer> writers_;
    Pages table_;
    /// The records, and the allowances.
    alignas(64) std::atomic<std::uint64_t> promised_ = 0;
};

} // namespace tinct
