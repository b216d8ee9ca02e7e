#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// Finds the places or the transitions of a flat net by any of their names.
class NameIndex {
public:
    /// `what` is "place" or "transition".
    explicit NameIndex(std::string what) : what_(std::move(what)) {}

    /// An element's own name hides the short names of others.
    void add(const std::string& name, std::uint32_t element, bool is_own_name);

    /// Refuses an unknown name.
    const std::vector<std::uint32_t>& all(const Name& name) const;
    /// Also refuses a name that several have.
    std::uint32_t the_one(const Name& name) const;
    std::vector<std::string> names() const;

private:
    struct Entry {
        std::vector<std::uint32_t> elements;
        bool is_own_name = false;
    };

    std::string what_;
    std::map<std::string, Entry> entries_;
    /// By element.
    std::vector<std::string> own_names_;
};

/// A net with its instances written out, and each port, socket and fusion set made one place.
///
/// What comes from a module is named as CPN Tools names it: `Module'Name 1` in the module's first
/// instance. It is also known as `Module'Name_1`, `Module'Name`, `instance.Name` and `Name`.
struct FlatNet {
    std::vector<Place> places;
    std::vector<Transition> transitions;
    NameIndex place_names{"place"};
    NameIndex transition_names{"transition"};
    /// Errors that leave the rest of the net worth checking, and warnings.
    std::vector<Diagnostic> diagnostics;
};

FlatNet flatten(const Net& net);

template <typename Element>
void check_distinct_names(const std::vector<Element>& elements, const std::string& what,
                          DiagnosticList& diagnostics) {
    std::map<std::string_view, const Name*> seen;
    for (const Element& element : elements) {
        const auto [earlier, is_new] = seen.emplace(element.name.text, &element.name);
        if (!is_new) {
            const std::string article = what.find_first_of("aeio") == 0 ? "an " : "a ";
            diagnostics.add(
                Diagnostic{element.name.span,
                           "there is already " + article + what + " '" + element.name.text + "'",
                           {"the first is at " + describe_location(earlier->second->span)}});
        }
    }
}

} // namespace tinct
