#pragma once

#include "cpn/formats/pnml/token_counts.hpp"

namespace tinct {

/// What an arc does.
struct ArcText {
    Arc::Kind kind;
    /// Of an inhibitor arc, its weight. "1" is an arc that needs no inscription.
    TokenText tokens;
};

/// Takes the labels that say which tokens lie on a place and which an arc moves, in the forms of
/// place/transition nets and of high-level nets, and writes them in CPN ML.
class Inscriptions {
public:
    Inscriptions(pugi::xml_node pnml, Sorts& sorts, DiagnosticList& diagnostics);

    std::string take_colour_set(pugi::xml_node place);
    TokenText take_initial_marking(pugi::xml_node place, const std::string& colour_set);
    std::optional<std::int64_t> take_capacity(pugi::xml_node place) const;
    std::optional<std::string> take_guard(pugi::xml_node transition);
    ArcText take_arc(const PnmlArc& arc, const std::string& colour_set);

private:
    /// TAPAAL writes each marking and weight both as a number and as a term, and keeps only one of
    /// them up to date.
    enum class Form { Unstated, Plain, Coloured };

    pugi::xml_node coloured_label(pugi::xml_node object, const char* name) const;
    void check_agreement(const TokenText& term, const std::string& plain,
                         std::string_view by_default) const;
    TokenText plain_tokens(const std::string& text, const std::string& colour_set) const;
    std::optional<TokenText> take_term(pugi::xml_node object, const char* name);
    std::int64_t take_inhibitor_weight(const PnmlArc& arc, const std::string& weight);

    Sorts& sorts_;
    TokenCounts counts_;
    DiagnosticList& diagnostics_;
    Form form_ = Form::Unstated;
};

} // namespace tinct
