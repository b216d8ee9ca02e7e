// What a name stands for, and what to say if nothing.

#include "cpn/ml/typing/checker.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// What people who come from other languages write.
std::string foreign_spelling_hint(const std::string& name) {
    static const std::map<std::string, std::string> spellings{{"&&", "andalso"}, {"||", "orelse"}};
    const auto found = spellings.find(name);
    return found == spellings.end() ? "" : "; did you mean '" + found->second + "'?";
}

struct QueryHint {
    std::set<std::string_view> names;
    std::string_view equivalent;
};

/// For a function of CPN Tools' state space tool or of ASK-CTL, how the question is put here.
std::optional<std::string_view> query_equivalent(std::string_view name) {
    static const std::vector<QueryHint> hints{
        {{"POS", "PredAllNodes", "PredNodes", "SearchNodes", "SearchAllNodes",
          "SearchReachableNodes", "EvalNodes", "EvalAllNodes", "Reachable", "SccReachable",
          "AllReachable", "NodesInPath", "ArcsInPath", "eval_node", "NF", "Mark"},
         "'EF condition' asks whether some marking meets it, as in: EF (size P > 1)"},
        {{"INV"}, "'AG condition' asks whether every marking meets it"},
        {{"EV"}, "'AF condition' asks whether every run comes to meet it"},
        {{"ALONG"}, "'EG condition' asks whether some run always meets it"},
        {{"EXIST_UNTIL", "FORALL_UNTIL", "EXIST_NEXT", "FORALL_NEXT", "MODAL", "EXIST_MODAL",
          "FORALL_MODAL"},
         "the operators are E[a U b], A[a U b], EX and AX"},
        {{"PredAllArcs", "PredArcs", "SearchArcs", "SearchAllArcs", "EvalArcs", "EvalAllArcs",
          "eval_arc", "ListDeadTIs", "TIsDead", "BEsDead", "Bind", "TI"},
         "'EF enabled T' asks whether the transition T can occur"},
        {{"ListLiveTIs", "TIsLive", "BEsLive"}, "'AG EF enabled T' asks whether T is live"},
        {{"ListHomeMarkings", "HomeMarking", "HomeSpace", "InitialHomeMarking"},
         "'AG EF condition' asks whether a marking that meets it can always be reached"},
        {{"ListDeadMarkings", "DeadMarking"},
         "'EF deadlock' asks for a deadlock, and 'tinct deadlocks' explains them"},
        {{"UpperInteger", "LowerInteger", "UpperMultiSet", "LowerMultiSet", "NoOfNodes",
          "NoOfArcs"},
         "'AG (size P <= 2)' checks a bound, and 'tinct explore' gives the bounds and counts"}};
    for (const QueryHint& hint : hints) {
        if (hint.names.contains(name.substr(0, name.find('.')))) {
            return hint.equivalent;
        }
    }
    return std::nullopt;
}

bool is_input(const ValueEntry& entry) {
    return entry.meaning.kind == Meaning::Kind::Input;
}

/// Whether a `val` or a `fun` at the top of the net has declared it, or tried to.
bool is_global_value(const ValueEntry& entry) {
    const Meaning::Kind kind = entry.meaning.kind;
    return kind == Meaning::Kind::Constant || kind == Meaning::Kind::Primitive || entry.failure;
}

} // namespace

void Checker::refuse_unknown(const Expression& name) const {
    const std::string unknown = fmt::format("unknown name '{}'", name.name);
    if (const auto equivalent = query_equivalent(name.name)) {
        throw InputError(name.span,
                         unknown + "; a state space query of CPN Tools is written as a property "
                                   "for 'tinct verify'",
                         {std::string(*equivalent)});
    }
    const std::string hint = foreign_spelling_hint(name.name);
    throw InputError(
        name.span, unknown + (hint.empty() ? suggestion(name.name, scope_.values.names()) : hint));
}

/// In CPN Tools an inscription sees every net variable. In format 1 a later value hides one, unless
/// it is a function, which no token can be.
const ValueEntry* Checker::variable_behind(const ValueEntry& value, const Expression& name) {
    const ValueEntry* variable = scope_.values.find_if(name.name, is_input);
    if (variable == nullptr || !variables_come_first_) {
        return nullptr;
    }
    if (variable->dialect == Dialect::CpnTools || value.failure ||
        resolve(value.type)->kind == Type::Kind::Function) {
        took_hidden_variable_ = true;
        return variable;
    }
    if (hidden_variables_.insert(name.name).second) {
        warnings_.push_back(
            {name.span,
             fmt::format("'{}' is the value here, which hides the earlier 'var'", name.name),
             {"CPN Tools would take the variable; rename one of the two"},
             Severity::Warning});
    }
    return nullptr;
}

const ValueEntry& Checker::look_up(const Expression& name) {
    const ValueEntry* entry = scope_.values.find(name.name);
    if (entry == nullptr) {
        refuse_unknown(name);
    }
    if (inputs_allowed_ && is_global_value(*entry)) {
        const ValueEntry* variable = variable_behind(*entry, name);
        entry = variable != nullptr ? variable : entry;
    } else if (!inputs_allowed_ && is_input(*entry)) {
        entry = scope_.values.find_if(name.name, std::not_fn(is_input));
    }
    if (entry == nullptr) {
        throw InputError(name.span, fmt::format("'{}' is a net variable, which has a value only in "
                                                "the inscriptions of a transition",
                                                name.name));
    }
    if (entry->failure) {
        throw InputError(*entry->failure);
    }
    if (!entry->refusal.empty()) {
        throw InputError(name.span,
                         fmt::format("'{}' cannot be used: {}", name.name, entry->refusal));
    }
    return *entry;
}

} // namespace tinct
