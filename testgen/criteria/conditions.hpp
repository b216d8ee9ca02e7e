#pragma once

#include "testgen/criteria/criterion.hpp"

namespace tinct {

constexpr std::string_view conditions_name = "conditions";

/// The criterion that aims at faults, which docs/reference/criteria.md describes.
std::shared_ptr<const Criterion> conditions_criterion(const PreparedNet& net);

/// Whether an item of that criterion is just a facet, with no value or history.
bool is_basic_item(const Criterion::Key& key, unsigned facet);

/// Of the constants that an item of that criterion depends on.
std::uint64_t fingerprint_of_item(const Criterion& conditions, const Criterion::Key& key,
                                  unsigned facet);

} // namespace tinct
