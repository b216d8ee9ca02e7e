#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tinct {

enum class ValueKind : std::uint8_t {
    Undefined,
    Unit,
    Bool,
    Nil,
    Char,
    Int,
    Real,
    String,
    Tuple,
    /// Items: the sorted labels as a tuple of strings, then the fields in that order.
    Record,
    /// Items: head and tail.
    Cons,
    /// Items: the tag (ordinal, name), then the argument if there is one.
    Constructed,
    /// Items: the function's number, then what it captured.
    Closure,
    /// Items: a colour and its time stamp.
    Timed,
    /// Items: the number of a cell of the machine.
    Reference,
};

/// A CPN ML value in one word: a small value itself, or a pointer to an immutable object.
///
/// Objects are made in a `Heap` and die with it. `intern` gives the one permanent copy of a value,
/// so permanent values are equal exactly when their words are. Tokens and bindings are permanent.
class Value {
public:
    /// The head of an object. Its items or bytes follow it directly.
    struct Object {
        ValueKind kind;
        bool permanent : 1;
        /// The objects in it when shared ones are written out, up to just above `max_parts`.
        std::uint32_t parts : 23;
        /// Bytes for a string or a real, otherwise items.
        std::uint32_t size;
    };

    /// By sharing its parts, a value that is quick to make can take for ever to walk.
    static constexpr std::uint32_t max_parts = 8'000'000;
    static constexpr std::int64_t max_int = (std::int64_t{1} << 62) - 1;
    static constexpr std::int64_t min_int = -max_int - 1;

    constexpr Value() = default;
    explicit Value(const Object* object) : bits_(std::bit_cast<std::uint64_t>(object)) {}

    static constexpr Value unit() { return small(ValueKind::Unit, 0); }
    static constexpr Value nil() { return small(ValueKind::Nil, 0); }
    static constexpr Value boolean(bool truth) { return small(ValueKind::Bool, truth ? 1 : 0); }
    static constexpr Value character(unsigned char code) { return small(ValueKind::Char, code); }
    static constexpr Value integer(std::int64_t number) {
        Value value;
        value.bits_ = (static_cast<std::uint64_t>(number) << 1U) | 1U;
        return value;
    }

    bool is_defined() const { return bits_ != 0; }
    bool is_int() const { return (bits_ & 1U) != 0; }
    bool is_object() const { return (bits_ & 3U) == 0 && bits_ != 0; }
    bool is_nil() const { return *this == nil(); }
    bool is_permanent() const { return !is_object() || object().permanent; }
    std::uint32_t parts() const { return is_object() ? object().parts : 0; }

    ValueKind kind() const {
        if (is_int()) {
            return ValueKind::Int;
        }
        return is_object() ? object().kind : static_cast<ValueKind>((bits_ & 0xFFU) >> 2U);
    }

    std::int64_t as_int() const { return static_cast<std::int64_t>(bits_) >> 1; }
    bool as_bool() const { return *this == boolean(true); }
    unsigned char as_char() const { return static_cast<unsigned char>(bits_ >> 8U); }
    /// The number in an int or a real.
    double as_real() const;
    std::string_view as_string() const {
        return {reinterpret_cast<const char*>(&object() + 1), object().size};
    }

    const Object& object() const { return *std::bit_cast<const Object*>(bits_); }
    std::span<const Value> items() const {
        return {reinterpret_cast<const Value*>(&object() + 1), object().size};
    }
    Value operator[](std::size_t index) const { return items()[index]; }
    Value head() const { return items()[0]; }
    Value tail() const { return items()[1]; }

    /// Identity. See `equal` for values that may not be permanent.
    friend constexpr bool operator==(Value, Value) = default;
    std::uint64_t bits() const { return bits_; }

private:
    static constexpr Value small(ValueKind kind, std::uint64_t payload) {
        Value value;
        value.bits_ = (payload << 8U) | (static_cast<std::uint64_t>(kind) << 2U) | 2U;
        return value;
    }

    std::uint64_t bits_ = 0;
};

/// Lets a range-for walk an ML list.
class ListElements {
public:
    struct Iterator {
        Value rest;
        Value operator*() const { return rest.head(); }
        void operator++() { rest = rest.tail(); }
        bool operator==(const Iterator&) const = default;
    };

    explicit ListElements(Value list) : list_(list) {}
    Iterator begin() const { return {list_}; }
    static Iterator end() { return {Value::nil()}; }

private:
    Value list_;
};

std::vector<Value> list_to_vector(Value list);

/// An evaluation ran into one of the limits that keep a runaway from taking the process down.
class LimitExceeded : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// These guard the functions that recurse over a value.
void check_value_depth(unsigned depth);
void check_value_size(Value value);

/// The canonical order of values of one type. It never depends on addresses.
int compare(Value left, Value right);

/// Whether the two are equal exactly if their words are.
inline bool words_tell_equality(Value left, Value right) {
    return left == right || (left.is_permanent() && right.is_permanent());
}

inline bool equal(Value left, Value right) {
    return words_tell_equality(left, right) ? left == right : compare(left, right) == 0;
}

struct ValueLess {
    bool operator()(Value left, Value right) const { return compare(left, right) < 0; }
};

/// A record's field by its label (a permanent string), or a tuple's by its position from 1.
Value select_field(Value record, Value label);

/// The value as CPN ML text that evaluates to it.
std::string to_string(Value value);

} // namespace tinct

template <>
struct std::hash<tinct::Value> {
    std::size_t operator()(tinct::Value value) const {
        const std::uint64_t mixed = value.bits() * 0x9E3779B97F4A7C15ULL;
        return mixed ^ (mixed >> 32U);
    }
};
