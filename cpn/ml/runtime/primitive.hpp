#pragma once

#include "cpn/ml/syntax/tree.hpp"

namespace tinct {

class Machine;

constexpr std::size_t max_primitive_arguments = 4;
using PrimitiveArguments = std::span<const Value, max_primitive_arguments>;

/// A library function written in C++. Those that take a function are in the .sml files instead.
struct Primitive {
    /// Separated by spaces.
    std::string_view names;
    /// Empty for a primitive that only the compiler or a colour set can name.
    std::string_view type;
    /// The components of its tuple argument, or 1 when it takes a single value.
    unsigned arity;
    Value (*function)(Machine&, PrimitiveArguments);
    Effects effects = {};
};

std::span<const Primitive> primitives();

/// The position of the hidden primitive with this name.
std::uint32_t primitive_index(std::string_view name);

std::vector<Primitive> number_primitives();
std::vector<Primitive> list_primitives();
std::vector<Primitive> text_primitives();
std::vector<Primitive> colour_set_primitives();
std::vector<Primitive> impure_primitives();

/// The part of the library that is written in CPN ML, in the order in which it is loaded.
std::string_view basis_text();
std::string_view cpn_tools_library_text();
std::string_view calendar_text();
std::string_view outside_text();

inline Value size_value(std::size_t size) {
    return Value::integer(static_cast<std::int64_t>(size));
}

} // namespace tinct
