#pragma once

// Markings of timed nets.

#include "cpn/ml/values/model_time.hpp"
#include "cpn/net/prepared_net.hpp"

namespace tinct {

inline Value clock_of(const PreparedNet& net, const Marking& marking) {
    return marking[net.clock.value()].entries()[0].colour;
}

Marking without_stamps(const Marking& marking);

/// The earliest time stamp after `now`. Undefined when there is none.
Value next_stamp_after(Value now, const Marking& marking);

/// The tokens of this colour with the earliest stamps, in that order. There must be enough.
std::vector<Multiset::Entry> oldest(const Multiset& tokens, Value colour, Count count);

} // namespace tinct
