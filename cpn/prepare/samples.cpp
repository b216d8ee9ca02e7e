// The usual sample of a colour set: its boundaries, and the constants that the net compares such
// values with, each with its neighbours.

#include "cpn/ml/runtime/probing.hpp"
#include "cpn/prepare/preparation.hpp"

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

using Values = std::vector<Value>;

/// A set of up to so many values is taken whole.
constexpr double few_values = 8;
constexpr std::size_t most_constants = 32;
constexpr std::int64_t longest_sequence = 10'000;

void add_atoms(Value value, Values& atoms) {
    for (; value.kind() == ValueKind::Cons; value = value.tail()) {
        add_atoms(value.head(), atoms);
    }
    const ValueKind kind = value.kind();
    if (kind == ValueKind::Int || kind == ValueKind::Real || kind == ValueKind::String) {
        if (atoms.size() < most_constants && std::ranges::count(atoms, value) == 0) {
            atoms.push_back(value);
        }
    } else if (kind == ValueKind::Tuple || kind == ValueKind::Record ||
               kind == ValueKind::Constructed) {
        for (const Value item : value.items().subspan(kind == ValueKind::Tuple ? 0 : 1)) {
            add_atoms(item, atoms);
        }
    }
}

std::vector<const Computation*> inscriptions_of(const PreparedTransition& transition) {
    std::vector<const Computation*> inscriptions;
    for (const GuardPart& part : transition.guard) {
        inscriptions.push_back(&part.condition);
    }
    for (const InputPart& input : transition.inputs) {
        inscriptions.push_back(&input.term.value);
    }
    for (const Term& output : transition.outputs) {
        inscriptions.push_back(&output.value);
    }
    if (transition.has_code) {
        inscriptions.push_back(&std::get<MatchStep>(transition.plan.back()).value);
    }
    if (transition.side_effects && transition.side_effects->code) {
        inscriptions.push_back(&transition.side_effects->code->value);
    }
    if (transition.result) {
        inscriptions.push_back(&transition.result->value);
    }
    std::erase_if(inscriptions, [](const Computation* one) { return one->constant.is_defined(); });
    return inscriptions;
}

/// A value may be stored and compared later, so every transition counts that can hold one.
Values constants_compared_with(const ColourSet& colour_set, const PreparedNet& net) {
    const auto can_hold_one = [&](const ColourSet* colours) {
        return colours->is_made_of(colour_set);
    };
    Values atoms;
    for (const PreparedTransition& transition : net.transitions) {
        if (std::ranges::none_of(transition.variable_colours, can_hold_one)) {
            continue;
        }
        for (const Computation* inscription : inscriptions_of(transition)) {
            for (const ProbeId probe : probes_reached_from(*net.program, inscription->code)) {
                for (const Value constant : net.program->probes[probe].compared) {
                    add_atoms(constant, atoms);
                }
            }
        }
    }
    return atoms;
}

class Sampler {
public:
    Sampler(Values constants, Environment& environment)
        : constants_(std::move(constants)), environment_(environment) {}

    /// In canonical order.
    Values sample_of(const ColourSet& set) {
        Values values =
            set.size_bound() <= few_values ? set.values(environment_.machine()) : candidates(set);
        std::ranges::transform(values, values.begin(), intern);
        std::erase_if(values, [&](Value value) { return !environment_.is_legal(value, set); });
        std::ranges::sort(values, ValueLess());
        values.erase(std::unique(values.begin(), values.end()), values.end());
        return values;
    }

private:
    Values candidates(const ColourSet& set) {
        switch (set.kind) {
        case ColourSet::Kind::Int:
            return integers(set.range.value_or(
                ColourSet::Range{Value::integer(INT32_MIN), Value::integer(INT32_MAX)}));
        case ColourSet::Kind::Real:
            return reals(set);
        case ColourSet::Kind::String:
            return strings(set);
        case ColourSet::Kind::List:
            return lists(set);
        case ColourSet::Kind::Product:
            return products(set);
        case ColourSet::Kind::Union:
            return alternatives(set);
        default:
            return subset(set);
        }
    }

    Values constants_of(ValueKind kind) const {
        Values found = constants_;
        std::erase_if(found, [&](Value constant) { return constant.kind() != kind; });
        return found;
    }

    /// Zero and the constants, each with its neighbours.
    std::vector<std::int64_t> near_constants() const {
        std::vector<std::int64_t> numbers{-1, 0, 1};
        for (const Value constant : constants_of(ValueKind::Int)) {
            const std::int64_t number = constant.as_int();
            numbers.insert(numbers.end(), {std::max(number - 1, Value::min_int), number,
                                           std::min(number + 1, Value::max_int)});
        }
        return numbers;
    }

