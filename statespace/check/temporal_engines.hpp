#pragma once

// The engines that visit markings one by one, and answer about runs.

#include "statespace/check/engine.hpp"

namespace tinct {

/// Builds the whole state graph, and checks CTL and LTL on it.
class GraphEngine final : public Engine {
public:
    GraphEngine(NetPointer net, const SearchOptions& options)
        : net_(std::move(net)), options_(options) {}

    std::string_view name() const override { return "state graph"; }
    Preserves preserves() const override { return Preserves::Arcs; }
    bool accepts(const Query& query) const override { return is_about_runs(query); }

private:
    Answers search(const std::vector<Query>& queries, Context& context) const override;

    NetPointer net_;
    SearchOptions options_;
};

/// Checks LTL on states that are made as they are needed, and that all formulas share. It can find
/// a counterexample in an infinite net.
class ProductEngine final : public Engine {
public:
    static constexpr std::string_view method = "product search";

    ProductEngine(NetPointer net, const SearchOptions& options)
        : net_(std::move(net)), options_(options) {}

    std::string_view name() const override { return method; }
    Preserves preserves() const override { return Preserves::Arcs; }
    bool accepts(const Query& query) const override {
        return std::holds_alternative<LtlQuery>(query);
    }

private:
    Answers search(const std::vector<Query>& queries, Context& context) const override;

    NetPointer net_;
    SearchOptions options_;
};

} // namespace tinct
