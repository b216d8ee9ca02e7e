// The functions that every colour set brings, such as `Lane.all ()`. Each has captured the number
// of its colour set, or the position of its field, as its first argument.

#include "cpn/ml/library/primitive.hpp"
#include "cpn/ml/runtime/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tinct {
namespace {

using Arguments = PrimitiveArguments;

const ColourSet& colour_set(const Machine& machine, Arguments arguments) {
    return machine.program().colour_sets[static_cast<std::size_t>(arguments[0].as_int())];
}

const std::vector<Value>& values(Machine& machine, Arguments arguments) {
    return colour_set(machine, arguments).values(machine);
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
    const std::vector<Value>& all = values(machine, arguments);
    const auto found = std::lower_bound(all.begin(), all.end(), arguments[1], ValueLess());
    if (found == all.end() || !equal(*found, arguments[1])) {
        machine.raise("Subscript", fmt::format("{} is not in colour set {}", excerpt(arguments[1]),
                                               colour_set(machine, arguments).name));
    }
    return Value::integer(found - all.begin());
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

Value colour_text(Machine& machine, Arguments arguments) {
    return machine.heap().string(to_string(arguments[1]));
}

Value multiset_text(Machine& machine, Arguments arguments) {
    std::map<Value, std::size_t, ValueLess> counts;
    for (const Value colour : ListElements(arguments[1])) {
        ++counts[colour];
    }
    std::string text;
    for (const auto& [colour, count] : counts) {
        text += fmt::format("{}{}`{}", text.empty() ? "" : "++", count, to_string(colour));
    }
    return machine.heap().string(text.empty() ? "empty" : text);
}

Value random_colour(Machine& machine, Arguments arguments) {
    const ColourSet& set = colour_set(machine, arguments);
    if (!set.is_small() || set.values(machine).empty()) {
        machine.raise("Domain", "cannot draw from colour set " + set.name);
    }
    std::uniform_int_distribution<std::size_t> position(0, set.values(machine).size() - 1);
    return set.values(machine)[position(machine.world().random)];
}

Value less(Machine& machine, Arguments arguments) {
    machine.charge(arguments[1].parts());
    return Value::boolean(compare(arguments[1][0], arguments[1][1]) < 0);
}

void add_products(Heap& heap, Value multisets, std::vector<Value>& items, std::size_t index,
                  std::vector<Value>& products) {
    if (index == items.size()) {
        products.push_back(heap.object(multisets.kind(), items));
        return;
    }
    for (const Value element : ListElements(multisets[index])) {
        items[index] = element;
        add_products(heap, multisets, items, index + 1, products);
    }
}

/// The product of a tuple or a record of multisets.
Value multiply_multisets(Machine& machine, Arguments arguments) {
    const Value multisets = arguments[1];
    std::vector<Value> items(multisets.items().begin(), multisets.items().end());
    std::vector<Value> products;
    add_products(machine.heap(), multisets, items, multisets.kind() == ValueKind::Record ? 1 : 0,
                 products);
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

Value has_tag(Machine& /*machine*/, Arguments tag_and_value) {
    return Value::boolean(tag_and_value[1][0] == tag_and_value[0]);
}

} // namespace

std::vector<Primitive> colour_set_primitives() {
    return {
        {"all colours", "", 1, all},
        {"count colours", "", 1, count_colours},
        {"is legal", "", 1, legal},
        {"position of colour", "", 1, position},
        {"colour at", "", 1, colour_at},
        {"colour text", "", 1, colour_text},
        {"colour less", "", 1, less},
        {"multiply multisets", "", 1, multiply_multisets},
        {"set item", "", 1, set_item},
        {"replace item", "", 1, replace_item},
        {"has tag", "", 1, has_tag},
        {"multiset text", "", 1, multiset_text},
        {"random colour", "", 1, random_colour, {.draws_randomly = true}},
    };
}

} // namespace tinct
