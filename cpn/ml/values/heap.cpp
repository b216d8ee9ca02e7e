#include "cpn/ml/values/heap.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace tinct {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint64_t);
constexpr std::size_t first_block_words = 512;
constexpr std::size_t largest_block_words = std::size_t{1} << 16U;

Value::Object make_header(ValueKind kind, std::size_t parts, std::size_t size) {
    constexpr std::uint32_t field_mask = (1U << 23U) - 1;
    const auto counted =
        static_cast<std::uint32_t>(std::min<std::size_t>(parts, Value::max_parts + 1));
    return {kind, false, counted & field_mask, static_cast<std::uint32_t>(size)};
}

std::size_t parts_of(std::span<const Value> items) {
    std::size_t parts = 0;
    for (const Value item : items) {
        parts += item.parts();
    }
    return parts;
}

Value* items_of(Value::Object* object) {
    return reinterpret_cast<Value*>(object + 1);
}

} // namespace

Value::Object header_of(ValueKind kind, std::span<const Value> items) {
    const bool is_labelled = kind == ValueKind::Record || kind == ValueKind::Constructed;
    return make_header(kind, 1 + parts_of(items.subspan(is_labelled ? 1 : 0)), items.size());
}

Value::Object* Heap::allocate(Value::Object header, std::size_t payload_bytes) {
    const std::size_t words = 1 + (payload_bytes + word_bytes - 1) / word_bytes;
    if (blocks_.empty() || used_in_last_block_ + words > blocks_.back().size) {
        add_block(words);
    }
    std::uint64_t* place = blocks_.back().words.get() + used_in_last_block_;
    used_in_last_block_ += words;
    return new (place) Value::Object(header);
}

void Heap::add_block(std::size_t least_words) {
    const std::size_t doubled = blocks_.empty() ? first_block_words : 2 * blocks_.back().size;
    const std::size_t words = std::max(least_words, std::min(doubled, largest_block_words));
    if (reserved_bytes_ + words * word_bytes > limit_) {
        throw LimitExceeded("the evaluation needs more than " + std::to_string(limit_ >> 20U) +
                            " MiB; is there a runaway recursion?");
    }
    blocks_.push_back({std::make_unique_for_overwrite<std::uint64_t[]>(words), words});
    reserved_bytes_ += words * word_bytes;
    used_in_last_block_ = 0;
}

void Heap::clear() {
    // Keep the latest block, which is usually large enough for the next evaluation.
    if (blocks_.size() > 1) {
        blocks_.erase(blocks_.begin(), blocks_.end() - 1);
        reserved_bytes_ = blocks_.back().size * word_bytes;
    }
    used_in_last_block_ = 0;
}

Value Heap::object(ValueKind kind, std::span<const Value> items) {
    Value::Object* object = allocate(header_of(kind, items), items.size_bytes());
    std::uninitialized_copy(items.begin(), items.end(), items_of(object));
    return Value(object);
}

Value Heap::object(ValueKind kind, Value first, std::span<const Value> rest) {
    Value::Object* object = allocate(make_header(kind, 1 + parts_of(rest), rest.size() + 1),
                                     rest.size_bytes() + sizeof first);
    std::construct_at(items_of(object), first);
    std::uninitialized_copy(rest.begin(), rest.end(), items_of(object) + 1);
    return Value(object);
}

Value Heap::list(std::span<const Value> elements, Value tail) {
    for (std::size_t index = elements.size(); index-- > 0;) {
        tail = cons(elements[index], tail);
    }
    return tail;
}

Value Heap::tuple(std::span<const Value> components) {
    return components.empty() ? Value::unit() : object(ValueKind::Tuple, components);
}

Value Heap::real(double number) {
    // Equal numbers must have equal bytes, so there is one zero and one not-a-number.
    const double canonical =
        std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number + 0.0;
    return bytes(ValueKind::Real, {reinterpret_cast<const char*>(&canonical), sizeof canonical});
}

Value Heap::bytes(ValueKind kind, std::string_view text) {
    constexpr std::size_t bytes_of_a_part = 8;
    Value::Object* object =
        allocate(make_header(kind, 1 + text.size() / bytes_of_a_part, text.size()), text.size());
    std::copy(text.begin(), text.end(), reinterpret_cast<char*>(object + 1));
    return Value(object);
}

Value Heap::permanent_copy(Value::Object header, std::span<const std::byte> payload) {
    Value::Object* object = allocate(header, payload.size());
    object->permanent = true;
    std::copy(payload.begin(), payload.end(), reinterpret_cast<std::byte*>(object + 1));
    return Value(object);
}

} // namespace tinct
