#include "cpn/ml/runtime/primitive.hpp"

#include "cpn/ml/runtime/machine.hpp"

#include <algorithm>

namespace tinct {
namespace {

using Arguments = PrimitiveArguments;

int compare_pair(Machine& machine, Arguments pair) {
    machine.charge(std::min(pair[0].parts(), pair[1].parts()));
    return compare(pair[0], pair[1]);
}

template <typename Relation>
Value ordered(Machine& machine, Arguments pair) {
    if (pair[0].is_int() && pair[1].is_int()) {
        return Value::boolean(Relation()(pair[0].as_int(), pair[1].as_int()));
    }
    // Not-a-number has a place in the canonical order, and none in that of the reals.
    if (pair[0].kind() == ValueKind::Real) {
        return Value::boolean(Relation()(pair[0].as_real(), pair[1].as_real()));
    }
    return Value::boolean(Relation()(compare_pair(machine, pair), 0));
}

Value canonically_less(Machine& machine, Arguments pair) {
    return Value::boolean(compare_pair(machine, pair) < 0);
}

template <bool Wanted>
Value equality(Machine& machine, Arguments pair) {
    const bool are_equal = words_tell_equality(pair[0], pair[1]) ? pair[0] == pair[1]
                                                                 : compare_pair(machine, pair) == 0;
    return Value::boolean(are_equal == Wanted);
}

Value negation(Machine& /*machine*/, Arguments truth) {
    return Value::boolean(!truth[0].as_bool());
}

Value text(Machine& machine, Arguments value) {
    return machine.heap().string(to_string(value[0]));
}

Value exception_name(Machine& /*machine*/, Arguments exception) {
    return exception[0][0][1];
}

Value select(Machine& /*machine*/, Arguments label_and_record) {
    return select_field(label_and_record[1], label_and_record[0]);
}

Value construct(Machine& machine, Arguments tag_and_argument) {
    return machine.heap().object(ValueKind::Constructed, tag_and_argument.first(2));
}

std::vector<Primitive> all_primitives() {
    constexpr std::string_view comparison = "'ordered * 'ordered -> bool";
    std::vector<Primitive> all{
        {"=", "'a * 'a -> bool", 2, equality<true>},
        {"<>", "'a * 'a -> bool", 2, equality<false>},
        {"Real.==", "'a * 'a -> bool", 2, ordered<std::equal_to<>>},
        {"Real.!=", "'a * 'a -> bool", 2, ordered<std::not_equal_to<>>},
        {"< Int.< Real.< String.< Char.<", comparison, 2, ordered<std::less<>>},
        {"> Int.> Real.> String.> Char.>", comparison, 2, ordered<std::greater<>>},
        {"<= Int.<= Real.<= String.<= Char.<=", comparison, 2, ordered<std::less_equal<>>},
        {">= Int.>= Real.>= String.>= Char.>=", comparison, 2, ordered<std::greater_equal<>>},
        {"not Bool.not", "bool -> bool", 1, negation},
        {"Colour.lt", "'a * 'a -> bool", 2, canonically_less},
        {"exnName", "exn -> string", 1, exception_name},
        {"Colour.toString", "'a -> string", 1, text},
        {"select", "", 1, select},
        {"construct", "", 1, construct},
    };
    for (const auto group : {number_primitives, list_primitives, text_primitives,
                             colour_set_primitives, impure_primitives}) {
        std::ranges::copy(group(), std::back_inserter(all));
    }
    return all;
}

} // namespace

std::span<const Primitive> primitives() {
    static const std::vector<Primitive> table = all_primitives();
    return table;
}

std::uint32_t primitive_index(std::string_view name) {
    const auto found = std::ranges::find(primitives(), name, &Primitive::names);
    return static_cast<std::uint32_t>(found - primitives().begin());
}

} // namespace tinct
