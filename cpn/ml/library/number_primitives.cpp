// Arithmetic. Overloaded operators look at their operands, since code is not specialised by type.

#include "cpn/ml/runtime/machine.hpp"
#include "cpn/ml/runtime/primitive.hpp"

#include <cmath>

namespace tinct {
namespace {

using Arguments = PrimitiveArguments;

[[noreturn]] void overflow(Machine& machine) {
    machine.raise("Overflow", "integer overflow: the result does not fit in 63 bits");
}

Value checked(Machine& machine, std::int64_t number) {
    if (number < Value::min_int || number > Value::max_int) {
        overflow(machine);
    }
    return Value::integer(number);
}

template <typename Operator>
Value additive(Machine& machine, Arguments pair) {
    return pair[0].is_int() ? checked(machine, Operator()(pair[0].as_int(), pair[1].as_int()))
                            : machine.heap().real(Operator()(pair[0].as_real(), pair[1].as_real()));
}

Value multiply(Machine& machine, Arguments pair) {
    if (!pair[0].is_int()) {
        return machine.heap().real(pair[0].as_real() * pair[1].as_real());
    }
    std::int64_t product = 0;
    if (__builtin_mul_overflow(pair[0].as_int(), pair[1].as_int(), &product)) {
        overflow(machine);
    }
    return checked(machine, product);
}

Value negate(Machine& machine, Arguments number) {
    return number[0].is_int() ? checked(machine, -number[0].as_int())
                              : machine.heap().real(-number[0].as_real());
}

Value absolute(Machine& machine, Arguments number) {
    return number[0].as_real() < 0 ? negate(machine, number) : number[0];
}

enum class Rounding { Down, TowardZero };

struct Division {
    std::int64_t quotient;
    std::int64_t remainder;
};

Division divide(Machine& machine, Arguments pair, Rounding rounding) {
    const std::int64_t divisor = pair[1].as_int();
    if (divisor == 0) {
        machine.raise("Div", "division by zero");
    }
    const Division result{pair[0].as_int() / divisor, pair[0].as_int() % divisor};
    const bool rounded_up = result.remainder != 0 && (result.remainder < 0) != (divisor < 0);
    if (rounding == Rounding::Down && rounded_up) {
        return {result.quotient - 1, result.remainder + divisor};
    }
    return result;
}

template <Rounding Direction>
Value quotient(Machine& machine, Arguments pair) {
    return checked(machine, divide(machine, pair, Direction).quotient);
}

template <Rounding Direction>
Value remainder(Machine& machine, Arguments pair) {
    return Value::integer(divide(machine, pair, Direction).remainder);
}

Value divide_reals(Machine& machine, Arguments pair) {
    return machine.heap().real(pair[0].as_real() / pair[1].as_real());
}

Value to_real(Machine& machine, Arguments number) {
    return machine.heap().real(number[0].as_real());
}

template <double (*Round)(double)>
Value to_int(Machine& machine, Arguments number) {
    const double rounded = Round(number[0].as_real());
    if (std::isnan(rounded)) {
        machine.raise("Domain", "this real is not a number");
    }
    if (rounded < static_cast<double>(Value::min_int) ||
        rounded >= -static_cast<double>(Value::min_int)) {
        overflow(machine);
    }
    return Value::integer(static_cast<std::int64_t>(rounded));
}

template <double (*Function)(double)>
Value unary(Machine& machine, Arguments number) {
    return machine.heap().real(Function(number[0].as_real()));
}

template <double (*Function)(double, double)>
Value binary(Machine& machine, Arguments pair) {
    return machine.heap().real(Function(pair[0].as_real(), pair[1].as_real()));
}

/// In C, a base of 1 gives 1 whatever the exponent.
double power(double base, double exponent) {
    const bool is_undefined = std::abs(base) == 1 && !std::isfinite(exponent);
    return is_undefined ? std::nan("") : std::pow(base, exponent);
}

} // namespace

std::vector<Primitive> number_primitives() {
    constexpr std::string_view arithmetic = "'number * 'number -> 'number";
    constexpr std::string_view on_ints = "int * int -> int";
    constexpr std::string_view on_reals = "real * real -> real";
    constexpr std::string_view on_real = "real -> real";
    return {
        {"+ Int.+ Real.+", arithmetic, 2, additive<std::plus<>>},
        {"- Int.- Real.-", arithmetic, 2, additive<std::minus<>>},
        {"* Int.* Real.*", arithmetic, 2, multiply},
        {"~ Int.~ Real.~", "'number -> 'number", 1, negate},
        {"abs Int.abs Real.abs", "'number -> 'number", 1, absolute},
        {"div Int.div", on_ints, 2, quotient<Rounding::Down>},
        {"mod Int.mod", on_ints, 2, remainder<Rounding::Down>},
        {"Int.quot", on_ints, 2, quotient<Rounding::TowardZero>},
        {"Int.rem", on_ints, 2, remainder<Rounding::TowardZero>},
        {"/ Real./", on_reals, 2, divide_reals},
        {"real Real.fromInt Real.fromLargeInt", "int -> real", 1, to_real},
        {"floor Real.floor", "real -> int", 1, to_int<std::floor>},
        {"ceil Real.ceil", "real -> int", 1, to_int<std::ceil>},
        {"trunc Real.trunc", "real -> int", 1, to_int<std::trunc>},
        {"round Real.round", "real -> int", 1, to_int<std::nearbyint>},
        {"Real.realFloor", on_real, 1, unary<std::floor>},
        {"Real.realCeil", on_real, 1, unary<std::ceil>},
        {"Real.realTrunc", on_real, 1, unary<std::trunc>},
        {"Real.realRound", on_real, 1, unary<std::nearbyint>},
        {"Real.rem", on_reals, 2, binary<std::fmod>},
        {"ModelTime.toReal", "time -> real", 1, to_real},
        {"Math.sinh", on_real, 1, unary<std::sinh>},
        {"Math.cosh", on_real, 1, unary<std::cosh>},
        {"Math.tanh", on_real, 1, unary<std::tanh>},
        {"Math.sqrt", on_real, 1, unary<std::sqrt>},
        {"Math.sin", on_real, 1, unary<std::sin>},
        {"Math.cos", on_real, 1, unary<std::cos>},
        {"Math.tan", on_real, 1, unary<std::tan>},
        {"Math.asin", on_real, 1, unary<std::asin>},
        {"Math.acos", on_real, 1, unary<std::acos>},
        {"Math.atan", on_real, 1, unary<std::atan>},
        {"Math.exp", on_real, 1, unary<std::exp>},
        {"Math.ln", on_real, 1, unary<std::log>},
        {"Math.log10", on_real, 1, unary<std::log10>},
        {"Math.pow", on_reals, 2, binary<power>},
        {"Math.atan2", on_reals, 2, binary<std::atan2>},
    };
}

} // namespace tinct
