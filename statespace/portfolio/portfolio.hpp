#pragma once

#include "statespace/check/engine.hpp"

namespace tinct {

enum class EngineChoice {
    /// All of the others, walks and the product search.
    Auto,
    Explicit,
    /// Saturation.
    Symbolic,
    Stubborn,
    /// Invariants, traps and the state equation.
    Structural,
};

/// "auto", "explicit", "symbolic", "stubborn" or "structural". The empty name is "auto".
std::optional<EngineChoice> engine_named(std::string_view name);

struct PortfolioOptions {
    EngineChoice choice = EngineChoice::Auto;
    /// For the walks.
    std::uint64_t seed = 1;
    /// Whether a count by saturation comes with the bounds of the places.
    bool wants_bounds = false;
};

/// Answers any query, by whichever method gets there first.
///
/// The explicit search begins, so a small net is answered as if there were nothing else. It then
/// starts again with ever more states, and in between the other methods take `Rounds` on the net's
/// unfolding. They all end when the explicit search meets the limit on states.
///
/// What a method has proved on the unfolding counts only once it is also known that no inscription
/// fails in a reachable marking. Each witness is replayed by the plain rule.
class PortfolioEngine final : public Engine {
public:
    PortfolioEngine(NetPointer net, const SearchOptions& search, const PortfolioOptions& options)
        : net_(std::move(net)), search_(search), options_(options) {}

    std::string_view name() const override { return "portfolio"; }
    Preserves preserves() const override {
        const bool drops_arcs = options_.choice == EngineChoice::Stubborn ||
                                options_.choice == EngineChoice::Structural;
        return drops_arcs ? Preserves::Markings : Preserves::Arcs;
    }
    bool accepts(const Query& /*query*/) const override { return true; }

private:
    Answers search(const std::vector<Query>& queries, Context& context) const override;

    NetPointer net_;
    SearchOptions search_;
    PortfolioOptions options_;
};

} // namespace tinct
