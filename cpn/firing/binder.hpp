#pragma once

#include "cpn/firing/evaluator.hpp"

namespace tinct {

/// A binding under way: complete, or waiting for a token.
struct Candidate {
    TransitionId transition = 0;
    /// The next step of the transition's plan.
    std::uint32_t step = 0;
    std::vector<Value> values = {};
    /// The tokens that it needs so far. A colour may be listed more than once.
    std::vector<Tokens> demand = {};
    /// An inscription failed. That matters only if nothing else rules the binding out, so the
    /// order in which a plan tests things never shows.
    std::shared_ptr<const InputError> failure = {};
};

/// The values as one text, with a gap for each that is empty. It is a key of `given_draws`.
std::string key_of_draws(const std::vector<std::string>& values);

/// Runs binding plans. It knows no marking: the caller offers the tokens, and checks the demand.
/// That makes each answer valid in every marking, so the fast search can remember it.
class Binder {
public:
    explicit Binder(const PreparedNet& net) : net_(&net), evaluator_(net) {}

    /// Appends the candidates that a transition has before it is given any token.
    void start(TransitionId transition, std::vector<Candidate>& found);
    /// The same for a plan that is given some values.
    void start(Candidate given, std::vector<Candidate>& found);
    /// The place from which the candidate takes next. Nothing when it is complete.
    std::optional<PlaceId> awaited_place(const Candidate& candidate) const;
    /// Appends what becomes of a waiting candidate when it takes this colour.
    void offer(const Candidate& candidate, Value colour, std::vector<Candidate>& found);

    /// Gives a fresh allowance of bindings, as `start` does. Beyond it, `offer` and `start` throw.
    void renew() { tried_ = kept_ = 0; }

    /// The tokens that a complete, enabled candidate produces. Throws its failure, if it has one.
    std::vector<Tokens> outputs(const Candidate& candidate);
    Event event_of(const Candidate& candidate);

    /// The value of a delay or a head start.
    Value time_of(const Computation& computation, const Candidate& candidate);

    /// Leaves code segments and draws to `run_code`, so that only the binding that occurs has them,
    /// each outcome with its own chance. Otherwise each outcome is a binding.
    void defer_code(bool keeps_draws = true) {
        defers_code_ = true;
        keeps_draws_ = keeps_draws;
    }
    /// A head start may read what the code gives, and is needed to tell whether a binding is ready.
    /// So is a guard that draws.
    bool defers_code_of(const PreparedTransition& transition) const {
        return defers_code_ && (transition.has_code || transition.side_effects) &&
               transition.head_starts.empty() &&
               (!transition.side_effects || transition.side_effects->tests.empty());
    }
    /// `outputs` must follow for the same candidate.
    void run_code(Candidate& candidate);

    /// Makes a binding fail if it has too many outcomes to list. Otherwise it gets a few of them.
    void insist_on_all_outcomes() { insists_on_all_outcomes_ = true; }

    /// Only for pure inscriptions. A test of one variable is then not run again for each partner
    /// that its value gets.
    void remember_tests() { remembered_.resize(remembered_count); }

    /// If set, it is told each candidate that a test rules out.
    std::function<void(const Candidate&, const MatchStep&)> on_rejection;

    Evaluator& evaluator() { return evaluator_; }

private:
    static constexpr std::size_t remembered_count = 8192;

    /// What a computation or a colour set has made of one value.
    struct Remembered {
        const void* test = nullptr;
        Value input;
        Value answer;
    };

    template <typename Work>
    Value recall(const void* test, Value input, const Work& work);
    Value value_of(const Computation& computation, const Candidate& candidate);
    bool is_legal(Value value, const ColourSet& colour_set);
    std::size_t plan_length(const Candidate& candidate) const;
    void note_tries(const Candidate& candidate, std::size_t tries);
    void advance(Candidate& candidate, std::vector<Candidate>& found);
    void keep(Candidate& candidate, std::vector<Candidate>& found);
    // In side_effects.cpp.
    std::optional<std::vector<Tokens>> occur(Candidate& candidate);
    std::optional<Candidate> outcome_of(Candidate candidate);
    std::vector<Candidate> outcomes_of(const Candidate& candidate);
    std::vector<Candidate> some_outcomes_of(const Candidate& candidate);
    std::vector<Tokens> outputs_by_script(Candidate candidate);
    void note_draws(Candidate& candidate);
    void load_references(const Candidate& candidate);

    void enumerate(const EnumerateStep& step, const Candidate& candidate,
                   std::vector<Candidate>& found);
    bool passes(const BindingStep& step, Candidate& candidate);
    bool matches(const TokenPattern& pattern, Value value, Candidate& candidate);

    const PreparedNet* net_;
    Evaluator evaluator_;
    Heap bindings_;
    std::size_t tried_ = 0;
    std::size_t kept_ = 0;
    bool defers_code_ = false;
    bool keeps_draws_ = true;
    bool insists_on_all_outcomes_ = false;
    /// What `run_code` has made for `outputs`.
    std::optional<std::vector<Tokens>> drawn_outputs_;
    /// A direct-mapped cache. Empty unless tests are remembered.
    std::vector<Remembered> remembered_;
    /// Its vectors keep their memory from one offer to the next, as most offers are refused.
    Candidate offered_;
};

} // namespace tinct
