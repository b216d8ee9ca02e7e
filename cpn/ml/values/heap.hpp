#pragma once

#include "cpn/ml/values/value.hpp"

#include <initializer_list>
#include <memory>

namespace tinct {

/// Makes values by bumping a pointer, and frees them all at once.
///
/// An inscription makes many short-lived values and keeps few. So nothing is counted or collected:
/// what must outlive the evaluation is interned, and the heap is cleared.
class Heap {
public:
    static constexpr std::size_t default_limit = std::size_t{512} << 20U;

    explicit Heap(std::size_t limit_in_bytes = default_limit) : limit_(limit_in_bytes) {}

    Value object(ValueKind kind, std::span<const Value> items);
    Value object(ValueKind kind, std::initializer_list<Value> items) {
        return object(kind, std::span(items.begin(), items.size()));
    }
    /// An object whose items are `first`, which is its shape, tag or function, and then `rest`.
    Value object(ValueKind kind, Value first, std::span<const Value> rest);

    Value cons(Value head, Value tail) { return object(ValueKind::Cons, {head, tail}); }
    Value list(std::span<const Value> elements, Value tail = Value::nil());
    /// Unit when there are no components.
    Value tuple(std::span<const Value> components);
    Value string(std::string_view text) { return bytes(ValueKind::String, text); }
    Value real(double number);

    /// A copy of the object with the given payload, marked permanent. Only `intern` may call it.
    Value permanent_copy(Value::Object header, std::span<const std::byte> payload);

    void clear();

private:
    Value bytes(ValueKind kind, std::string_view text);
    Value::Object* allocate(Value::Object header, std::size_t payload_bytes);
    void add_block(std::size_t least_words);

    struct Block {
        std::unique_ptr<std::uint64_t[]> words;
        std::size_t size;
    };

    std::vector<Block> blocks_;
    std::size_t used_in_last_block_ = 0;
    std::size_t reserved_bytes_ = 0;
    std::size_t limit_;
};

/// For an object of these items.
Value::Object header_of(ValueKind kind, std::span<const Value> items);

/// The one permanent copy of a value, which lasts as long as the `ValueTable` in use. Thread-safe.
Value intern(Value value);

Value permanent_string(std::string_view text);
Value permanent_real(double number);
Value permanent_object(ValueKind kind, std::initializer_list<Value> items);
/// The tag of a constructor. Constructors of one type are ordered by ordinal.
Value constructor_tag(std::int64_t ordinal, std::string_view name);

} // namespace tinct
