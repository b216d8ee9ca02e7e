#include "cpn/ml/syntax/parser.hpp"

namespace tinct {
namespace {

void assign_fixity(Fixities& fixities, const std::string& name, std::optional<Fixity> fixity) {
    if (fixity) {
        fixities[name] = *fixity;
    } else {
        fixities.erase(name);
    }
}

} // namespace

Parser::FixityScope::~FixityScope() {
    std::vector<FixityChange>& changes = parser_.fixity_changes_;
    for (; changes.size() > start_; changes.pop_back()) {
        assign_fixity(parser_.fixities_, changes.back().name, changes.back().before);
    }
}

// (infix | infixr) [digit] identifier {identifier} | nonfix identifier {identifier}
void Parser::fixity() {
    const std::string_view word = cursor_.advance().text;
    Precedence precedence{0, word == "infixr"};
    if (cursor_.peek().value.is_int() && cursor_.peek().text.size() == 1) {
        precedence.level = static_cast<std::uint8_t>(cursor_.advance().value.as_int());
    }
    std::optional<Fixity> declared;
    if (word != "nonfix") {
        declared = {precedence, precedence};
    }
    do {
        set_fixity(identifier().name, declared);
    } while (cursor_.peek().kind == Lexeme::Kind::Identifier && !at_ending_word());
}

void Parser::set_fixity(const std::string& name, std::optional<Fixity> fixity) {
    const auto found = fixities_.find(name);
    const auto before = found != fixities_.end() ? std::optional(found->second) : std::nullopt;
    fixity_changes_.push_back({name, before, fixity});
    assign_fixity(fixities_, name, fixity);
}

/// For `fun % (a, b) = ...`.
void Parser::free_operator_that_is_declared() {
    const Fixity* fixity = infix_operator(Mode::Expression);
    if (fixity != nullptr && fixity->may_be_a_name) {
        set_fixity(std::string(cursor_.peek().text), std::nullopt);
    }
}

} // namespace tinct
