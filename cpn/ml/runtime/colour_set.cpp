#include "cpn/ml/runtime/colour_set.hpp"

#include "cpn/ml/runtime/machine.hpp"

#include <algorithm>
#include <limits>

namespace tinct {
namespace {

bool within(const std::optional<ColourSet::Range>& length, std::size_t size) {
    return !length || length->contains(Value::integer(static_cast<std::int64_t>(size)));
}

bool contains_string(const ColourSet& set, std::string_view text) {
    const auto is_allowed = [&](unsigned char byte) {
        return !set.range || set.range->contains(Value::character(byte));
    };
    return within(set.length, text.size()) && std::all_of(text.begin(), text.end(), is_allowed);
}

bool contains_list(const ColourSet& set, Value list, Machine& machine) {
    std::size_t length = 0;
    for (const Value element : ListElements(list)) {
        if (!set.parts[0].colour_set->contains(element, machine)) {
            return false;
        }
        ++length;
    }
    return within(set.length, length);
}

bool contains_product(const ColourSet& set, Value product, Machine& machine) {
    const std::span<const Value> components = product.items().last(set.parts.size());
    return std::equal(set.parts.begin(), set.parts.end(), components.begin(),
                      [&](const ColourSet::Part& part, Value component) {
                          return part.colour_set->contains(component, machine);
                      });
}

bool passes_subset(const ColourSet& set, Value value, Machine& machine) {
    if (set.listed) {
        return std::binary_search(set.listed->begin(), set.listed->end(), value, ValueLess());
    }
    return !set.predicate.is_defined() || machine.call(set.predicate, value).as_bool();
}

std::vector<Value> enumerate_product(const ColourSet& set, Machine& machine) {
    std::vector<const std::vector<Value>*> choices;
    std::size_t total = 1;
    for (const ColourSet::Part& part : set.parts) {
        choices.push_back(&part.colour_set->values(machine));
        total *= choices.back()->size();
    }
    std::vector<Value> values;
    std::vector<Value> components(choices.size());
    Heap heap;
    for (std::size_t number = 0; number < total; ++number) {
        std::size_t rest = number;
        for (std::size_t index = choices.size(); index-- > 0; rest /= choices[index]->size()) {
            components[index] = (*choices[index])[rest % choices[index]->size()];
        }
        heap.clear();
        values.push_back(intern(set.shape.is_defined()
                                    ? heap.object(ValueKind::Record, set.shape, components)
                                    : heap.tuple(components)));
    }
    return values;
}

std::vector<Value> enumerate_union(const ColourSet& set, Machine& machine) {
    std::vector<Value> values;
    for (const auto& [tag, argument_set] : set.parts) {
        if (argument_set == nullptr) {
            values.push_back(permanent_object(ValueKind::Constructed, {tag}));
            continue;
        }
        for (const Value argument : argument_set->values(machine)) {
            values.push_back(permanent_object(ValueKind::Constructed, {tag, argument}));
        }
    }
    return values;
}

} // namespace

bool ColourSet::contains(Value value, Machine& machine) const {
    if (!restricted) {
        return true;
    }
    switch (kind) {
    case ColourSet::Kind::String:
        return contains_string(*this, value.as_string());
    case ColourSet::Kind::List:
        return contains_list(*this, value, machine);
    case ColourSet::Kind::Product:
        return contains_product(*this, value, machine);
    case ColourSet::Kind::Union: {
        const Part& alternative = parts[static_cast<std::size_t>(value[0][0].as_int())];
        return alternative.colour_set == nullptr ||
               alternative.colour_set->contains(value[1], machine);
    }
    case ColourSet::Kind::Subset:
        return parts[0].colour_set->contains(value, machine) &&
               passes_subset(*this, value, machine);
    default:
        return !range || range->contains(value);
    }
}

double ColourSet::size_bound() const {
    double size = kind == ColourSet::Kind::Product ? 1 : 0;
    switch (kind) {
    case ColourSet::Kind::Unit:
        return 1;
    case ColourSet::Kind::Bool:
        return 2;
    case ColourSet::Kind::Product:
    case ColourSet::Kind::Union:
        for (const Part& part : parts) {
            const double part_size = part.colour_set != nullptr ? part.colour_set->size_bound() : 1;
            size = kind == ColourSet::Kind::Product ? size * part_size : size + part_size;
        }
        return size;
    case ColourSet::Kind::Subset:
        return listed ? static_cast<double>(listed->size()) : parts[0].colour_set->size_bound();
    default:
        return kind == ColourSet::Kind::Int && range
                   ? std::max(0.0,
                              static_cast<double>(range->high.as_int() - range->low.as_int()) + 1)
                   : std::numeric_limits<double>::infinity();
    }
}

const std::vector<Value>& ColourSet::values(Machine& machine) const {
    const std::lock_guard lock(values_mutex_);
    if (!values_) {
        values_ = enumerate(machine);
    }
    return *values_;
}

std::vector<Value> ColourSet::enumerate(Machine& machine) const {
    std::vector<Value> result;
    switch (kind) {
    case ColourSet::Kind::Unit:
        return {Value::unit()};
    case ColourSet::Kind::Bool:
        return {Value::boolean(false), Value::boolean(true)};
    case ColourSet::Kind::Product:
        return enumerate_product(*this, machine);
    case ColourSet::Kind::Union:
        return enumerate_union(*this, machine);
    case ColourSet::Kind::Subset:
        result = listed ? *listed : parts[0].colour_set->values(machine);
        std::erase_if(result, [&](Value value) { return !contains(value, machine); });
        return result;
    default:
        for (auto number = range.value().low.as_int(); number <= range->high.as_int(); ++number) {
            result.push_back(Value::integer(number));
        }
        return result;
    }
}

} // namespace tinct
