#include "cpn/ml/values/value.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tinct {
namespace {

constexpr unsigned max_value_depth = 2000;

static_assert(sizeof(Value::Object) == sizeof(Value));

template <typename Number>
int sign_of_difference(Number left, Number right) {
    return left < right ? -1 : (right < left ? 1 : 0);
}

int compare_reals(double left, double right) {
    if (std::isnan(left) || std::isnan(right)) {
        return sign_of_difference(std::isnan(left), std::isnan(right));
    }
    return sign_of_difference(left, right);
}

int compare_at(Value left, Value right, unsigned depth);

int compare_items(std::span<const Value> left, std::span<const Value> right, unsigned depth) {
    for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
        if (const int order = compare_at(left[index], right[index], depth + 1)) {
            return order;
        }
    }
    return sign_of_difference(left.size(), right.size());
}

int compare_at(Value left, Value right, unsigned depth) {
    // Lists can be long, so their spines are walked and not recursed over.
    while (left != right && left.kind() == ValueKind::Cons && right.kind() == ValueKind::Cons) {
        if (const int order = compare_at(left.head(), right.head(), depth + 1)) {
            return order;
        }
        left = left.tail();
        right = right.tail();
    }
    if (left == right) {
        return 0;
    }
    if (left.kind() != right.kind()) {
        return sign_of_difference(left.kind(), right.kind());
    }
    switch (left.kind()) {
    case ValueKind::Int:
        return sign_of_difference(left.as_int(), right.as_int());
    case ValueKind::Bool:
    case ValueKind::Char:
        return sign_of_difference(left.bits(), right.bits());
    case ValueKind::Real:
        return compare_reals(left.as_real(), right.as_real());
    case ValueKind::String:
        return sign_of_difference(left.as_string().compare(right.as_string()), 0);
    default:
        check_value_depth(depth);
        return compare_items(left.items(), right.items(), depth);
    }
}

} // namespace

double Value::as_real() const {
    if (is_int()) {
        return static_cast<double>(as_int());
    }
    double number = 0;
    std::memcpy(&number, as_string().data(), sizeof number);
    return number;
}

std::vector<Value> list_to_vector(Value list) {
    std::vector<Value> elements;
    for (const Value element : ListElements(list)) {
        elements.push_back(element);
    }
    return elements;
}

void check_value_depth(unsigned depth) {
    if (depth > max_value_depth) {
        throw LimitExceeded("a value is nested more than 2,000 deep");
    }
}

void check_value_size(Value value) {
    if (value.parts() > Value::max_parts) {
        throw LimitExceeded("a value has more than 8,000,000 parts");
    }
}

int compare(Value left, Value right) {
    if (left.parts() > Value::max_parts) {
        check_value_size(right);
    }
    return compare_at(left, right, 0);
}

Value select_field(Value record, Value label) {
    if (record.kind() == ValueKind::Tuple) {
        return record[static_cast<std::size_t>(label.as_int() - 1)];
    }
    const std::span<const Value> labels = record[0].items();
    const auto position = std::find(labels.begin(), labels.end(), label) - labels.begin();
    return record[static_cast<std::size_t>(position) + 1];
}

} // namespace tinct
