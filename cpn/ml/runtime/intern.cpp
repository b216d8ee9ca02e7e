// Hash-consing. An object is interned after its items, so two objects are equal exactly when their
// kinds and payload bytes are. The table is split into shards to keep threads apart.

#include "cpn/ml/runtime/heap.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <limits>
#include <mutex>

namespace tinct {
namespace {

using Payload = std::span<const std::byte>;

bool holds_bytes(ValueKind kind) {
    return kind == ValueKind::String || kind == ValueKind::Real;
}

Payload payload_of(Value value) {
    return holds_bytes(value.kind()) ? std::as_bytes(std::span(value.as_string()))
                                     : std::as_bytes(value.items());
}

std::uint64_t hash_of(ValueKind kind, Payload payload) {
    return XXH3_64bits_withSeed(payload.data(), payload.size(), static_cast<std::uint64_t>(kind));
}

class alignas(64) Shard {
public:
    Value find_or_add(Value::Object header, Payload payload, std::uint64_t hash) {
        const std::lock_guard lock(mutex_);
        if (2 * (count_ + 1) > slots_.size()) {
            grow();
        }
        Value& slot = slot_for(header.kind, payload, hash);
        if (!slot.is_defined()) {
            slot = heap_.permanent_copy(header, payload);
            ++count_;
        }
        return slot;
    }

private:
    Value& slot_for(ValueKind kind, Payload payload, std::uint64_t hash) {
        for (;; ++hash) {
            Value& slot = slots_[hash & (slots_.size() - 1)];
            if (!slot.is_defined() ||
                (slot.kind() == kind && std::ranges::equal(payload_of(slot), payload))) {
                return slot;
            }
        }
    }

    void grow() {
        std::vector<Value> old(std::max<std::size_t>(32, 2 * slots_.size()));
        old.swap(slots_);
        for (const Value value : old) {
            if (value.is_defined()) {
                const Payload payload = payload_of(value);
                slot_for(value.kind(), payload, hash_of(value.kind(), payload)) = value;
            }
        }
    }

    std::mutex mutex_;
    std::vector<Value> slots_;
    std::size_t count_ = 0;
    Heap heap_{std::numeric_limits<std::size_t>::max()};
};

Value find_or_add(Value::Object header, Payload payload) {
    constexpr unsigned shard_bits = 6;
    // Never destroyed: values may be held by other objects with static lifetime.
    static auto* const shards = new std::array<Shard, std::size_t{1} << shard_bits>;
    const std::uint64_t hash = hash_of(header.kind, payload);
    return (*shards)[hash >> (64 - shard_bits)].find_or_add(header, payload, hash);
}

/// `pending` is a stack of the items of the objects that are under way.
Value intern_at(Value value, std::vector<Value>& pending, unsigned depth);

Value intern_list(Value list, std::vector<Value>& pending, unsigned depth) {
    const std::size_t first = pending.size();
    for (; !list.is_permanent(); list = list.tail()) {
        const Value head = intern_at(list.head(), pending, depth + 1);
        pending.push_back(head);
    }
    for (; pending.size() > first; pending.pop_back()) {
        const std::array<Value, 2> cell{pending.back(), list};
        list = find_or_add(header_of(ValueKind::Cons, cell), std::as_bytes(std::span(cell)));
    }
    return list;
}

Value intern_at(Value value, std::vector<Value>& pending, unsigned depth) {
    if (value.is_permanent()) {
        return value;
    }
    check_value_depth(depth);
    if (holds_bytes(value.kind())) {
        return find_or_add(value.object(), payload_of(value));
    }
    if (value.kind() == ValueKind::Cons) {
        return intern_list(value, pending, depth);
    }
    const std::size_t first = pending.size();
    for (const Value item : value.items()) {
        const Value permanent = intern_at(item, pending, depth + 1);
        pending.push_back(permanent);
    }
    const Value result =
        find_or_add(value.object(), std::as_bytes(std::span(pending).subspan(first)));
    pending.resize(first);
    return result;
}

} // namespace

Value intern(Value value) {
    check_value_size(value);
    thread_local std::vector<Value> pending;
    pending.clear();
    return intern_at(value, pending, 0);
}

Value permanent_string(std::string_view text) {
    return intern(Heap().string(text));
}

Value permanent_real(double number) {
    return intern(Heap().real(number));
}

Value permanent_object(ValueKind kind, std::initializer_list<Value> items) {
    return intern(Heap().object(kind, items));
}

Value constructor_tag(std::int64_t ordinal, std::string_view name) {
    return permanent_object(ValueKind::Tuple, {Value::integer(ordinal), permanent_string(name)});
}

} // namespace tinct
