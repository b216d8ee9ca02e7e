#pragma once

#include "cpn/prepare/preparation.hpp"

namespace tinct {

/// Compiles conditions that may read places, once those have been declared.
class PredicateCompiler {
public:
    explicit PredicateCompiler(Preparation& preparation)
        : preparation_(preparation), environment_(preparation.environment) {}

    /// Puts each place in scope as the multiset that it holds. After a step it is `Place'`.
    void declare_places(bool after);

    /// Puts one place in scope under this name, with its time stamps.
    void declare_marking(const std::string& name, PlaceId place);
    /// What is compiled from now on has no say in whether the net has a state space.
    void turn_to_measures() { only_measures_ = true; }

    /// An integer or a real, or else a list of either.
    Predicate compile_number(Expression number, std::vector<std::uint32_t> inputs,
                             std::string title, bool is_list = false);
    /// Whether some number has been a real.
    bool has_met_real() const { return has_met_real_; }
    Predicate compile(Expression condition, std::vector<std::uint32_t> inputs, std::string title);
    /// One that reads only places, with its counting form.
    Predicate compile_for_marking(Expression condition, const std::string& title);
    /// The same for an integer, whose form says that it is at most zero.
    Predicate compile_bounded(Expression number, const std::string& title);
    PreparedObservation compile(const Observation& observation);

private:
    void declare_place(const std::string& name, const std::vector<std::uint32_t>& places,
                       bool after);
    Predicate compile_checked(const Expression& expression, std::vector<std::uint32_t> inputs,
                              std::string title);
    Expression tokens_of(const Name& place_name);
    void note_clash(const std::string& name, bool is_constructor);
    void check(Expression& condition, const std::string& title);
    bool is_constructor(const std::string& name) const;

    Preparation& preparation_;
    Environment& environment_;
    bool has_met_real_ = false;
    bool only_measures_ = false;
    std::map<std::uint32_t, Predicate::PlaceRead> places_;
    /// For each place whose name means something else too, a note for errors.
    std::map<std::string, std::string> clashes_;
};

} // namespace tinct
