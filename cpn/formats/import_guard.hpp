#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// Inscriptions see all declarations. So a declaration after an `import` could change the imported
/// net by hiding a name that it uses, and is refused.
class ImportGuard {
public:
    /// How much a net holds.
    struct Extent {
        std::size_t modules;
        std::size_t places;
        std::size_t transitions;
    };

    static Extent extent_of(const Net& net) {
        return {net.modules.size(), net.places.size(), net.transitions.size()};
    }

    /// Takes note of the names that are used by what the net has gained.
    void note(const Net& net, Extent before);
    void check(const Net& net, DiagnosticList& diagnostics) const;

private:
    /// For each name, the number of declarations when an import first used it.
    std::map<std::string, std::size_t> used_;
};

} // namespace tinct
