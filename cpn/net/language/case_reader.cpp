#include "cpn/net/language/case_reader.hpp"

#include "cpn/net/language/page_reader.hpp"

namespace tinct {

// case ::= transition [where expression] | where expression
Goal::Case read_case(Cursor& cursor, Parser& parser, std::span<const std::string_view> endings) {
    Goal::Case entry;
    if (!cursor.at("where")) {
        entry.transition = element_name(cursor, "a transition or 'where'");
    }
    if (cursor.accept("where")) {
        entry.condition = parser.expression_until(endings);
    }
    return entry;
}

// cases ::= case {, case}
std::vector<Goal::Case> read_cases(Cursor& cursor, Parser& parser,
                                   std::span<const std::string_view> endings) {
    std::vector<Goal::Case> cases;
    do {
        cases.push_back(read_case(cursor, parser, endings));
    } while (cursor.accept(","));
    return cases;
}

std::vector<Goal::Case> read_cases_in_parentheses(Cursor& cursor, Parser& parser) {
    const Span opening = cursor.here();
    cursor.expect("(");
    std::vector<Goal::Case> cases = read_cases(cursor, parser);
    cursor.expect_closing(")", opening);
    return cases;
}

} // namespace tinct