    Values integers(const ColourSet::Range& range) const {
        Values values{range.low, range.high};
        std::ranges::transform(near_constants(), std::back_inserter(values), Value::integer);
        return values;
    }

    Values reals(const ColourSet& set) {
        Values values{heap_.real(-1), heap_.real(0), heap_.real(1)};
        if (set.range) {
            values.insert(values.end(), {set.range->low, set.range->high});
        }
        for (const Value constant : constants_of(ValueKind::Real)) {
            const double number = constant.as_real();
            const double step = std::max(std::abs(number), 1.0) / 1024;
            values.insert(values.end(),
                          {heap_.real(number - step), constant, heap_.real(number + step)});
        }
        return values;
    }

    /// A constant may be compared with the length of a string or a list.
    std::vector<std::size_t> lengths_of(const ColourSet& set) const {
        std::vector<std::int64_t> wanted = near_constants();
        wanted.push_back(2);
        if (set.length) {
            wanted.insert(wanted.end(), {set.length->low.as_int(), set.length->high.as_int()});
        }
        std::vector<std::size_t> lengths;
        for (const std::int64_t length : wanted) {
            if (length >= 0 && length <= longest_sequence) {
                lengths.push_back(static_cast<std::size_t>(length));
            }
        }
        return lengths;
    }

    Values strings(const ColourSet& set) {
        const char first = set.range ? static_cast<char>(set.range->low.as_char()) : 'a';
        const char last = set.range ? static_cast<char>(set.range->high.as_char()) : 'z';
        Values values = constants_of(ValueKind::String);
        for (const std::size_t length : lengths_of(set)) {
            std::string text(length, first);
            if (length > 1) {
                text.back() = last;
            }
            values.push_back(heap_.string(text));
        }
        return values;
    }

    Values lists(const ColourSet& set) {
        const Values elements = sample_of(*set.parts[0].colour_set);
        Values values{Value::nil()};
        for (const Value element : elements) {
            values.push_back(heap_.cons(element, Value::nil()));
        }
        for (const std::size_t length : lengths_of(set)) {
            Values list;
            while (list.size() < length && !elements.empty()) {
                list.push_back(elements[list.size() % elements.size()]);
            }
            values.push_back(heap_.list(list));
        }
        return values;
    }

    /// Each value of each component comes at least once, and not in every combination.
    Values products(const ColourSet& set) {
        std::vector<Values> samples;
        for (const ColourSet::Part& part : set.parts) {
            samples.push_back(sample_of(*part.colour_set));
        }
        Values values;
        const auto [fewest, most] = std::ranges::minmax(samples, {}, &Values::size);
        for (std::size_t index = 0; index < most.size() && !fewest.empty(); ++index) {
            Values components;
            for (const Values& sample : samples) {
                components.push_back(sample[index % sample.size()]);
            }
            values.push_back(set.product_of(components, heap_));
        }
        return values;
    }

    Values alternatives(const ColourSet& set) {
        Values values;
        if (set.picked_from != nullptr) {
            return values;
        }
        for (const auto& [tag, arguments] : set.parts) {
            if (arguments == nullptr) {
                values.push_back(heap_.object(ValueKind::Constructed, {tag}));
                continue;
            }
            for (const Value argument : sample_of(*arguments)) {
                values.push_back(heap_.object(ValueKind::Constructed, {tag, argument}));
            }
        }
        return values;
    }

    Values subset(const ColourSet& set) {
        Values values = sample_of(*set.parts[0].colour_set);
        if (set.listed && !set.listed->empty()) {
            values.insert(values.end(), {set.listed->front(), set.listed->back()});
        }
        return values;
    }

    Values constants_;
    Environment& environment_;
    Heap heap_;
};

} // namespace

void fill_samples(Preparation& preparation) {
    Environment& environment = preparation.environment;
    const auto fill = [&](Sample& sample) {
        const ColourSet& colour_set = *sample.colour_set;
        sample.values =
            Sampler(constants_compared_with(colour_set, preparation.result), environment)
                .sample_of(colour_set);
        if (sample.values.empty()) {
            throw InputError(sample.span,
                             "none of the usual values lies in colour set " + colour_set.name,
                             {"list some after 'sample'"});
        }
    };
    for (Sample& sample : environment.program()->samples) {
        if (sample.values.empty()) {
            preparation.diagnostics.attempt([&] { fill(sample); });
        }
    }
}

} // namespace tinct
