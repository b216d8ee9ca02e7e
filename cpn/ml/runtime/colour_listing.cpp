// Counts and lists the values of a colour set, in the order of `all ()` in CPN Tools.

#include "cpn/ml/runtime/machine.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace tinct {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
/// Longer lists and strings are few only if all their elements are the same.
constexpr std::int64_t longest_listed = 100;

using Choices = std::vector<const std::vector<Value>*>;

/// Each way to take one value from each of the choices. The last varies fastest.
template <typename Visitor>
void for_each_combination(const Choices& choices, const Visitor& visit) {
    std::size_t total = 1;
    for (const std::vector<Value>* values : choices) {
        total *= values->size();
    }
    std::vector<Value> chosen(choices.size());
    for (std::size_t number = 0; number < total; ++number) {
        checkpoint();
        std::size_t rest = number;
        for (std::size_t index = choices.size(); index-- > 0; rest /= choices[index]->size()) {
            chosen[index] = (*choices[index])[rest % choices[index]->size()];
        }
        visit(chosen);
    }
}

std::vector<Value> list_products(const ColourSet& set, Machine& machine) {
    Choices choices;
    for (std::size_t position = 0; position < set.parts.size(); ++position) {
        const ColourSet& component = *set.parts[set.declared_part(position)].colour_set;
        choices.push_back(&component.declared_values(machine));
    }
    std::vector<Value> values;
    std::vector<Value> components(choices.size());
    Heap heap;
    for_each_combination(choices, [&](const std::vector<Value>& chosen) {
        for (std::size_t position = 0; position < chosen.size(); ++position) {
            components[set.declared_part(position)] = chosen[position];
        }
        heap.clear();
        values.push_back(intern(set.product_of(components, heap)));
    });
    return values;
}

std::vector<Value> list_alternatives(const ColourSet& set, Machine& machine) {
    std::vector<Value> values;
    for (const auto& [tag, argument_set] : set.parts) {
        if (argument_set == nullptr) {
            values.push_back(permanent_object(ValueKind::Constructed, {tag}));
            continue;
        }
        for (const Value argument : argument_set->declared_values(machine)) {
            values.push_back(permanent_object(ValueKind::Constructed, {tag, argument}));
        }
    }
    return values;
}

std::int64_t least_length(const ColourSet& set) {
    return std::max<std::int64_t>(set.length->low.as_int(), 0);
}

/// Lists or strings, the shorter ones first.
template <typename Make>
std::vector<Value> list_sequences(const ColourSet& set, const std::vector<Value>& elements,
                                  const Make& make) {
    std::vector<Value> values;
    for (std::int64_t length = least_length(set); length <= set.length->high.as_int(); ++length) {
        for_each_combination(Choices(length, &elements), [&](const std::vector<Value>& chosen) {
            values.push_back(make(chosen));
        });
    }
    return values;
}

/// In CPN Tools the head of a list varies fastest.
std::vector<Value> list_lists(const ColourSet& set, Machine& machine) {
    const ColourSet& element = *set.parts[0].colour_set;
    const auto elements =
        element.is_small() ? element.declared_values(machine) : std::vector<Value>();
    return list_sequences(set, elements, [](const std::vector<Value>& chosen) {
        Value list = Value::nil();
        for (const Value head : chosen) {
            list = permanent_object(ValueKind::Cons, {head, list});
        }
        return list;
    });
}

std::vector<Value> letters_of(const ColourSet& set) {
    std::vector<Value> letters;
    for (int code = set.range->low.as_char(); code <= set.range->high.as_char(); ++code) {
        letters.push_back(Value::character(static_cast<unsigned char>(code)));
    }
    return letters;
}

std::vector<Value> list_strings(const ColourSet& set) {
    return list_sequences(set, letters_of(set), [](const std::vector<Value>& chosen) {
        std::string text;
        std::ranges::transform(chosen, std::back_inserter(text), &Value::as_char);
        return permanent_string(text);
    });
}

