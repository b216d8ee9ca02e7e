#include "cpn/net/language/formula_reader.hpp"

#include "cpn/net/language/case_reader.hpp"
#include "cpn/net/language/page_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Words = std::span<const std::string_view>;

constexpr unsigned max_depth = 200;

constexpr auto implication_words = std::to_array<std::string_view>({"imply", "implies", "->"});
constexpr auto disjunction_words = std::to_array<std::string_view>({"or", "||", "orelse"});
constexpr auto conjunction_words = std::to_array<std::string_view>({"and", "&&", "andalso"});
constexpr auto atom_words = std::to_array<std::string_view>({"deadlock", "final", "enabled"});
/// The connectives that CPN ML lacks. The last is one only between the brackets of an until.
constexpr auto foreign_words = std::to_array<std::string_view>(
    {"or", "||", "and", "&&", "imply", "implies", "->", "-->", "U"});
/// The same in LTL.
constexpr auto linear_words = std::to_array<std::string_view>(
    {"or", "||", "and", "&&", "imply", "implies", "->", "-->", "<->", "U", "W", "R"});

struct Spelling {
    std::string_view text;
    Connective connective;
};

constexpr auto ctl_operators = std::to_array<Spelling>({{"EX", Connective::EX},
                                                        {"AX", Connective::AX},
                                                        {"EF", Connective::EF},
                                                        {"AF", Connective::AF},
                                                        {"EG", Connective::EG},
                                                        {"AG", Connective::AG}});
constexpr auto uppaal_operators = std::to_array<Spelling>({{"E<>", Connective::EF},
                                                           {"A<>", Connective::AF},
                                                           {"E[]", Connective::EG},
                                                           {"A[]", Connective::AG}});
constexpr auto ltl_letters = std::to_array<Spelling>(
    {{"X", Connective::Next}, {"F", Connective::Finally}, {"G", Connective::Globally}});
constexpr auto spin_operators =
    std::to_array<Spelling>({{"<>", Connective::Finally}, {"[]", Connective::Globally}});
constexpr auto ltl_infixes = std::to_array<Spelling>(
    {{"U", Connective::Until}, {"W", Connective::WeakUntil}, {"R", Connective::Release}});
constexpr auto prefixes = std::to_array<Spelling>({{"ltl", Connective::Ltl},
                                                   {"LTL", Connective::Ltl},
                                                   {"sup", Connective::Supremum},
                                                   {"inf", Connective::Infimum}});

class FormulaReader {
public:
    FormulaReader(Cursor& cursor, Parser& parser) : cursor_(cursor), parser_(parser) {}

    // whole formula ::= formula | ltl : formula | (sup | inf) : expression
    Formula whole_formula() {
        const Span start = cursor_.here();
        const Spelling* prefix = word_at(prefixes, 0);
        if (prefix == nullptr || !cursor_.at(":", 1) || is_type_constraint()) {
            return formula();
        }
        cursor_.advance();
        cursor_.advance();
        Formula result{prefix->connective, start};
        if (is_bound(result.connective)) {
            result.condition = parser_.expression();
        } else {
            result.operands.push_back(linear_formula());
        }
        result.span = cursor_.since(start);
        return result;
    }

private:
    /// A net may have a value called `sup`, and `sup : bool` is then a condition.
    bool is_type_constraint() const {
        const bool ends_there = cursor_.at(";", 3) || cursor_.peek(3).kind == Lexeme::Kind::End ||
                                at_one_of(conjunction_words, 3) ||
                                at_one_of(disjunction_words, 3) || at_one_of(connectives_here(), 3);
        return cursor_.peek(2).is_alphanumeric_identifier() && !at_one_of(atom_words, 2) &&
               !cursor_.at("true", 2) && !cursor_.at("false", 2) && ends_there;
    }

    Formula linear_formula() {
        is_linear_ = true;
        try {
            return formula();
        } catch (const InputError& error) {
            if (word_at(ltl_infixes, 0) == nullptr && !is_after_ltl_letter_) {
                throw;
            }
            throw with_notes(error, {"in LTL, X F G U W R are operators; a condition that uses "
                                     "such a name goes in braces, as in {size U > 1}"});
        }
    }

