// The functions that every colour set brings, such as `Lane.all ()`. Each has captured the number
// of its colour set, or the position of its field, as its first argument.

#include "cpn/ml/library/colour_text.hpp"
#include "cpn/ml/library/random_colour.hpp"
#include "cpn/ml/runtime/machine.hpp"
#include "cpn/ml/runtime/primitive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace tinct {
namespace {

using Arguments = PrimitiveArguments;

const ColourSet& colour_set(const Machine& machine, Arguments arguments) {
    return machine.program().colour_sets[static_cast<std::size_t>(arguments[0].as_int())];
}

const std::vector<Value>& values(Machine& machine, Arguments arguments) {
    return colour_set(machine, arguments).declared_values(machine);
}

Value all(Machine& machine, Arguments arguments) {
    return machine.heap().list(values(machine, arguments));
}

Value count_colours(Machine& machine, Arguments arguments) {
    return size_value(values(machine, arguments).size());
}

Value legal(Machine& machine, Arguments arguments) {
    check_value_size(arguments[1]);
    machine.charge(arguments[1].parts());
    return Value::boolean(colour_set(machine, arguments).contains(arguments[1], machine));
}

Value position(Machine& machine, Arguments arguments) {
    const ColourSet& set = colour_set(machine, arguments);
    const std::optional<std::size_t> found = set.declared_position(arguments[1], machine);
    if (!found) {
        machine.raise("Subscript",
                      fmt::format("{} is not in colour set {}", excerpt(arguments[1]), set.name));
    }
    return size_value(*found);
}

Value colour_at(Machine& machine, Arguments arguments) {
    const std::vector<Value>& all = values(machine, arguments);
    if (arguments[1].as_int() < 0 || arguments[1].as_int() >= std::ssize(all)) {
        machine.raise("Subscript",
                      fmt::format("colour set {} has no value number {}",
                                  colour_set(machine, arguments).name, to_string(arguments[1])));
    }
    return all[static_cast<std::size_t>(arguments[1].as_int())];
}

Value one_colour_text(Machine& machine, Arguments arguments) {
    check_value_size(arguments[1]);
    return machine.heap().string(colour_text(colour_set(machine, arguments), arguments[1]));
}

Value multiset_text(Machine& machine, Arguments arguments) {
    check_value_size(arguments[1]);
    const ColourSet& set = colour_set(machine, arguments);
    const auto precedes = [&](Value left, Value right) {
        return set.compare_as_declared(left, right) < 0;
    };
    std::map<Value, std::size_t, decltype(precedes)> counts(precedes);
    for (const Value colour : ListElements(arguments[1])) {
        ++counts[colour];
    }
    std::string text;
    for (const auto& [colour, count] : counts) {
        text += fmt::format("{}{}`{}", text.empty() ? "" : "++\n", count, colour_text(set, colour));
    }
    return machine.heap().string(text.empty() ? "empty" : text);
}

Value draw_colour(Machine& machine, Arguments arguments) {
    return random_colour(colour_set(machine, arguments), machine);
}

int order_of(Machine& machine, Arguments arguments) {
    check_value_size(arguments[1]);
    machine.charge(arguments[1].parts());
    return colour_set(machine, arguments).compare_as_declared(arguments[1][0], arguments[1][1]);
}

Value less(Machine& machine, Arguments arguments) {
    return Value::boolean(order_of(machine, arguments) < 0);
}

Value compare_colours(Machine& machine, Arguments arguments) {
    const int order = order_of(machine, arguments);
    const char* name = order == 0 ? "EQUAL" : (order < 0 ? "LESS" : "GREATER");
    return machine.heap().object(ValueKind::Constructed, {machine.program().library_tags.at(name)});
}

/// The multisets are those of the last components, in the declared order.
void add_products(Heap& heap, const ColourSet& set, std::span<const Value> multisets,
                  std::vector<Value>& components, std::vector<Value>& products) {
    if (multisets.empty()) {
        products.push_back(set.product_of(components, heap));
        return;
    }
    const std::size_t part = set.declared_part(components.size() - multisets.size());
    for (const Value element : ListElements(multisets[0])) {
        components[part] = element;
        add_products(heap, set, multisets.subspan(1), components, products);
    }
}

/// The product of a tuple or a record of multisets.
Value multiply_multisets(Machine& machine, Arguments arguments) {
    const ColourSet& set = colour_set(machine, arguments).base();
    const Value given = arguments[1];
    const bool is_record = given.kind() == ValueKind::Record;
    std::vector<Value> multisets;
    for (std::size_t position = 0; position < set.parts.size(); ++position) {
        multisets.push_back(given[is_record ? 1 + set.declared_part(position) : position]);
    }
    std::vector<Value> components(multisets.size());
    std::vector<Value> products;
    add_products(machine.heap(), set, multisets, components, products);
    return machine.heap().list(products);
}

/// The setters are curried. This takes the record, and `replace item` then takes the new value.
Value set_item(Machine& machine, Arguments position_and_record) {
    static const std::uint32_t replace = primitive_index("replace item");
    return primitive_closure(machine.heap(), replace, position_and_record.first(2));
}

Value replace_item(Machine& machine, Arguments arguments) {
    const Value record = arguments[1];
    std::vector<Value> items(record.items().begin(), record.items().end());
    items[static_cast<std::size_t>(arguments[0].as_int())] = arguments[2];
    return machine.heap().object(record.kind(), items);
}

/// Has captured the colour set and the tag.
Value has_tag(Machine& machine, Arguments arguments) {
    const Value colour = arguments[2];
    return Value::boolean(colour[0] == arguments[1] &&
                          colour_set(machine, arguments).contains(colour, machine));
}

} // namespace

std::vector<Primitive> colour_set_primitives() {
    return {
        {"all colours", "", 1, all},
        {"count colours", "", 1, count_colours},
        {"is legal", "", 1, legal},
        {"position of colour", "", 1, position},
        {"colour at", "", 1, colour_at},
        {"colour text", "", 1, one_colour_text},
        {"colour less", "", 1, less},
        {"compare colours", "", 1, compare_colours},
        {"multiply multisets", "", 1, multiply_multisets},
        {"set item", "", 1, set_item},
        {"replace item", "", 1, replace_item},
        {"has tag", "", 1, has_tag},
        {"multiset text", "", 1, multiset_text},
        {"random colour", "", 1, draw_colour, {.draws_randomly = true}},
    };
}

} // namespace tinct
