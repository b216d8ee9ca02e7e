#include "cpn/ml/runtime/record_shape.hpp"

#include "cpn/ml/typing/types.hpp"
#include "cpn/ml/values/heap.hpp"

#include <algorithm>
#include <numeric>

namespace tinct {

Value label_value(const std::string& label) {
    const bool is_number = label[0] >= '0' && label[0] <= '9';
    return is_number ? Value::integer(std::stoll(label)) : permanent_string(label);
}

std::vector<std::size_t> field_order(const std::vector<std::string>& labels) {
    std::vector<std::size_t> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) {
        return label_less(labels[left], labels[right]);
    });
    return order;
}

Value record_shape(std::vector<std::string> labels) {
    std::sort(labels.begin(), labels.end(), label_less);
    if (are_tuple_labels(labels)) {
        return {};
    }
    std::vector<Value> values(labels.size());
    std::transform(labels.begin(), labels.end(), values.begin(), label_value);
    return intern(Heap().tuple(values));
}

} // namespace tinct
