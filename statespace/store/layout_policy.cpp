#include "statespace/store/layout_policy.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A place keeps its bit fields while they take no more than this, however few are in use...
constexpr std::size_t always_dense_bits = 256;
/// ...or no more than this for each colour that a typical marking holds.
constexpr std::size_t dense_bits_per_colour = 48;
constexpr std::size_t least_capacity = 4;

std::vector<std::size_t> most_colours_held(const std::vector<Holdings>& sample,
                                           std::size_t places) {
    std::vector<std::size_t> most(places);
    for (const Holdings& marking : sample) {
        std::size_t run = 0;
        for (std::size_t index = 0; index < marking.size(); ++index) {
            const PlaceId place = marking[index].place;
            run = index > 0 && marking[index - 1].place == place ? run + 1 : 1;
            most[place] = std::max(most[place], run);
        }
    }
    return most;
}

} // namespace

LayoutPolicy::LayoutPolicy(const PreparedNet& net, const ColourTable& colours)
    : colours_(&colours) {
    for (const PreparedPlace& place : net.places) {
        const double bound = std::min(place.colour_set->size_bound(), double{max_count});
        most_colours_.push_back(static_cast<std::size_t>(bound));
    }
}

Layout LayoutPolicy::first_layout(const Holdings& initial_marking) const {
    Layout tight =
        fit(std::vector<PlaceForm>(most_colours_.size()), initial_marking, {initial_marking});
    // Tokens tend to gather elsewhere as they were gathered at first. So uncoloured places that
    // start empty get the widest field there is, or as much as the spare bits allow.
    std::vector<bool> starts_marked(most_colours_.size());
    unsigned widest = 1;
    for (const Holding& holding : initial_marking) {
        starts_marked[holding.place] = true;
        widest = std::max(widest, tight.forms()[holding.place].width);
    }
    for (unsigned width = widest; width > 1; --width) {
        std::vector<PlaceForm> forms = tight.forms();
        for (PlaceId place = 0; place < forms.size(); ++place) {
            forms[place].width =
                most_colours_[place] == 1 && !starts_marked[place] ? width : forms[place].width;
        }
        if (Layout roomy(std::move(forms)); roomy.word_count() == tight.word_count()) {
            return roomy;
        }
    }
    return tight;
}

Layout LayoutPolicy::widen(const Layout& layout, const Holdings& misfits,
                           const std::vector<Holdings>& sample) const {
    return fit(layout.forms(), misfits, sample);
}

Layout LayoutPolicy::fit(std::vector<PlaceForm> forms, const Holdings& holdings,
                         const std::vector<Holdings>& sample) const {
    for (const Holding& holding : holdings) {
        unsigned& width = forms[holding.place].width;
        width = std::max(width, static_cast<unsigned>(std::bit_width(holding.count)));
    }
    const std::vector<std::size_t> held = most_colours_held(sample, forms.size());
    for (PlaceId place = 0; place < forms.size(); ++place) {
        PlaceForm& form = forms[place];
        const std::size_t seen = colours_->count(place);
        // A place that is nearly full grows along, so that it does not ask for the next pass.
        if (!form.sparse && 4 * seen + 1 > 3 * std::size_t{form.capacity}) {
            const std::size_t roomy = std::max(2 * seen, least_capacity);
            form.capacity = static_cast<ColourId>(std::max(
                {std::min(roomy, most_colours_[place]), seen, std::size_t{form.capacity}}));
        }
        form.sparse =
            form.sparse ||
            seen * form.width > std::max(always_dense_bits, held[place] * dense_bits_per_colour);
    }
    return Layout(std::move(forms));
}

} // namespace tinct
