// Primitives that depend on more than their arguments: the clock, chance and references.

#include "cpn/ml/runtime/machine.hpp"
#include "cpn/ml/runtime/primitive.hpp"
#include "cpn/ml/values/model_time.hpp"

#include <cmath>

namespace tinct {
namespace {

using Arguments = PrimitiveArguments;

Value time_in(Machine& machine, Value number) {
    if (machine.program().real_time) {
        return machine.heap().real(number.as_real());
    }
    if (!number.is_int()) {
        machine.raise("Domain", "the time " + to_string(number) +
                                    " is a real, but this net counts time in integers");
    }
    return number;
}

Value as_time(Machine& machine, Arguments number) {
    return time_in(machine, number[0]);
}

Value is_time_real(Machine& machine, Arguments /*unit*/) {
    return Value::boolean(machine.program().real_time);
}

Value now(Machine& machine, Arguments /*unit*/) {
    return machine.world().clock;
}

Value stamp(Machine& machine, Arguments colour_and_time) {
    const Value time = time_in(machine, colour_and_time[1]);
    return machine.heap().object(ValueKind::Timed, {colour_and_time[0], time});
}

Value delay(Machine& machine, Arguments colour_and_delay) {
    const Value time = later_by(machine.world().clock, time_in(machine, colour_and_delay[1]));
    return machine.heap().object(ValueKind::Timed, {colour_and_delay[0], time});
}

Value make_cell(Machine& machine, Arguments content) {
    std::vector<Value>& cells = machine.world().cells;
    cells.push_back(intern(content[0]));
    return machine.heap().object(ValueKind::Reference, {size_value(cells.size() - 1)});
}

Value& cell_of(Machine& machine, Value reference) {
    return machine.world().cells.at(static_cast<std::size_t>(reference[0].as_int()));
}

Value read_cell(Machine& machine, Arguments reference) {
    return cell_of(machine, reference[0]);
}

Value write_cell(Machine& machine, Arguments reference_and_content) {
    cell_of(machine, reference_and_content[0]) = intern(reference_and_content[1]);
    return Value::unit();
}

/// The standard library leaves a draw with bad parameters undefined.
template <typename Distribution, typename... Parameters>
auto draw(Machine& machine, bool is_valid, Parameters... parameters) {
    if (!is_valid || !(std::isfinite(static_cast<double>(parameters)) && ...)) {
        machine.raise("Domain", "the parameters of this distribution are out of range");
    }
    return Distribution(parameters...)(machine.world().random);
}

Value discrete(Machine& machine, Arguments range) {
    const std::int64_t low = range[0].as_int();
    const std::int64_t high = range[1].as_int();
    return Value::integer(
        draw<std::uniform_int_distribution<std::int64_t>>(machine, low <= high, low, high));
}

Value uniform(Machine& machine, Arguments range) {
    const double low = range[0].as_real();
    const double high = range[1].as_real();
    return machine.heap().real(
        draw<std::uniform_real_distribution<>>(machine, low <= high, low, high));
}

Value exponential(Machine& machine, Arguments rate) {
    const double lambda = rate[0].as_real();
    return machine.heap().real(draw<std::exponential_distribution<>>(machine, lambda > 0, lambda));
}

Value normal(Machine& machine, Arguments mean_and_variance) {
    const double variance = mean_and_variance[1].as_real();
    const double deviate = draw<std::normal_distribution<>>(machine, variance >= 0, 0.0, 1.0);
    return machine.heap().real(mean_and_variance[0].as_real() + std::sqrt(variance) * deviate);
}

Value gamma(Machine& machine, Arguments rate_and_shape) {
    const double rate = rate_and_shape[0].as_real();
    const double shape = rate_and_shape[1].as_real();
    return machine.heap().real(
        draw<std::gamma_distribution<>>(machine, rate > 0 && shape > 0, shape, 1 / rate));
}

Value poisson(Machine& machine, Arguments mean) {
    const double value = mean[0].as_real();
    return Value::integer(
        draw<std::poisson_distribution<std::int64_t>>(machine, value > 0 && value < 1e15, value));
}

Value binomial(Machine& machine, Arguments trials_and_chance) {
    const std::int64_t trials = trials_and_chance[0].as_int();
    const double chance = trials_and_chance[1].as_real();
    return Value::integer(draw<std::binomial_distribution<std::int64_t>>(
        machine, trials >= 0 && chance >= 0 && chance <= 1, trials, chance));
}

Value refuse_outside(Machine& machine, Arguments /*arguments*/) {
    machine.raise("Io", "a net may not use files, the network or the time of day");
}

} // namespace

std::vector<Primitive> impure_primitives() {
    constexpr Effects clock{.reads_clock = true};
    constexpr Effects chance{.draws_randomly = true};
    constexpr Effects cells{.uses_references = true};
    return {
        {"time", "unit -> time", 1, now, clock},
        {"Time.fromNumber", "'number -> time", 1, as_time},
        {"Time.stamp", "'a * 'number -> 'a timed", 2, stamp},
        {"Time.pattern", "'a * time -> 'a timed", 2, stamp},
        {"Time.isReal", "unit -> bool", 1, is_time_real},
        {"@+ @++ @@+", "'a * 'number -> 'a timed", 2, delay, clock},
        {"ref", "'a -> 'a ref", 1, make_cell, cells},
        {"!", "'a ref -> 'a", 1, read_cell, cells},
        {":=", "'a ref * 'a -> unit", 2, write_cell, cells},
        {"discrete", "int * int -> int", 2, discrete, chance},
        {"uniform", "real * real -> real", 2, uniform, chance},
        {"exponential", "real -> real", 1, exponential, chance},
        {"normal", "real * real -> real", 2, normal, chance},
        {"gamma", "real * real -> real", 2, gamma, chance},
        {"poisson", "real -> int", 1, poisson, chance},
        {"binomial", "int * real -> int", 2, binomial, chance},
        {"Outside.refuse", "'a -> 'b", 1, refuse_outside, {.uses_outside = true}},
    };
}

} // namespace tinct
