#include "cpn/ml/syntax/grouping.hpp"

#include "cpn/source/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// Whether `a first b second c` is `a first (b second c)`.
bool binds_tighter(const InfixOperator& first, const InfixOperator& second, Dialect dialect) {
    const std::string& left = first.symbol.text;
    const std::string& right = second.symbol.text;
    // Both groupings of these have the same value, so the dialects may as well agree.
    if ((left == "`" && right.starts_with("@+")) || (left == "^^" && right == "^^")) {
        return true;
    }
    const Precedence before = first.fixity.in(dialect);
    return second.fixity.in(dialect).level >= before.level + (before.right_associative ? 0 : 1);
}

Expression infix_application(const Name& symbol, Expression left, Expression right) {
    const Span span = left.span.through(right.span);
    Expression pair{Expression::Kind::Tuple, span};
    pair.operands.push_back(std::move(left));
    pair.operands.push_back(std::move(right));
    Expression application{Expression::Kind::Apply, span};
    application.operands.push_back({Expression::Kind::Name, symbol.span, {}, symbol.text});
    application.operands.push_back(std::move(pair));
    return application;
}

GroupedChain added(GroupedChain left, const std::string& symbol, GroupedChain right) {
    const Span span = left.tree.span.through(right.tree.span);
    if (left.height == 0 || left.tree.name != symbol) {
        Expression sum{Expression::Kind::Sum, span, {}, symbol};
        sum.operands.push_back(std::move(left.tree));
        left = {std::move(sum), left.height + 1};
    }
    left.tree.span = span;
    left.tree.operands.push_back(std::move(right.tree));
    left.height = std::max(left.height, right.height + 1);
    return left;
}

GroupedChain joined(GroupedChain left, const InfixOperator& infix, GroupedChain right) {
    const Name& symbol = infix.symbol;
    if (symbol.text == "++" || symbol.text == "+++") {
        return added(std::move(left), symbol.text, std::move(right));
    }
    const unsigned height = std::max(left.height, right.height) + 1;
    return {infix_application(symbol, std::move(left.tree), std::move(right.tree)), height};
}

template <typename Node>
auto& sides_of(Node& infix) {
    return infix.kind == Expression::Kind::Sum ? infix.operands : infix.operands[1].operands;
}

InfixOperator operator_of(const Expression& infix) {
    const Expression& symbol = infix.kind == Expression::Kind::Sum ? infix : infix.operands[0];
    return {{symbol.name, symbol.span}, infix.infix->fixity};
}

void take_apart(Expression infix, OperatorChain& chain) {
    const InfixOperator between = operator_of(infix);
    std::vector<Expression>& sides = sides_of(infix);
    for (std::size_t index = 0; index < sides.size(); ++index) {
        if (index > 0) {
            chain.operators.push_back(between);
        }
        if (is_bare_infix(sides[index])) {
            take_apart(std::move(sides[index]), chain);
        } else {
            chain.operands.push_back(std::move(sides[index]));
        }
    }
}

using OperatorOf = InfixOperator (*)(const Expression&);

/// The sides of an infix application that one of the dialects would not group as they are.
std::vector<const Expression*> disputed_sides(const Expression& infix, OperatorOf operator_in) {
    std::vector<const Expression*> disputed;
    const std::vector<Expression>& sides = sides_of(infix);
    for (const Expression& side : sides) {
        if (!is_bare_infix(side)) {
            continue;
        }
        const InfixOperator outer = operator_in(infix);
        const InfixOperator inner = operator_in(side);
        const auto splits_it = [&](Dialect dialect) {
            return (&side != &sides.front() && !binds_tighter(outer, inner, dialect)) ||
                   (&side != &sides.back() && binds_tighter(inner, outer, dialect));
        };
        if (splits_it(Dialect::Tinct) || splits_it(Dialect::CpnTools)) {
            disputed.push_back(&side);
        }
    }
    return disputed;
}

/// Whether the chain at and below this application has one of the operators.
bool chain_has(const Expression& infix, std::initializer_list<std::string_view> symbols) {
    if (std::ranges::find(symbols, operator_of(infix).symbol.text) != symbols.end()) {
        return true;
    }
    return std::ranges::any_of(sides_of(infix), [&](const Expression& side) {
        return is_bare_infix(side) && chain_has(side, symbols);
    });
}

template <typename Phrase>
DialectDifference difference_in(const Phrase& phrase) {
    DialectDifference difference;
    visit_all(phrase, [&](const Expression& part) {
        if (part.infix && !disputed_sides(part, operator_of).empty()) {
            difference.groups_differently = true;
        }
    });
    if (!difference.groups_differently) {
        return difference;
    }
    visit_all(phrase, [&](const Expression& part) {
        if (!difference.mixes_lists_and_multisets && part.infix &&
            part.infix->grouped_as == Dialect::Tinct && chain_has(part, {"^^", "::"}) &&
            chain_has(part, {"--", "**", "//", "%"})) {
            difference.mixes_lists_and_multisets = part.span;
        }
    });
    return difference;
}

