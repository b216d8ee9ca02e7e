#include "statespace/store/state_store.hpp"

#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <array>

namespace tinct {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr std::size_t first_slots = std::size_t{1} << 12U;
/// A small table grows fast, which saves time. A large one grows slowly, which saves memory.
constexpr std::size_t small_table_slots = std::size_t{1} << 20U;
constexpr std::size_t large_table_slots = std::size_t{1} << 21U;

// A slot holds the low bits of the hash above a pointer, whose three low bits are always zero.
constexpr unsigned pointer_bits = 45;

Word slot_value(Record record, std::uint64_t hash) {
    return (hash << pointer_bits) | (std::bit_cast<std::uintptr_t>(record) >> 3U);
}

Record record_in(Word slot) {
    return std::bit_cast<Record>((slot & ((Word{1} << pointer_bits) - 1)) << 3U);
}

bool may_hold(Word slot, std::uint64_t hash) {
    return (slot ^ (hash << pointer_bits)) >> pointer_bits == 0;
}

constexpr std::size_t recent_slots = std::size_t{1} << 16U;

std::size_t recent_index(std::uint64_t hash) {
    return (hash >> (64 - pointer_bits)) % recent_slots;
}

std::uint64_t fold(std::uint64_t value, std::uint64_t factor) {
    const Wide product = Wide{value} * factor;
    return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
}

std::uint64_t hash_of(std::span<const Word> record) {
    std::uint64_t hash = 0x2545F4914F6CDD1D;
    for (const Word word : record) {
        hash = fold(hash ^ word, 0x9E3779B97F4A7C15);
    }
    return fold(hash, 0xD6E8FEB86659FD93);
}

/// Stops at the first difference, so it never reads past the stored record.
bool same(std::span<const Word> record, Record stored) {
    for (std::size_t index = 0; index < record.size(); ++index) {
        if (record[index] != stored[index]) {
            return false;
        }
    }
    return true;
}

struct LoggedChunk {
    const RecordLog* log;
    const RecordLog::Chunk* chunk;
};

std::vector<LoggedChunk> chunks_of(const std::vector<RecordLog>& logs) {
    std::vector<LoggedChunk> chunks;
    for (const RecordLog& log : logs) {
        for (const RecordLog::Chunk& chunk : log.chunks()) {
            chunks.push_back({&log, &chunk});
        }
    }
    return chunks;
}

std::vector<RecordLog> empty_logs(std::size_t count, bool with_headers) {
    std::vector<RecordLog> logs;
    logs.reserve(count);
    while (logs.size() < count) {
        logs.emplace_back(with_headers);
    }
    return logs;
}

} // namespace

StateStore::StateStore(unsigned writers, bool with_headers)
    : with_headers_(with_headers), logs_(empty_logs(writers, with_headers)), writers_(writers),
      table_(first_slots) {
    forget_recent();
}

void StateStore::forget_recent() {
    for (Writer& writer : writers_) {
        writer.recent = Pages(recent_slots);
    }
}

std::size_t StateStore::slot_of(std::uint64_t hash) const {
    return static_cast<std::size_t>((Wide{hash} * table_.size()) >> 64U);
}

bool StateStore::insert(const Batch& batch, unsigned writer, std::vector<Record>* stored,
                        std::vector<Record>* added) {
    Writer& own = writers_[writer];
    if (own.allowance < batch.size() && !extend_allowance(own, batch.size())) {
        return false;
    }
    if (own.lookups.size() < batch.size()) {
        own.lookups.resize(2 * batch.size());
        own.found.resize(2 * batch.size());
    }
    const std::span<const Lookup> lookups = consult_recent(batch, own);
    for (const Lookup& lookup : lookups) {
        const Word slot =
            std::atomic_ref(table_.data()[slot_of(lookup.hash)]).load(std::memory_order_relaxed);
        __builtin_prefetch(may_hold(slot, lookup.hash) ? record_in(slot) : table_.data());
    }
    for (const auto& [hash, index] : lookups) {
        bool is_new = false;
        const Record record = find_or_add(batch[index], hash, logs_[writer], is_new);
        own.found[index] = record;
        own.recent.data()[recent_index(hash)] = slot_value(record, hash);
        own.allowance -= is_new ? 1 : 0;
        if (is_new && added != nullptr) {
            added->push_back(record);
        }
    }
    if (stored != nullptr) {
        stored->insert(stored->end(), own.found.data(), own.found.data() + batch.size());
    }
    return true;
}

/// Threads take room in the table in bulk, so that they seldom touch the shared count.
bool StateStore::extend_allowance(Writer& writer, std::size_t needed) {
    const std::size_t wanted = needed + table_.size() / 64 / writers_.size();
    if (promised_.fetch_add(wanted, std::memory_order_relaxed) + wanted > table_.size() / 4 * 3) {
        promised_.fetch_sub(wanted, std::memory_order_relaxed);
        return false;
    }
    writer.allowance += wanted;
    return true;
}

