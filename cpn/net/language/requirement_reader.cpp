#include "cpn/net/language/requirement_reader.hpp"

#include "cpn/net/language/case_reader.hpp"
#include "cpn/net/language/formula_reader.hpp"
#include "cpn/net/language/own_names.hpp"
#include "cpn/net/language/page_reader.hpp"
#include "cpn/net/language/words.hpp"

namespace tinct {
namespace {

// subject ::= each (process | transition) | process name | goal name | (cases) | case
FairnessDeclaration read_fair_subject(Cursor& cursor, Parser& parser, bool is_strong) {
    using Subject = FairnessDeclaration::Subject;
    if ((cursor.at("process", 1) || cursor.at("transition", 1)) && cursor.accept("each")) {
        const Name word = cursor.expect_name("'process' or 'transition'");
        return {is_strong, word.text == "process" ? Subject::EachProcess : Subject::EachTransition,
                word};
    }
    // A transition may have either name.
    if ((cursor.at("process") || cursor.at("goal")) &&
        cursor.peek(1).is_alphanumeric_identifier() && !cursor.at("where", 1)) {
        const bool is_goal = cursor.advance().text == "goal";
        return {is_strong, is_goal ? Subject::Goal : Subject::Process,
                cursor.expect_name("a name")};
    }
    if (cursor.at("(")) {
        return {is_strong, Subject::Cases, {}, read_cases_in_parentheses(cursor, parser)};
    }
    return {is_strong, Subject::Transition, {}, {read_case(cursor, parser)}};
}

template <typename Reader>
auto read_whole(const SourcePointer& source, Fixities& fixities, const Reader& read) {
    Cursor cursor(source);
    Parser parser(cursor, fixities);
    auto result = read(cursor, parser);
    cursor.accept(";");
    if (!cursor.at_end()) {
        cursor.fail("the end of the text");
    }
    return result;
}

} // namespace

// name = cases
Goal read_goal(Cursor& cursor, Parser& parser) {
    Name name = cursor.expect_name("the name of the goal");
    cursor.expect("=");
    return {std::move(name), read_cases(cursor, parser)};
}

// name [variable] = cases [until expression]
Process read_process(Cursor& cursor, Parser& parser) {
    Process process{cursor.expect_name("the name of the process")};
    if (!cursor.at("=")) {
        process.index = cursor.expect_name("a variable or '='");
    }
    cursor.expect("=");
    process.cases = read_cases(cursor, parser, process_words);
    if (cursor.accept("until")) {
        process.finished = parser.expression();
    }
    return process;
}

// name = formula
Property read_property(Cursor& cursor, Parser& parser) {
    Name name = cursor.expect_name("the name of the property");
    cursor.expect("=");
    return {std::move(name), read_formula(cursor, parser)};
}

// (weakly | strongly) fair subject {, subject}
std::vector<FairnessDeclaration> read_fairness(Cursor& cursor, Parser& parser) {
    const bool is_strong = cursor.accept("strongly");
    if (!is_strong && !cursor.accept("weakly")) {
        cursor.fail("'weakly fair' or 'strongly fair'");
    }
    cursor.expect("fair");
    std::vector<FairnessDeclaration> declarations;
    do {
        declarations.push_back(read_fair_subject(cursor, parser, is_strong));
    } while (cursor.accept(","));
    return declarations;
}

bool at_fairness(const Cursor& cursor) {
    constexpr auto first_words = std::to_array<std::string_view>(
        {"weakly", "strongly", "weak", "strong", "fair", "fairness"});
    return std::ranges::any_of(first_words, [&](auto word) { return cursor.at(word); });
}

// (place | [unordered] name = expression) [+- expression] [within expression]
// | name where expression [within expression]
Observation read_observation(Cursor& cursor, Parser& parser, const FreeWords& free) {
    const std::vector<std::string_view> endings = free.with({}, {tolerance_word, within_word});
    const bool is_unordered = cursor.at("=", 2) && cursor.accept("unordered");
    Observation observation{element_name(cursor, "a place, or a name for what is observed")};
    Latitude& latitude = observation.latitude;
    latitude.is_condition = cursor.accept("where");
    if (latitude.is_condition || cursor.accept("=")) {
        observation.expression = parser.expression_until(endings);
    }
    observation.is_unordered = is_unordered || !observation.expression;
    if (!latitude.is_condition && cursor.accept(tolerance_word)) {
        latitude.tolerance = parser.expression_until(endings);
    }
    if (cursor.accept(within_word)) {
        latitude.seconds = parser.expression();
    }
    return observation;
}

std::vector<Goal::Case> read_events(Cursor& cursor, Parser& parser) {
    return read_cases(cursor, parser);
}

// measure ::= name = expression [on cases] | name on cases
Measure read_measure(Cursor& cursor, Parser& parser) {
    Measure measure{element_name(cursor, "a name for what is measured")};
    if (!cursor.at("on")) {
        cursor.expect("=");
        measure.value = parser.expression_until(measure_words);
    }
    if (cursor.accept("on")) {
        measure.cases = read_cases(cursor, parser);
    }
    return measure;
}

Observation read_observation(const SourcePointer& source, const Net& net) {
    Fixities fixities = net.fixities;
    return read_whole(source, fixities, [&](Cursor& cursor, Parser& parser) {
        return read_observation(cursor, parser, free_words_in(net));
    });
}

std::vector<Goal::Case> read_events(const SourcePointer& source, Fixities fixities) {
    return read_whole(source, fixities,
                      [](Cursor& cursor, Parser& parser) { return read_events(cursor, parser); });
}

Goal read_goal(const SourcePointer& source, Fixities fixities) {
    return read_whole(source, fixities,
                      [](Cursor& cursor, Parser& parser) { return read_goal(cursor, parser); });
}

std::vector<FairnessDeclaration> read_fairness(const SourcePointer& source, Fixities fixities) {
    return read_whole(source, fixities,
                      [](Cursor& cursor, Parser& parser) { return read_fairness(cursor, parser); });
}

Property read_query(const SourcePointer& source, Fixities fixities) {
    // Not in the braces below: when a later member throws, GCC 12 destroys the name twice.
    Formula formula = read_whole(source, fixities, read_formula);
    return {{source->text, {}}, std::move(formula)};
}

} // namespace tinct