    // formula ::= implication [(--> | <->) implication]
    Formula formula() {
        Formula left = implication();
        if (is_linear_ && cursor_.accept("<->")) {
            return join(Connective::Equivalent, std::move(left), implication());
        }
        return cursor_.accept("-->") ? join(Connective::LeadsTo, std::move(left), implication())
                                     : left;
    }

    // implication ::= disjunction [imply implication]
    Formula implication() {
        Formula left = disjunction();
        if (!accept_one_of(implication_words)) {
            return left;
        }
        return join(Connective::Implies, std::move(left), deeper(&FormulaReader::implication));
    }

    Formula disjunction() {
        return chain(Connective::Or, disjunction_words, &FormulaReader::conjunction);
    }

    Formula conjunction() {
        return chain(Connective::And, conjunction_words, &FormulaReader::binary);
    }

    // binary ::= unary [(U | W | R) binary]
    Formula binary() {
        Formula left = unary();
        const Spelling* infix = is_linear_ ? word_at(ltl_infixes, 0) : nullptr;
        if (infix == nullptr) {
            return left;
        }
        cursor_.advance();
        is_after_ltl_letter_ = true;
        return join(infix->connective, std::move(left), deeper(&FormulaReader::binary));
    }

    Formula chain(Connective connective, Words words, Formula (FormulaReader::*rule)()) {
        Formula result{connective, cursor_.here()};
        do {
            result.operands.push_back((this->*rule)());
        } while (accept_one_of(words));
        result.span = cursor_.since(result.span);
        return result.operands.size() == 1 ? std::move(result.operands[0]) : std::move(result);
    }

    // unary ::= not unary | (EX | AX | EF | AF | EG | AG) unary
    //         | (E<> | A<> | E[] | A[]) implication | (E | A) [formula U formula] | atom
    Formula unary() {
        const Span start = cursor_.here();
        // Before anything else, "!" is CPN ML's reading of a reference.
        if (cursor_.accept("not") ||
            ((at_formula_word(1) || at_bracket(1)) && cursor_.accept("!"))) {
            return over(Connective::Not, start, &FormulaReader::unary);
        }
        if (is_linear_) {
            return linear_unary();
        }
        if (const Spelling* spelling = operator_at(uppaal_operators, 0)) {
            skip(*spelling);
            Formula result = over(spelling->connective, start, &FormulaReader::implication);
            if (cursor_.at("-->")) {
                throw InputError(result.span,
                                 fmt::format("use parentheses to show how far this '{}' reaches",
                                             spelling->text),
                                 {"'p --> q' is about all markings by itself"});
            }
            return result;
        }
        if (const Spelling* spelling = operator_at(ctl_operators, 0)) {
            cursor_.advance();
            Formula result = over(spelling->connective, start, &FormulaReader::unary);
            refuse_unclear_reach(result, spelling->text);
            return result;
        }
        return at_until(0) ? until() : atom();
    }

    // in LTL, unary ::= not unary | (X | F | G | <> | []) unary | atom
    Formula linear_unary() {
        const Span start = cursor_.here();
        if (at_branching_operator(0)) {
            throw InputError(start, "an operator of CTL cannot stand in a formula of LTL",
                             {"LTL has X, F, G, U, W and R, and is about all runs"});
        }
        const Spelling* spelling = ltl_operator_at(0);
        if (spelling == nullptr) {
            return atom();
        }
        const bool is_second = start.begin == after_ltl_operator_;
        skip(*spelling);
        after_ltl_operator_ = cursor_.peek().begin;
        is_after_ltl_letter_ = true;
        // Nobody doubts what `G F occurs A and G F occurs B` means.
        const bool is_clear = is_second && at_atom_word(0);
        Formula result = over(spelling->connective, start, &FormulaReader::unary);
        last_closed_ = is_clear ? result.span.end : last_closed_;
        refuse_unclear_reach(result, spelling->text);
        return result;
    }

    /// An operator may be several lexemes.
    void skip(const Spelling& spelling) {
        const std::size_t end = cursor_.peek().begin + spelling.text.size();
        while (cursor_.peek().begin < end) {
            cursor_.advance();
        }
    }

    /// Tools differ on whether `AG p andalso q` says AG of both.
    void refuse_unclear_reach(const Formula& formula, std::string_view spelling) const {
        const bool goes_on = at_one_of(conjunction_words, 0) || at_one_of(disjunction_words, 0) ||
                             at_one_of(implication_words, 0) ||
                             (is_linear_ && (cursor_.at("-->") || cursor_.at("<->")));
        if (goes_on && formula.span.end != last_closed_) {
            throw InputError(
                formula.span,
                fmt::format("use parentheses to show how far this '{}' reaches", spelling));
        }
    }

