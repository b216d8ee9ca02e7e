#pragma once

#include "cpn/ml/values/value.hpp"
#include "cpn/source/span.hpp"

#include <string_view>
#include <vector>

namespace tinct {

/// A word or sign of the source. ("Token" is what lies on a place.)
struct Lexeme {
    enum class Kind {
        /// An alphanumeric or symbolic identifier, perhaps qualified: `x`, `++`, `List.map`.
        Identifier,
        /// A reserved word or a punctuation mark.
        Reserved,
        TypeVariable,
        Literal,
        /// Text that cannot be read. `value` is a string that says why.
        Invalid,
        End,
    };

    Kind kind = Kind::End;
    std::uint32_t begin = 0;
    std::string_view text;
    Value value;

    bool is_alphanumeric_identifier() const;
};

/// Never fails: bad text becomes an invalid lexeme. The last lexeme is `End`.
std::vector<Lexeme> split_into_lexemes(std::string_view text);

bool is_word_character(char byte);
bool is_reserved_word(std::string_view word);

} // namespace tinct
