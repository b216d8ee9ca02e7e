#pragma once

// A diagram declares no variables. They and their types follow from its assignments.

#include "cpn/formats/agents/plantuml/hierarchy.hpp"
#include "cpn/formats/agents/plantuml/typing.hpp"

#include <set>

namespace tinct {

/// What the net that imports a diagram declares.
struct NetDeclarations {
    /// Constants, functions and shared variables.
    std::set<std::string> values;
    std::set<std::string> channels;
};

/// The variables of one diagram whose every value can be computed.
class UmlVariables {
public:
    UmlVariables(const std::vector<FlatMachine>& machines, const NetDeclarations& declared);

    bool contains(const std::string& name) const { return variables_.contains(name); }
    /// Each is an int that starts at 0, or a bool that starts false.
    std::vector<AgentVariable> declarations() const;

    /// The guard in CPN ML, if it can be computed.
    std::optional<Expression> guard_of(const UmlLabel& label) const;
    /// The same for the value that one of the label's actions gives to one of these variables.
    std::optional<Expression> value_of(const UmlAssignment& assignment,
                                       const UmlLabel& label) const;

private:
    struct Variable {
        Name name;
        UmlType type = UmlType::Int;
    };

    UmlScope scope_of(const UmlLabel& label) const;

    const NetDeclarations& declared_;
    std::map<std::string, Variable> variables_;
};

} // namespace tinct