    Formula until() {
        const Span start = cursor_.here();
        Formula result{cursor_.advance().text == "E" ? Connective::EU : Connective::AU, start};
        const Span opening = cursor_.here();
        cursor_.advance();
        if (cursor_.at("]")) {
            throw InputError(start.through(cursor_.here()), "write this operator without blanks");
        }
        ++open_untils_;
        result.operands.push_back(deeper(&FormulaReader::formula));
        cursor_.expect("U");
        result.operands.push_back(deeper(&FormulaReader::formula));
        --open_untils_;
        cursor_.expect_closing("]", opening);
        result.span = cursor_.since(start);
        last_closed_ = result.span.end;
        return result;
    }

    // atom ::= deadlock | final | enabled events | (formula) | CPN ML
    // and in LTL also occurs events | {CPN ML}
    Formula atom() {
        const Span start = cursor_.here();
        Formula result{Connective::Condition, start};
        if (cursor_.at("deadlock") || cursor_.at("final")) {
            result.connective =
                cursor_.advance().text == "final" ? Connective::Final : Connective::Deadlock;
        } else if (at_atom_word(0)) {
            result.connective =
                cursor_.advance().text == "occurs" ? Connective::Occurs : Connective::Enabled;
            result.cases = events();
        } else if (is_linear_ && cursor_.accept("{")) {
            result.condition = parser_.expression();
            cursor_.expect_closing("}", start);
            last_closed_ = cursor_.since(start).end;
        } else if (const std::size_t length = formula_group_length()) {
            const std::uint32_t end = cursor_.peek(length - 1).begin + 1;
            cursor_.advance();
            result = deeper(&FormulaReader::formula);
            cursor_.expect_closing(")", start);
            last_closed_ = end;
        } else {
            result.condition = condition();
        }
        result.span = cursor_.since(start);
        is_after_ltl_letter_ = false;
        return result;
    }

    Expression condition() {
        if (const std::size_t length = group_length()) {
            last_closed_ = cursor_.peek(length - 1).begin + 1;
        }
        // Such an expression takes in a following `andalso`, but would end at its synonyms.
        const bool is_open_ended = cursor_.at("if") || cursor_.at("case");
        Expression result = parser_.operand_until(connectives_here());
        if (is_open_ended && (at_one_of(conjunction_words, 0) || at_one_of(disjunction_words, 0))) {
            throw InputError(result.span, "use parentheses to show how far this reaches");
        }
        return result;
    }

    Words connectives_here() const {
        if (is_linear_) {
            return linear_words;
        }
        return Words(foreign_words).first(foreign_words.size() - (open_untils_ > 0 ? 0 : 1));
    }

    // events ::= transition | (cases)
    std::vector<Goal::Case> events() {
        if (cursor_.at("(")) {
            return read_cases_in_parentheses(cursor_, parser_);
        }
        return {{element_name(cursor_, "a transition"), {}}};
    }

    /// The lexemes of the parentheses that open here, or 0. An unclosed group runs to the end.
    std::size_t group_length() const {
        std::size_t length = 0;
        for (int open = 0; (length == 0 ? cursor_.at("(") : open > 0); ++length) {
            open += cursor_.at("(", length) ? 1 : 0;
            open -= cursor_.at(")", length) ? 1 : 0;
            open = cursor_.peek(length).kind == Lexeme::Kind::End ? 0 : open;
        }
        return length;
    }

    /// The same, if they hold a word that CPN ML does not have.
    std::size_t formula_group_length() const {
        const Words connectives =
            is_linear_ ? linear_words : Words(foreign_words).first(foreign_words.size() - 1);
        const std::size_t length = group_length();
        for (std::size_t ahead = 1; ahead < length; ++ahead) {
            const bool is_field = cursor_.at("#", ahead - 1);
            if (!is_field && (at_one_of(connectives, ahead) || at_formula_word(ahead) ||
                              at_branching_operator(ahead))) {
                return length;
            }
        }
        return 0;
    }

    bool at_bracket(std::size_t ahead) const {
        return cursor_.at("(", ahead) || (is_linear_ && cursor_.at("{", ahead));
    }

