#include "cpn/formats/agents/plantuml/configurations.hpp"

#include "cpn/source/checkpoint.hpp"

#include <algorithm>

namespace tinct {
namespace {

using Configurations = std::vector<UmlPositions>;

class ConfigurationFinder {
public:
    ConfigurationFinder(const UmlDiagram& diagram, const UmlTransition& transition,
                        Warnings& warnings)
        : diagram_(diagram), transition_(transition), warnings_(warnings) {}

    Configurations find() const {
        Configurations found{{}};
        for (const std::size_t state : outermost_crossed(diagram_, transition_.from, transition_)) {
            found = combined(found, around_sources(state));
        }
        if (found.empty()) {
            throw InputError(transition_.span, "a region that this leaves has no state to be in");
        }
        return found;
    }

private:
    /// The state is a source or contains one. Its regions without a source may be in any state.
    Configurations around_sources(std::size_t state) const {
        if (std::ranges::count(transition_.from, state) > 0) {
            return interrupts() ? all_of_state(state) : completed(state);
        }
        Configurations found{{}};
        for (const std::size_t region : diagram_.states[state].regions) {
            const UmlPositions members = diagram_.members_around(transition_.from, region);
            for (const std::size_t member : members) {
                found = combined(found, around_sources(member));
            }
            if (members.empty()) {
                found = combined(found, all_of_region(region));
            }
        }
        return found;
    }

    bool interrupts() const {
        const UmlLabel& label = transition_.label;
        return transition_.from.size() == 1 && (label.has_timer || label.is_change_event ||
                                                !label.triggers.empty() || transition_.is_internal);
    }

    Configurations completed(std::size_t state) const {
        Configurations found{diagram_.states[state].regions.empty() ? UmlPositions{state}
                                                                    : UmlPositions()};
        for (const std::size_t region : diagram_.states[state].regions) {
            Configurations ends;
            for (const std::size_t member : diagram_.regions[region].members) {
                if (diagram_.states[member].kind == UmlState::Kind::End) {
                    ends.push_back({member});
                }
            }
            if (ends.empty()) {
                warn(warnings_, transition_.span,
                     "this has no trigger, and its source has no '[*]' to end at, so it is taken "
                     "from any state within");
            }
            found = combined(found, ends.empty() ? all_of_region(region) : ends);
        }
        return found;
    }

    Configurations all_of_state(std::size_t state) const {
        Configurations found{diagram_.states[state].regions.empty() ? UmlPositions{state}
                                                                    : UmlPositions()};
        for (const std::size_t region : diagram_.states[state].regions) {
            found = combined(found, all_of_region(region));
        }
        return found;
    }

    Configurations all_of_region(std::size_t region) const {
        if (diagram_.has_threads(region)) {
            throw InputError(transition_.span,
                             "leaving a state while the threads of a fork run is not supported",
                             {"draw the threads as regions, with '--' between them"});
        }
        Configurations found;
        for (const std::size_t member : diagram_.regions[region].members) {
            const UmlState::Kind kind = diagram_.states[member].kind;
            if (kind == UmlState::Kind::Plain || kind == UmlState::Kind::End) {
                std::ranges::move(all_of_state(member), std::back_inserter(found));
            }
        }
        return found;
    }

    Configurations combined(const Configurations& firsts, const Configurations& seconds) const {
        constexpr std::size_t most = 10'000;
        if (firsts.size() * seconds.size() > most) {
            throw InputError(transition_.span,
                             "this can be taken from more than 10,000 combinations of states");
        }
        Configurations pairs;
        for (const UmlPositions& first : firsts) {
            checkpoint();
            for (const UmlPositions& second : seconds) {
                std::ranges::copy(second, std::back_inserter(pairs.emplace_back(first)));
            }
        }
        return pairs;
    }

    const UmlDiagram& diagram_;
    const UmlTransition& transition_;
    Warnings& warnings_;
};

} // namespace

bool stays_active(const UmlDiagram& diagram, std::size_t state, const UmlTransition& transition) {
    const auto lies_within = [&](std::size_t end) {
        return end != state && std::ranges::count(diagram.ancestry(end), state) > 0;
    };
    return std::ranges::all_of(transition.from, lies_within) &&
           std::ranges::all_of(transition.to, lies_within);
}

UmlPositions outermost_crossed(const UmlDiagram& diagram, const UmlPositions& ends,
                               const UmlTransition& transition) {
    UmlPositions outermost;
    for (std::size_t state : ends) {
        while (diagram.parent_of(state) != 0 &&
               !stays_active(diagram, diagram.parent_of(state), transition)) {
            state = diagram.parent_of(state);
        }
        if (std::ranges::count(outermost, state) == 0) {
            outermost.push_back(state);
        }
    }
    return outermost;
}

std::vector<UmlPositions> configurations_left_by(const UmlDiagram& diagram,
                                                 const UmlTransition& transition,
                                                 Warnings& warnings) {
    return ConfigurationFinder(diagram, transition, warnings).find();
}

} // namespace tinct
