#pragma once

#include "cpn/formats/pnml/graph.hpp"
#include "cpn/formats/pnml/sorts.hpp"

namespace tinct {

/// The tokens of an initial marking or of an arc.
struct TokenText {
    /// In CPN ML.
    std::string text;
    /// Of all colours together, where the file says so plainly.
    std::optional<std::int64_t> count;
};

/// Reads the markings and weights of place/transition nets: "3", the name of one of TAPAAL's
/// constants, or PIPE's number for each token class, as in "Red,2,Blue,1".
class TokenCounts {
public:
    /// Several token classes are declared as an enumeration. A single one is no colour.
    TokenCounts(pugi::xml_node pnml, Sorts& sorts);

    /// That of the places.
    const std::string& colour_set() const { return colour_set_; }
    TokenText tokens_in(const std::string& text) const;
    std::int64_t number_in(const std::string& text) const;

    static bool names_classes(std::string_view text) {
        return text.find(',') != std::string_view::npos;
    }

private:
    std::vector<std::pair<std::string, std::int64_t>> counts_in(const std::string& text) const;

    std::string colour_set_ = "unit";
    /// By the id of each class that is switched on: its constructor, if there are several.
    std::map<std::string, std::string> colours_;
    /// The class of a bare number.
    std::string default_class_ = "Default";
    std::map<std::string, std::string> constants_;
};

} // namespace tinct