    bool at_atom_word(std::size_t ahead) const {
        return at_one_of(atom_words, ahead) || (is_linear_ && cursor_.at("occurs", ahead));
    }

    /// Whether an atom of ours or an operator of LTL begins there, after at least one lexeme.
    bool at_formula_word(std::size_t ahead) const {
        if (!is_linear_) {
            return at_atom_word(ahead);
        }
        if (at_atom_word(ahead) || word_at(ltl_letters, ahead) != nullptr) {
            return true;
        }
        // CPN ML has these signs too, but not where an operand begins.
        constexpr auto openings =
            std::to_array<std::string_view>({"(", "not", "!", "andalso", "orelse"});
        return at_one_of(openings, ahead - 1) &&
               (ltl_operator_at(ahead) != nullptr || cursor_.at("{", ahead));
    }

    bool at_branching_operator(std::size_t ahead) const {
        return at_until(ahead) || operator_at(ctl_operators, ahead) != nullptr ||
               operator_at(uppaal_operators, ahead) != nullptr;
    }

    /// Before a comma, a closing parenthesis or an equals sign, "[]" is the empty list.
    const Spelling* ltl_operator_at(std::size_t ahead) const {
        constexpr auto after_lists = std::to_array<std::string_view>({",", ")", "=", "=="});
        if (const Spelling* letter = word_at(ltl_letters, ahead)) {
            return letter;
        }
        const bool is_list = cursor_.at("[", ahead) && at_one_of(after_lists, ahead + 2);
        return is_list ? nullptr : operator_at(spin_operators, ahead);
    }

    const Spelling* word_at(std::span<const Spelling> spellings, std::size_t ahead) const {
        const auto found = std::ranges::find_if(
            spellings, [&](const Spelling& spelling) { return cursor_.at(spelling.text, ahead); });
        return found != spellings.end() ? &*found : nullptr;
    }

    bool at_one_of(Words words, std::size_t ahead) const {
        return std::ranges::any_of(words, [&](auto word) { return cursor_.at(word, ahead); });
    }

    bool accept_one_of(Words words) {
        return std::ranges::any_of(words, [&](auto word) { return cursor_.accept(word); });
    }

    bool at_until(std::size_t ahead) const {
        return (cursor_.at("E", ahead) || cursor_.at("A", ahead)) && cursor_.at("[", ahead + 1);
    }

    /// An operator has no blank in it, so `A <> []` is about a place A.
    const Spelling* operator_at(std::span<const Spelling> spellings, std::size_t ahead) const {
        const Lexeme& first = cursor_.peek(ahead);
        const std::string_view rest =
            std::string_view(cursor_.here().source->text).substr(first.begin);
        const auto found = std::ranges::find_if(spellings, [&](const Spelling& spelling) {
            return rest.starts_with(spelling.text) && spelling.text.starts_with(first.text);
        });
        return found != spellings.end() ? &*found : nullptr;
    }

    Formula deeper(Formula (FormulaReader::*rule)()) {
        if (++depth_ > max_depth) {
            throw InputError(cursor_.here(),
                             fmt::format("this is nested more than {} deep", max_depth));
        }
        Formula result = (this->*rule)();
        --depth_;
        return result;
    }

    Formula over(Connective connective, const Span& start, Formula (FormulaReader::*rule)()) {
        Formula result{connective, start};
        result.operands.push_back(deeper(rule));
        result.span = cursor_.since(start);
        return result;
    }

    static Formula join(Connective connective, Formula left, Formula right) {
        Formula result{connective, left.span.through(right.span)};
        result.operands.push_back(std::move(left));
        result.operands.push_back(std::move(right));
        return result;
    }

    Cursor& cursor_;
    Parser& parser_;
    unsigned depth_ = 0;
    unsigned open_untils_ = 0;
    bool is_linear_ = false;
    /// Whether the operand of an operator of LTL is being read.
    bool is_after_ltl_letter_ = false;
    /// Where the operand of the latest one began.
    std::uint32_t after_ltl_operator_ = UINT32_MAX;
    /// Where the latest operand in brackets ended.
    std::uint32_t last_closed_ = 0;
};

} // namespace

Formula read_formula(Cursor& cursor, Parser& parser) {
    return FormulaReader(cursor, parser).whole_formula();
}

} // namespace tinct
