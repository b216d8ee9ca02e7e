// Chooses how a phrase is read where the two dialects differ. A phrase is a declaration, or an
// expression outside any.
//
// It is grouped by the precedences of its own file. If it has no type that way, it is grouped by
// those of the other dialect. So nothing that is right in its own dialect changes its meaning, and
// text can be pasted between the two. The exception is a chain such as `a ^^ b -- c`, where types
// cannot tell the groupings apart. That means what it means in CPN Tools, with a warning.

#include "cpn/ml/syntax/grouping.hpp"
#include "cpn/ml/typing/checker.hpp"

namespace tinct {

Type* Checker::check_as_grouped(Declaration& declaration) {
    top_level(declaration.span, [&] { declare(declaration); });
    return types_.unit;
}

/// Where a variable and a later value share a name, the value is meant if the variable does not
/// fit.
Type* Checker::check_as_grouped(Expression& expression) {
    const auto check = [&](bool variables_come_first) {
        variables_come_first_ = variables_come_first;
        took_hidden_variable_ = false;
        return top_level(expression.span, [&] { return infer(expression); });
    };
    try {
        return check(true);
    } catch (const InputError&) {
        if (!took_hidden_variable_ || !DiagnosticList().attempt([&] { check(false); })) {
            throw;
        }
    }
    return check(false);
}

/// As text, the type of the phrase and those of the names that it declares. It changes no scope.
template <typename Phrase>
std::optional<std::string> Checker::trial_type(Phrase phrase) {
    const Scope::Mark mark = scope_.mark();
    std::optional<std::string> text;
    if (DiagnosticList().attempt([&] { text = describe(check_as_grouped(phrase)); })) {
        for (const auto& [name, entry] : scope_.values.rewind(mark.values)) {
            *text += entry.type != nullptr ? "\n" + describe(entry.type) : "";
        }
    }
    scope_.rewind(mark);
    return text;
}

template <typename Phrase>
void Checker::choose_grouping(Phrase& phrase) {
    const DialectDifference difference = dialect_difference(phrase);
    if (!difference.groups_differently) {
        return;
    }
    const std::optional<std::string> own_type = trial_type(phrase);
    if (own_type && !difference.mixes_lists_and_multisets) {
        return;
    }
    Phrase regrouped = phrase;
    if (!try_to_regroup(regrouped)) {
        return;
    }
    const std::optional<std::string> other_type = trial_type(regrouped);
    if (!other_type || (own_type && own_type != other_type)) {
        return;
    }
    if (own_type) {
        warnings_.push_back({*difference.mixes_lists_and_multisets,
                             "as in CPN Tools, the multiset operators here bind more tightly than "
                             "'^^' and '::'",
                             {"add parentheses to say which grouping is meant"},
                             Severity::Warning});
    }
    phrase = std::move(regrouped);
}

template <typename Phrase>
Type* Checker::check_phrase(Phrase& phrase) {
    choose_grouping(phrase);
    Type* type = check_as_grouped(phrase);
    if (edits_ != nullptr) {
        disambiguate(phrase, *edits_);
    }
    return type;
}

Type* Checker::check_inscription(Expression& expression) {
    inputs_allowed_ = true;
    return check_phrase(expression);
}

Type* Checker::check_constant(Expression& expression) {
    inputs_allowed_ = false;
    return check_phrase(expression);
}

void Checker::check_declaration(Declaration& declaration) {
    inputs_allowed_ = false;
    check_phrase(declaration);
}

} // namespace tinct
