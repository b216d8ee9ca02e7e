#pragma once

// The engines that visit markings one by one.

#include "statespace/check/engine.hpp"
#include "statespace/check/random_search.hpp"

namespace tinct {

/// For a `DeadlockQuery` or a `ReachabilityQuery`.
MarkingTest test_for(const Query& query, const PreparedNet& net);
/// That the number of a bound has this value.
MarkingTest test_for(BoundQuery query, std::int64_t value, const PreparedNet& net);

/// Searches breadth-first for deadlocks and other markings, and stops once it has found them all.
/// For a bound it goes through all. Its runs are shortest ones.
class OnTheFlyEngine final : public Engine {
public:
    OnTheFlyEngine(NetPointer net, const SearchOptions& options)
        : net_(std::move(net)), options_(options) {}

    std::string_view name() const override { return "breadth-first search"; }
    Preserves preserves() const override { return Preserves::Markings; }
    bool accepts(const Query& query) const override;

private:
    Answers search(const std::vector<Query>& queries, Context& context) const override;
    void add_runs_to_bounds(const std::vector<Query>& queries, std::vector<Verdict>& verdicts,
                            Context& context) const;

    NetPointer net_;
    SearchOptions options_;
};

/// Follows every arc, and keeps none.
class CountingEngine final : public Engine {
public:
    CountingEngine(NetPointer net, const SearchOptions& options)
        : net_(std::move(net)), options_(options) {}

    std::string_view name() const override { return "enumeration"; }
    Preserves preserves() const override { return Preserves::Arcs; }
    bool accepts(const Query& query) const override {
        return std::holds_alternative<CountQuery>(query);
    }

private:
    Answers search(const std::vector<Query>& queries, Context& context) const override;

    NetPointer net_;
    SearchOptions options_;
};

/// Can find a deadlock far beyond any limit on states, and can never show that there is none.
class WalkEngine final : public Engine {
public:
    WalkEngine(NetPointer net, WalkStyle style, std::uint64_t seed, const SearchOptions& options)
        : net_(std::move(net)), style_(style), seed_(seed), options_(options) {}

    std::string_view name() const override { return "random walks"; }
    Preserves preserves() const override { return Preserves::Nothing; }
    bool accepts(const Query& query) const override {
        return std::holds_alternative<DeadlockQuery>(query);
    }

private:
    Answers search(const std::vector<Query>& queries, Context& context) const override;

    NetPointer net_;
    WalkStyle style_;
    std::uint64_t seed_;
    SearchOptions options_;
};

} // namespace tinct
