#pragma once

#include "cpn/net/prepared_net.hpp"
#include "statespace/store/layout.hpp"

namespace tinct {

/// Chooses the form of each place, and changes it when markings outgrow it. Every change costs a
/// pass over the store, so it leaves room to spare.
class LayoutPolicy {
public:
    LayoutPolicy(const PreparedNet& net, const ColourTable& colours);

    Layout first_layout(const Holdings& initial_marking) const;
    /// A layout in which the misfits fit too. `sample` holds some recent markings.
    Layout widen(const Layout& layout, const Holdings& misfits,
                 const std::vector<Holdings>& sample) const;

private:
    Layout fit(std::vector<PlaceForm> forms, const Holdings& holdings,
               const std::vector<Holdings>& sample) const;

    const ColourTable* colours_;
    /// For each place, the most colours that it can ever hold.
    std::vector<std::size_t> most_colours_;
};

} // namespace tinct