/// In CPN Tools `@` only stamps a token, and lists are joined by `^^`.
InfixOperator portable_operator_of(const Expression& infix) {
    static const Fixity append = standard_fixities().at("^^");
    return infix.applies("@") ? InfixOperator{{"^^", {}}, append} : operator_of(infix);
}

template <typename Phrase>
void add_edits(const Phrase& phrase, TextEdits& edits) {
    visit_all(phrase, [&](const Expression& part) {
        if (part.name == "@" && part.meaning.kind == Meaning::Kind::Primitive) {
            edits.replace(part.span, "@", "^^");
        }
        if (part.infix) {
            for (const Expression* side : disputed_sides(part, portable_operator_of)) {
                edits.parenthesise(side->span);
            }
        }
    });
}

void regroup(Expression& phrase);
void regroup(Declaration& phrase);

void regroup_parts(std::vector<Clause>& clauses) {
    for (Clause& clause : clauses) {
        for (Expression& pattern : clause.patterns) {
            regroup(pattern);
        }
        regroup(clause.body);
    }
}

template <typename Phrase>
void regroup_parts(std::vector<Phrase>& phrases) {
    for (Phrase& phrase : phrases) {
        regroup(phrase);
    }
}

void regroup(Expression& phrase) {
    if (!phrase.infix) {
        regroup_parts(phrase.operands);
        regroup_parts(phrase.clauses);
        regroup_parts(phrase.declarations);
        return;
    }
    const Expression::Infix written = *phrase.infix;
    const Span span = phrase.span;
    OperatorChain chain;
    take_apart(std::move(phrase), chain);
    regroup_parts(chain.operands);
    phrase = group(std::move(chain), other_than(written.grouped_as)).tree;
    phrase.span = span;
    phrase.infix->in_parentheses = written.in_parentheses;
}

void regroup(Declaration& phrase) {
    regroup_parts(phrase.bindings);
    for (FunctionDefinition& function : phrase.functions) {
        regroup_parts(function.clauses);
    }
    regroup_parts(phrase.hidden);
    regroup_parts(phrase.body);
}

} // namespace

void refuse_depth(const Span& span) {
    throw InputError(span, fmt::format("this is nested more than {} deep", max_syntax_depth));
}

bool is_bare_infix(const Expression& expression) {
    return expression.infix && !expression.infix->in_parentheses;
}

// Dijkstra's shunting yard.
GroupedChain group(OperatorChain chain, Dialect dialect) {
    std::vector<GroupedChain> operands;
    std::vector<const InfixOperator*> waiting;
    const auto reduce = [&] {
        GroupedChain right = std::move(operands.back());
        operands.pop_back();
        GroupedChain& result = operands.back();
        result = joined(std::move(result), *waiting.back(), std::move(right));
        result.tree.infix = {waiting.back()->fixity, dialect};
        if (result.height > max_syntax_depth) {
            refuse_depth(waiting.back()->symbol.span);
        }
        waiting.pop_back();
    };
    operands.push_back({std::move(chain.operands[0])});
    for (std::size_t index = 0; index < chain.operators.size(); ++index) {
        const InfixOperator& next = chain.operators[index];
        while (!waiting.empty() && !binds_tighter(*waiting.back(), next, dialect)) {
            reduce();
        }
        waiting.push_back(&next);
        operands.push_back({std::move(chain.operands[index + 1])});
    }
    while (!waiting.empty()) {
        reduce();
    }
    return std::move(operands[0]);
}

Expression as_applications(Expression sum) {
    if (sum.operands.size() > max_syntax_depth) {
        refuse_depth(sum.span);
    }
    Expression result = std::move(sum.operands[0]);
    for (Expression& term : std::span(sum.operands).subspan(1)) {
        result = infix_application({sum.name, sum.span}, std::move(result), std::move(term));
        result.infix = {sum.infix->fixity, sum.infix->grouped_as};
    }
    result.infix = sum.infix;
    result.span = sum.span;
    return result;
}

DialectDifference dialect_difference(const Expression& phrase) {
    return difference_in(phrase);
}

DialectDifference dialect_difference(const Declaration& phrase) {
    return difference_in(phrase);
}

bool try_to_regroup(Expression& phrase) {
    return DiagnosticList().attempt([&] { regroup(phrase); });
}

bool try_to_regroup(Declaration& phrase) {
    return DiagnosticList().attempt([&] { regroup(phrase); });
}

void disambiguate(const Expression& phrase, TextEdits& edits) {
    add_edits(phrase, edits);
}

void disambiguate(const Declaration& phrase, TextEdits& edits) {
    add_edits(phrase, edits);
}

} // namespace tinct
