#pragma once

#include "cpn/agents/chart.hpp"
#include "cpn/agents/fragment.hpp"

namespace tinct {

/// The colour sets, variables and functions that the translation declares. None of their names is
/// one that the net has already.
class Vocabulary {
public:
    explicit Vocabulary(const Net& net);

    /// Whether the net declares the value, so that it cannot be a new name for a parameter.
    bool is_constant(const std::string& name) const { return constants_.contains(name); }

    // Each is declared when it is first asked for.
    /// Of no part it is `unit`, and of one that part.
    Name product_of(const std::vector<Name>& parts);
    Name list_of(const Name& element);
    /// There is one for each owner, name and colour set.
    std::string variable(const std::string& owner, const std::string& name, const Name& colour_set);
    /// The value, if it lies in the colour set. Otherwise an error that names the channel.
    Fragment checked(const Fragment& value, const Name& colour_set, const Channel& channel);

    const Fragment& declarations() const { return declarations_; }

private:
    /// `declare` makes the declaration for the name that it is given.
    std::string once(const std::string& key, const std::string& stem, const Span& origin,
                     const std::function<Fragment(const std::string&)>& declare);

    std::set<std::string> constants_;
    std::set<std::string> taken_;
    std::map<std::string, std::string> by_key_;
    Fragment declarations_;
};

/// The values that the net's declarations introduce.
std::set<std::string> constants_of(const Net& net);

/// The text as a CPN ML string.
std::string quoted_name(const std::string& text);

} // namespace tinct
