#pragma once

// Coverage as a report on source lines shows it: how often each condition was true and false.
// Unlike the criterion, it does not ask whether the outcome decided anything.

#include "testgen/conditions/analysis.hpp"

#include <map>
#include <set>

namespace tinct {

/// It adds up the tests of any number of variants of one net.
class LineCoverage {
public:
    struct Condition {
        Probe probe;
        std::uint64_t times_true = 0;
        std::uint64_t times_false = 0;

        enum class Gap { None, NeverEvaluated, NeverTrue, NeverFalse, NeverTaken };
        Gap gap() const;
    };

    struct Transition {
        Name name;
        std::uint64_t fired = 0;
        std::uint64_t refused = 0;
    };

    /// Those that the guards and arcs can come to, in the order of their text.
    std::vector<Condition> conditions() const;
    std::vector<Transition> transitions() const;

private:
    friend class LineCounter;

    /// The file, the element, the two ends, the kind and the text.
    using Location = std::tuple<std::string, std::string, std::uint32_t, std::uint32_t, Probe::Kind,
                                std::string>;

    Condition& condition_for(const Probe& probe);

    std::map<Location, Condition> conditions_;
    /// By written position.
    std::map<std::uint32_t, Transition> transitions_;
};

/// Such as "never true".
std::string_view to_string(LineCoverage::Condition::Gap gap);

/// Counts the tests of one variant. A step counts once for each outcome that it shows.
class LineCounter {
public:
    LineCounter(const PreparedNet& net, LineCoverage& coverage);

    void add(const Run& test);
    /// A step that the tests take so many times. Its change is needed only in a timed net.
    void add(const Attempt& step, std::uint64_t times);

private:
    using Outcomes = std::set<std::pair<ProbeId, bool>>;

    Outcomes outcomes_of(const Attempt& step);

    const PreparedNet& net_;
    std::vector<Facets> facets_;
    EvaluationCache cache_;
    Analyser analyser_;
    /// By probe. Null for one that is not reported.
    std::vector<LineCoverage::Condition*> conditions_;
    std::vector<LineCoverage::Transition*> transitions_;
    std::unordered_map<Event, Outcomes, EventHash> of_events_;
    std::unordered_map<Event, Outcomes, EventHash> of_refusals_;
};

} // namespace tinct
