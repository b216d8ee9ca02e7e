// Lists, and multisets, which are lists in any order as they are in CPN Tools.

#include "cpn/ml/runtime/machine.hpp"
#include "cpn/ml/runtime/primitive.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Arguments = PrimitiveArguments;

std::size_t length_of(Value list) {
    std::size_t length = 0;
    for (; !list.is_nil(); list = list.tail()) {
        ++length;
    }
    return length;
}

Value cons(Machine& machine, Arguments pair) {
    return machine.heap().cons(pair[0], pair[1]);
}

Value append(Machine& machine, Arguments pair) {
    return pair[1].is_nil() ? pair[0] : machine.heap().list(list_to_vector(pair[0]), pair[1]);
}

template <std::size_t Item>
Value part_of_cell(Machine& machine, Arguments list) {
    if (list[0].is_nil()) {
        machine.raise("Empty", Item == 0 ? "'hd' of an empty list" : "'tl' of an empty list");
    }
    return list[0][Item];
}

Value is_null(Machine& /*machine*/, Arguments list) {
    return Value::boolean(list[0].is_nil());
}

Value length(Machine& machine, Arguments list) {
    const std::size_t elements = length_of(list[0]);
    machine.charge(elements);
    return size_value(elements);
}

Value reverse(Machine& machine, Arguments list) {
    Value reversed = Value::nil();
    for (const Value element : ListElements(list[0])) {
        reversed = machine.heap().cons(element, reversed);
    }
    return reversed;
}

[[noreturn]] void refuse_index(Machine& machine, Arguments list_and_index) {
    machine.raise("Subscript",
                  fmt::format("index {} is outside a list of length {}",
                              to_string(list_and_index[1]), length_of(list_and_index[0])));
}

Value drop(Machine& machine, Arguments list_and_count) {
    Value rest = list_and_count[0];
    std::int64_t count = list_and_count[1].as_int();
    for (; count > 0 && !rest.is_nil(); --count) {
        rest = rest.tail();
    }
    machine.charge(static_cast<std::size_t>(list_and_count[1].as_int() - count));
    if (count != 0) {
        refuse_index(machine, list_and_count);
    }
    return rest;
}

Value take(Machine& machine, Arguments list_and_count) {
    const Value stop = drop(machine, list_and_count);
    std::vector<Value> taken;
    for (Value rest = list_and_count[0]; rest != stop; rest = rest.tail()) {
        taken.push_back(rest.head());
    }
    return machine.heap().list(taken);
}

Value nth(Machine& machine, Arguments list_and_index) {
    const Value rest = drop(machine, list_and_index);
    if (rest.is_nil()) {
        refuse_index(machine, list_and_index);
    }
    return rest.head();
}

Value repeat(Machine& machine, Arguments count_and_colour) {
    Value multiset = Value::nil();
    for (std::int64_t count = count_and_colour[0].as_int(); count > 0; --count) {
        multiset = machine.heap().cons(count_and_colour[1], multiset);
    }
    return multiset;
}

std::vector<Value> sorted(Machine& machine, Value multiset) {
    machine.charge(std::size_t{multiset.parts()} * std::bit_width(multiset.parts()));
    std::vector<Value> elements = list_to_vector(multiset);
    std::sort(elements.begin(), elements.end(), ValueLess());
    return elements;
}

Value includes(Machine& machine, Arguments pair) {
    return Value::boolean(
        std::ranges::includes(sorted(machine, pair[0]), sorted(machine, pair[1]), ValueLess()));
}

/// Keeps the order of what remains, because a multiset may be used as a list.
Value subtract(Machine& machine, Arguments pair) {
    std::vector<Value> removed = sorted(machine, pair[1]);
    std::vector<Value> kept;
    for (const Value element : ListElements(pair[0])) {
        const auto above = std::upper_bound(removed.begin(), removed.end(), element, ValueLess());
        if (above != removed.begin() && equal(*(above - 1), element)) {
            removed.erase(above - 1);
        } else {
            kept.push_back(element);
        }
    }
    if (!removed.empty()) {
        machine.raise("Subtract", fmt::format("'--' takes away {}, which is not there",
                                              excerpt(removed.front())));
    }
    return machine.heap().list(kept);
}

} // namespace

std::vector<Primitive> list_primitives() {
    constexpr std::string_view on_lists = "'a list * 'a list -> 'a list";
    return {
        {"::", "'a * 'a list -> 'a list", 2, cons},
        {"@ ^^ ++ +++ List.@", on_lists, 2, append},
        {"hd List.hd", "'a list -> 'a", 1, part_of_cell<0>},
        {"tl List.tl", "'a list -> 'a list", 1, part_of_cell<1>},
        {"null List.null", "'a list -> bool", 1, is_null},
        {"length size List.length", "'a list -> int", 1, length},
        {"rev List.rev", "'a list -> 'a list", 1, reverse},
        {"List.take", "'a list * int -> 'a list", 2, take},
        {"List.drop", "'a list * int -> 'a list", 2, drop},
        {"List.nth", "'a list * int -> 'a", 2, nth},
        {"`", "int * 'a -> 'a list", 2, repeat},
        {"-- ---", on_lists, 2, subtract},
        {">>=", "'a list * 'a list -> bool", 2, includes},
    };
}

} // namespace tinct