std::vector<Value> list_subset(const ColourSet& set, Machine& machine) {
    std::vector<Value> values =
        set.listed ? set.listed_as_written : set.parts[0].colour_set->declared_values(machine);
    std::erase_if(values, [&](Value value) { return !set.contains(value, machine); });
    return values;
}

std::vector<Value> list_integers(const ColourSet::Range& range) {
    std::vector<Value> values;
    for (std::int64_t number = range.low.as_int(); number <= range.high.as_int(); ++number) {
        values.push_back(Value::integer(number));
    }
    return values;
}

std::vector<Value> list_values(const ColourSet& set, Machine& machine) {
    switch (set.kind) {
    case ColourSet::Kind::Unit:
        return {Value::unit()};
    case ColourSet::Kind::Bool:
        return {Value::boolean(false), Value::boolean(true)};
    case ColourSet::Kind::Product:
        return list_products(set, machine);
    case ColourSet::Kind::Union:
        return list_alternatives(set, machine);
    case ColourSet::Kind::List:
        return list_lists(set, machine);
    case ColourSet::Kind::String:
        return list_strings(set);
    case ColourSet::Kind::Subset:
        return list_subset(set, machine);
    default:
        return list_integers(set.range.value());
    }
}

ColourSet::Listing make_listing(const ColourSet& set, Machine& machine) {
    ColourSet::Listing made{list_values(set, machine)};
    made.positions.resize(made.declared.size());
    std::iota(made.positions.begin(), made.positions.end(), 0);
    const auto value_at = [&](std::uint32_t position) {
        return made.declared[position];
    };
    if (!std::ranges::is_sorted(made.declared, ValueLess())) {
        std::ranges::sort(made.positions, ValueLess(), value_at);
    }
    std::ranges::transform(made.positions, std::back_inserter(made.canonical), value_at);
    return made;
}

double count_sequences(const ColourSet& set) {
    if (!set.length || set.length->high.as_int() > longest_listed) {
        return unbounded;
    }
    const double elements = set.kind == ColourSet::Kind::List
                                ? set.parts[0].colour_set->size_bound()
                                : static_cast<double>(letters_of(set).size());
    double count = 0;
    for (std::int64_t length = least_length(set); length <= set.length->high.as_int(); ++length) {
        count += std::pow(elements, length);
    }
    return count;
}

} // namespace

double ColourSet::size_bound() const {
    double size = kind == Kind::Product ? 1 : 0;
    switch (kind) {
    case Kind::Unit:
        return 1;
    case Kind::Bool:
        return 2;
    case Kind::Product:
    case Kind::Union:
        for (const Part& part : parts) {
            const double part_size = part.colour_set != nullptr ? part.colour_set->size_bound() : 1;
            size = kind == Kind::Product ? size * part_size : size + part_size;
        }
        return size;
    case Kind::List:
    case Kind::String:
        return count_sequences(*this);
    case Kind::Subset:
        return listed ? static_cast<double>(listed->size()) : parts[0].colour_set->size_bound();
    default:
        if (kind != Kind::Int || !range) {
            return unbounded;
        }
        return std::max(0.0, static_cast<double>(range->high.as_int() - range->low.as_int()) + 1);
    }
}

const ColourSet::Listing& ColourSet::listing(Machine& machine) const {
    const std::lock_guard lock(listing_mutex_);
    if (listing_) {
        return *listing_;
    }
    std::optional<Listing>& kept =
        ValueTable::in_use() == own_table_ ? listing_ : machine.world().listings[this];
    return kept ? *kept : kept.emplace(make_listing(*this, machine));
}

std::optional<std::size_t> ColourSet::declared_position(Value value, Machine& machine) const {
    const Listing& all = listing(machine);
    const auto found = std::ranges::lower_bound(all.canonical, value, ValueLess());
    if (found == all.canonical.end() || !equal(*found, value)) {
        return std::nullopt;
    }
    return all.positions[found - all.canonical.begin()];
}

} // namespace tinct
