#include "testgen/criteria/condition_keys.hpp"

namespace tinct {
namespace {

class ConditionsFollower final : public Follower {
public:
    explicit ConditionsFollower(const ConditionTables& tables)
        : tables_(tables), cache_(tables.net), analyser_(tables.net, tables.facets, cache_) {
        cache_.evaluator().be_impatient();
    }

    void add_items(const Attempt& attempt, ItemGroups& groups) override {
        groups_ = &groups;
        transition_ = tables_.net.transitions[attempt.event.transition].written_position;
        analysis_ = &analyser_.analyse(attempt);
        const std::vector<FacetId>& reasons = analysis_->reasons;
        if (attempt.is_refused && reasons.empty()) {
            return;
        }
        is_strong_ = analysis_->is_strong;
        // What a guard refuses alone covers the weak items too.
        is_weak_ = attempt.is_refused &&
                   tables_.facets[attempt.event.transition][reasons[0]].kind == Facet::Kind::Guard;
        if (is_strong_) {
            add_paths_and_distances(attempt.is_refused);
        }
        if (reasons.size() > 1) {
            add_several_reasons();
        }
        add_in_context(Kind::Plain, 0, 0);
        add_values(attempt);
        add_histories(attempt);
    }

    void advance(const Attempt& step) override {
        tables_.history.advance(history_, step, analyser_.analyse(step));
    }

    std::any memory() const override { return history_; }

    void recall(const std::any& memory) override {
        history_ = memory.has_value() ? std::any_cast<History>(memory) : History();
    }

private:
    using Kind = ItemFamily::Kind;

    void add(Kind kind, std::size_t index, Value value, Value other, std::uint64_t facets) {
        add({transition_, kind, static_cast<std::uint32_t>(index)}, value, other, facets);
    }

    /// Filling it in place is much faster than copying it there.
    void add(const ItemFamily& family, Value value, Value other, std::uint64_t facets) {
        ItemGroup& group = groups_->emplace_back();
        group.key = {family.number(), value, other};
        group.facets = facets;
    }

    void add_in_context(Kind kind, std::uint32_t first, std::uint32_t second,
                        Value value = Value::unit(), Value other = Value::unit()) {
        for (std::uint32_t word = 0; word < analysis_->facets.size(); ++word) {
            const std::uint64_t facets = analysis_->facets[word];
            const std::uint64_t asked = word == 0 ? 1U << Facets::asked : 0;
            if (const std::uint64_t shown = asked | (is_strong_ ? facets : 0); shown != 0) {
                const ItemFamily family{transition_, kind, word, first, second};
                add(family, value, other, shown);
            }
            if (facets != 0 && is_weak_) {
                const ItemFamily family{transition_, kind, word, first, second, true};
                add(family, value, other, facets);
            }
        }
    }

    void add_several_reasons() {
        values_.clear();
        for (const FacetId reason : analysis_->reasons) {
            values_.push_back(Value::integer(static_cast<std::int64_t>(reason)));
        }
        heap_.clear();
        add(Kind::SeveralReasons, 0, intern(heap_.list(values_)), Value::unit(), 1);
    }

    void add_paths_and_distances(bool is_refused) {
        for (const auto& [inscription, path] : analysis_->paths) {
            add(Kind::Path, inscription, path, Value::boolean(is_refused), 1);
        }
        constexpr double largest_distance = 1e30;
        constexpr std::uint64_t all_grades = (1U << distance_grades.size()) - 1;
        for (const auto& [side, distance] : analysis_->distances) {
            const auto missed =
                std::ranges::lower_bound(distance_grades, distance) - distance_grades.begin();
            add(Kind::Distance, side, Value::unit(), Value::unit(), all_grades >> missed << missed);
            groups_->back().distance = static_cast<float>(std::min(distance, largest_distance));
        }
    }

    void add_values(const Attempt& attempt) {
        tables_.features[attempt.event.transition].find_values(attempt, cache_, values_);
        for (std::uint32_t first = 0; first < values_.size(); ++first) {
            if (!values_[first].is_defined()) {
                continue;
            }
            add_in_context(Kind::Value, first, 0, values_[first]);
            for (std::uint32_t second = first + 1; second < values_.size(); ++second) {
                if (values_[second].is_defined()) {
                    add_in_context(Kind::TwoValues, first, second, values_[first], values_[second]);
                }
            }
        }
    }

    void add_histories(const Attempt& attempt) {
        add_in_context(Kind::LastStep, 0, 0, name_of(history_.last_step));
        const HistoryRules& rules = tables_.history;
        const std::vector<const Term*>& inputs = rules.traced_inputs(attempt.event.transition);
        for (std::uint32_t input = 0; input < inputs.size(); ++input) {
            const TokenHistory past = HistoryRules::find(history_, *inputs[input], attempt, cache_);
            add_in_context(Kind::Maker, input, 0, name_of(past.maker));
            const std::vector<HistoryRules::Mark>& marks = rules.marks_of(inputs[input]->place);
            for (std::size_t mark = 0; mark < marks.size(); ++mark) {
                add_in_context(Kind::Mark, input, 0, marks[mark].name,
                               Value::boolean(((past.marks >> mark) & 1U) != 0));
            }
        }
    }

    Value name_of(std::optional<TransitionId> transition) const {
        return transition ? tables_.names[*transition] : Value::unit();
    }

    const ConditionTables& tables_;
    EvaluationCache cache_;
    Analyser analyser_;
    History history_;
    Heap heap_;
    std::vector<Value> values_;

    // Of the attempt under way.
    std::uint32_t transition_ = 0;
    const Analysis* analysis_ = nullptr;
    bool is_strong_ = false;
    bool is_weak_ = false;
    ItemGroups* groups_ = nullptr;
};

} // namespace

ConditionTables::ConditionTables(const PreparedNet& prepared)
    : net(prepared), facets(facets_of(net)), history(net, facets) {
    for (TransitionId transition = 0; transition < net.transitions.size(); ++transition) {
        features.emplace_back(net, transition);
        names.push_back(permanent_string(net.transitions[transition].name.text));
    }
}

std::unique_ptr<Follower> conditions_follower(const ConditionTables& tables) {
    return std::make_unique<ConditionsFollower>(tables);
}

} // namespace tinct
