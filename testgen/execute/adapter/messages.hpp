#pragma once

// What an adapter says, and how that is compared with what the net expects.

#include "testgen/conformance/observer.hpp"

namespace tinct {

struct Reply {
    enum class Kind { Done, Refused, OwnEvent };

    Kind kind = Kind::Done;
    /// For a refusal, if it gives one.
    std::string reason = {};
    /// For an event of the system's own. The label is canonical JSON.
    std::string transition = {};
    std::string label = {};
    Observed observed = {};
};

/// Throws an `AdapterError` if the line is no reply, or reports an error.
Reply read_reply(const std::string& line, const PreparedNet& net);

/// One text for all spellings of a value.
std::string canonical_json(const std::string& text);

/// How one observation differs. Of an unordered list, only the elements that differ are kept.
struct Difference {
    /// The observation's name, with the fields that differ, such as "Fleet (energy)".
    std::string subject;
    std::vector<std::string> expected;
    std::vector<std::string> actual;
};

/// Reals may differ by a billionth.
std::vector<Difference> differences(const Observed& expected, const Observed& actual,
                                    const PreparedNet& net);

} // namespace tinct