/// Finds the records that the thread has met lately. Returns the others, with their slots on the
/// way from memory.
std::span<const StateStore::Lookup> StateStore::consult_recent(const Batch& batch,
                                                               Writer& writer) const {
    Lookup* const lookups = writer.lookups.data();
    const Word* const recent = writer.recent.data();
    const std::size_t count = batch.size();
    for (std::size_t index = 0; index < count; ++index) {
        lookups[index] = {hash_of(batch[index]), index};
        __builtin_prefetch(recent + recent_index(lookups[index].hash));
    }
    std::size_t missed = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const Lookup lookup = lookups[index];
        const Word slot = recent[recent_index(lookup.hash)];
        if (may_hold(slot, lookup.hash) && slot != 0 && same(batch[index], record_in(slot))) {
            writer.found[index] = record_in(slot);
        } else {
            __builtin_prefetch(table_.data() + slot_of(lookup.hash));
            __builtin_prefetch(table_.data() + slot_of(lookup.hash) + 4);
            lookups[missed++] = lookup;
        }
    }
    return {lookups, missed};
}

std::uint64_t StateStore::size() const {
    std::uint64_t size = promised_;
    for (const Writer& writer : writers_) {
        size -= writer.allowance;
    }
    return size;
}

inline Record StateStore::find_or_add(std::span<const Word> record, std::uint64_t hash,
                                      RecordLog& log, bool& is_new) {
    for (std::size_t position = slot_of(hash);;
         position = position + 1 < table_.size() ? position + 1 : 0) {
        const std::atomic_ref slot(table_.data()[position]);
        Word value = slot.load(std::memory_order_acquire);
        if (value == 0) {
            const Record draft = log.draft(record);
            if (slot.compare_exchange_strong(value, slot_value(draft, hash),
                                             std::memory_order_acq_rel)) {
                log.keep(record.size());
                is_new = true;
                return draft;
            }
            std::fill_n(const_cast<Word*>(draft), record.size(), 0); // A header may come here.
        }
        if (may_hold(value, hash) && same(record, record_in(value))) {
            return record_in(value);
        }
    }
}

std::uint64_t StateStore::record_bytes() const {
    std::uint64_t words = 0;
    for (const LoggedChunk& entry : chunks_of(logs_)) {
        words += entry.chunk->used;
    }
    return words * sizeof(Word);
}

std::size_t StateStore::grown_slots() const {
    const std::size_t slots = table_.size();
    if (slots < small_table_slots) {
        return 4 * slots;
    }
    return slots < large_table_slots ? 2 * slots : slots / 2 * 3;
}

void StateStore::grow(const Codec& codec, Workers& workers) {
    clear_table(grown_slots());
    reindex(codec, workers);
}

void StateStore::clear_table(std::size_t slots) {
    table_ = Pages();
    table_ = Pages(slots);
}

void StateStore::reindex(const Codec& codec, Workers& workers) {
    const std::vector<LoggedChunk> chunks = chunks_of(logs_);
    workers.for_each(chunks.size(), [&](std::size_t index, unsigned /*worker*/) {
        checkpoint();
        index_chunk(*chunks[index].log, *chunks[index].chunk, codec);
    });
}

/// The records are known to differ, so each takes the first free slot.
void StateStore::index_chunk(const RecordLog& log, const RecordLog::Chunk& chunk,
                             const Codec& codec) {
    std::array<std::pair<Record, std::uint64_t>, Batch::usual_size> pending;
    std::size_t count = 0;
    const auto flush = [&] {
        for (const auto& [record, hash] : std::span(pending).first(std::exchange(count, 0))) {
            for (std::size_t position = slot_of(hash);;
                 position = position + 1 < table_.size() ? position + 1 : 0) {
                const std::atomic_ref slot(table_.data()[position]);
                Word free = 0;
                if (slot.load(std::memory_order_relaxed) == 0 &&
                    slot.compare_exchange_strong(free, slot_value(record, hash),
                                                 std::memory_order_relaxed)) {
                    break;
                }
            }
        }
    };
    log.visit(chunk, codec, [&](std::span<const Word> record) {
        const std::uint64_t hash = hash_of(record);
        __builtin_prefetch(table_.data() + slot_of(hash), 1);
        pending[count++] = {record.data(), hash};
        if (count == pending.size()) {
            flush();
        }
    });
    flush();
}

// As in a copying collector, the address of each copy is left with the old record: in its header if
// it has one, and otherwise in its place.
void StateStore::recode(const Codec& from, const Codec& to,
                        const std::vector<std::span<Record>>& lists, Workers& workers) {
    const std::ptrdiff_t forwarding = with_headers_ ? -1 : 0;
    clear_table(table_.size());
    forget_recent();
    std::vector<RecordLog> copies = empty_logs(logs_.size(), with_headers_);
    std::vector<Recoder> recoders(logs_.size(), Recoder(from, to));
    const std::vector<LoggedChunk> chunks = chunks_of(logs_);
    workers.for_each(chunks.size(), [&](std::size_t index, unsigned worker) {
        Recoder& recoder = recoders[worker];
        chunks[index].log->visit(*chunks[index].chunk, from, [&](std::span<Word> record) {
            checkpoint();
            const std::span<const Word> recoded = recoder.recode(record.data());
            const Record copy = copies[worker].draft(recoded);
            copies[worker].keep(recoded.size());
            if (with_headers_) {
                header_of(copy) = header_of(record.data());
            }
            record.data()[forwarding] = std::bit_cast<Word>(copy);
        });
    });
    for (const std::span<Record> list : lists) {
        for (Record& record : list) {
            record = std::bit_cast<Record>(record[forwarding]);
        }
    }
    logs_ = std::move(copies);
}

std::vector<RecordLog> StateStore::release_records() {
    table_ = Pages();
    return std::move(logs_);
}

} // namespace tinct
