#pragma once

#include "cpn/ml/runtime/value.hpp"

#include <mutex>
#include <optional>

namespace tinct {

class Machine;

/// A set of values of one type.
struct ColourSet {
    enum class Kind { Unit, Bool, Int, Real, String, Product, Union, List, Subset };

    /// A component of a product or record, an alternative of a union, or what a list or a subset
    /// is made from. An enumeration is a union of atoms, which have no colour set.
    struct Part {
        Value tag;
        const ColourSet* colour_set = nullptr;
    };

    struct Range {
        Value low;
        Value high;

        bool contains(Value value) const {
            return compare(low, value) <= 0 && compare(value, high) <= 0;
        }
    };

    /// The most values that `values` lists.
    static constexpr std::size_t max_listed = 1'000'000;

    std::string name;
    Kind kind = Kind::Unit;
    std::vector<Part> parts;
    /// Of a record, whose parts are then in the order of its fields.
    Value shape;
    /// Of a number, or of the characters of a string.
    std::optional<Range> range;
    std::optional<Range> length;
    /// A subset has a predicate, a sorted list, or neither if it is only another name.
    Value predicate;
    std::optional<std::vector<Value>> listed;
    bool timed = false;
    /// Whether some value of the type is outside the set.
    bool restricted = false;
    /// How deep declared colour sets are nested in it, and how many they are when written out.
    std::size_t depth = 1;
    std::size_t extent = 1;

    bool contains(Value value, Machine& machine) const;
    /// No less than the number of values. Infinite for strings, lists and reals.
    double size_bound() const;
    /// Whether `values` can list the set.
    bool is_small() const { return size_bound() <= static_cast<double>(max_listed); }
    /// All values of a small set, permanent and in canonical order.
    const std::vector<Value>& values(Machine& machine) const;

private:
    std::vector<Value> enumerate(Machine& machine) const;

    mutable std::mutex values_mutex_;
    mutable std::optional<std::vector<Value>> values_;
};

} // namespace tinct
