#include "cpn/formats/tinct_writer.hpp"

#include "cpn/formats/tinct_reader.hpp"
#include "cpn/ml/values/heap.hpp"
#include "cpn/net/language/words.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

using Words = std::span<const std::string_view>;

bool is_among(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

/// Later lines are indented, which also keeps a word from being taken for a new statement.
std::string indented(std::string_view text, std::string_view indent) {
    std::string result;
    for (const char byte : text) {
        if (byte != '\r') {
            result += byte;
            result += byte == '\n' ? indent : "";
        }
    }
    return result;
}

/// In parentheses if one of the words would end it early.
std::string expression_text(const Expression& expression, Words endings = {}) {
    const std::string text = indented(expression.span.text(), "      ");
    const std::vector<Lexeme> lexemes = split_into_lexemes(text);
    const bool needs_brackets = expression.kind == Expression::Kind::Sequence ||
                                std::ranges::any_of(lexemes, [&](const Lexeme& lexeme) {
                                    return is_among(lexeme.text, endings);
                                });
    return needs_brackets ? "(" + text + ")" : text;
}

template <typename Element, typename Text>
std::string joined(const std::vector<Element>& elements, const Text& text_of) {
    std::vector<std::string> texts;
    std::ranges::transform(elements, std::back_inserter(texts), text_of);
    return fmt::to_string(fmt::join(texts, ", "));
}

std::string place_text(const Place& place) {
    std::string text = (place.is_port ? "port " : "place ") + name_text(place.name);
    text += place.colour_set.text == "unit" ? "" : " : " + place.colour_set.text;
    text += place.fusion_set ? " fusion " + name_text(*place.fusion_set) : "";
    text += place.initial_marking ? " = " + expression_text(*place.initial_marking) : "";
    return text + ";\n";
}

std::string latitude_text(const Latitude& latitude) {
    const auto text_of = [](std::string_view word, const std::optional<Expression>& amount) {
        return amount ? fmt::format(" {} {}", word, expression_text(*amount, clause_words)) : "";
    };
    return text_of(tolerance_word, latitude.tolerance) + text_of(within_word, latitude.seconds);
}

std::string transition_text(const Transition& transition) {
    std::string text = "\ntransition " + name_text(transition.name);
    if (transition.guard && guard_text(*transition.guard) != "[]") {
        text +=
            " " + indented(guard_text(*transition.guard, transition.assumed_conditions), "      ");
    }
    const auto add_clause = [&](std::string_view word, const std::optional<Expression>& value) {
        text += value ? fmt::format("\n  {} {}", word, expression_text(*value, clause_words)) : "";
    };
    add_clause("label", transition.label);
    add_clause(transition.result_latitude.is_condition ? "returns where" : "returns",
               transition.result);
    text += latitude_text(transition.result_latitude);
    add_clause("priority", transition.priority);
    add_clause("delay", transition.delay);
    std::vector<Arc> arcs = transition.arcs;
    std::ranges::stable_sort(arcs, {},
                             [](const Arc& arc) { return arc.kind == Arc::Kind::Output; });
    for (const Arc& arc : arcs) {
        text += fmt::format("\n  {}{:3} {}", arc.is_assumed ? "assume " : "",
                            arc_words[static_cast<std::size_t>(arc.kind)], name_text(arc.place));
        text += arc.inscription ? " : " + expression_text(*arc.inscription, clause_words) : "";
    }
    if (transition.code) {
        add_clause(fmt::format("code ({}) =", joined(transition.code->outputs, name_text)),
                   transition.code->action);
    }
    return text + ";\n";
}

std::string instance_text(const Instance& instance) {
    const auto connection_text = [](const Instance::Connection& connection) {
        return "\n  " + name_text(connection.port) + " = " + name_text(connection.socket);
    };
    return fmt::format("\ninstance {} = {}{}{};\n", name_text(instance.name),
                       name_text(instance.module), instance.connections.empty() ? "" : " with",
                       joined(instance.connections, connection_text));
}

std::string page_text(const Page& page) {
    std::string text;
    for (const Place& place : page.places) {
        text += place_text(place);
    }
    for (const Transition& transition : page.transitions) {
        checkpoint();
        text += transition_text(transition);
    }
    for (const Instance& instance : page.instances) {
        text += instance_text(instance);
    }
    return text;
}

std::string cases_text(const std::vector<Goal::Case>& cases, Words endings = {}) {
    const auto case_text = [&](const Goal::Case& entry) {
        return (entry.transition ? name_text(*entry.transition) : "") +
               (entry.transition && entry.condition ? " " : "") +
               (entry.condition ? "where " + expression_text(*entry.condition, endings) : "");
    };
    return cases.empty() ? "where false" : joined(cases, case_text);
}

std::string goal_text(const Goal& goal) {
    return fmt::format("goal {} = {};\n", goal.name.text, cases_text(goal.cases));
}

std::string measure_text(const Measure& measure) {
    return fmt::format("measure {}{}{};\n", name_text(measure.name),
                       measure.value ? " = " + expression_text(*measure.value, measure_words) : "",
                       measure.cases.empty() ? "" : " on " + cases_text(measure.cases));
}

std::string process_text(const Process& process) {
    return fmt::format("process {}{} = {}{};\n", process.name.text,
                       process.index ? " " + process.index->text : "",
                       cases_text(process.cases, process_words),
                       process.finished ? "\n  until " + expression_text(*process.finished) : "");
}

std::string subject_text(const FairnessDeclaration& fairness) {
    using Subject = FairnessDeclaration::Subject;
    switch (fairness.subject) {
    case Subject::Transition:
        return cases_text(fairness.cases);
    case Subject::Cases:
        return "(" + cases_text(fairness.cases) + ")";
    case Subject::Goal:
        return "goal " + fairness.name.text;
    case Subject::Process:
        return "process " + fairness.name.text;
    default:
        return fairness.subject == Subject::EachProcess ? "each process" : "each transition";
    }
}

std::string fairness_text(const FairnessDeclaration& fairness) {
    return fmt::format("{} fair {};\n", fairness.is_strong ? "strongly" : "weakly",
                       subject_text(fairness));
}

/// As it was written, but for its events, which a conversion may have renamed.
std::string formula_text(const Formula& formula) {
    const bool is_about_a_step = formula.connective == Connective::Occurs;
    if (is_about_a_step || formula.connective == Connective::Enabled) {
        return fmt::format("({} ({}))", is_about_a_step ? "occurs" : "enabled",
                           cases_text(formula.cases));
    }
    std::string text(formula.span.text());
    for (auto operand = formula.operands.rbegin(); operand != formula.operands.rend(); ++operand) {
        const Span& span = operand->span;
        text.replace(span.begin - formula.span.begin, span.end - span.begin,
                     formula_text(*operand));
    }
    return text;
}

std::string property_text(const Property& property) {
    return fmt::format("property {} = {};\n", property.name.text,
                       indented(formula_text(property.formula), "  "));
}

std::string observation_text(const Observation& observation) {
    const auto& [name, expression, is_unordered, latitude] = observation;
    std::string text = name_text(name);
    if (expression) {
        text = fmt::format("{}{} {} {}", is_unordered ? "unordered " : "", text,
                           latitude.is_condition ? "where" : "=", expression_text(*expression));
    }
    return fmt::format("observe {}{};\n", text, latitude_text(latitude));
}

template <typename Statement, typename Text>
std::string paragraph(const std::vector<Statement>& statements, const Text& text_of) {
    std::string text = statements.empty() ? "" : "\n";
    for (const Statement& statement : statements) {
        text += text_of(statement);
    }
    return text;
}

std::string variant_text(const Variant& variant) {
    const auto setting_text = [](const Setting& setting) {
        return name_text(setting.name) + " = " + expression_text(setting.value, variant_words);
    };
    std::string text = (variant.is_level ? "level " : "variant ") + variant.name.text;
    text += variant.base ? " = " + variant.base->text : "";
    text += variant.settings.empty() ? "" : " with " + joined(variant.settings, setting_text);
    text += variant.without.empty() ? "" : " without " + joined(variant.without, name_text);
    text += variant.including.empty() ? "" : " including " + joined(variant.including, name_text);
    text += variant.added_goal ? " adds " + variant.added_goal->text : "";
    return text + ";\n";
}

/// A net of one page reads better without a module around it, if nothing refers to that.
bool is_one_page(const Net& net) {
    return net.modules.size() == 1 && net.instances.size() == 1 && net.places.empty() &&
           net.transitions.empty() && !net.final_marking && net.goals.empty() &&
           net.processes.empty() && net.properties.empty() && net.variants.empty() &&
           net.observations.empty() && net.measures.empty() && net.system_events.empty() &&
           net.fairness.empty();
}

std::string modules_text(const Net& net) {
    std::string text;
    for (const Module& module : net.modules) {
        text += (text.empty() ? "module " : "\nmodule ") + name_text(module.name) +
                indented("\n" + page_text(module), "  ");
        text.replace(text.size() - 2, 2, "end;\n");
    }
    return text;
}

std::string without_trailing_blanks(const std::string& text) {
    std::string result;
    for (const char byte : text) {
        if (byte == '\n') {
            result.erase(result.find_last_not_of(" \t") + 1);
        }
        result += byte;
    }
    return result;
}

} // namespace

std::string name_text(const Name& name) {
    const std::vector<Lexeme> lexemes = split_into_lexemes(name.text);
    const bool is_plain = lexemes[0].is_alphanumeric_identifier() && lexemes[0].text == name.text;
    return is_plain ? name.text : to_string(permanent_string(name.text));
}

std::string guard_text(const Expression& guard, const std::set<std::size_t>& assumed) {
    const bool is_list = guard.kind == Expression::Kind::List;
    std::vector<std::string> texts;
    for (const Expression& condition : is_list ? std::span(guard.operands) : std::span(&guard, 1)) {
        const std::string_view mark = assumed.contains(texts.size()) ? "assume " : "";
        texts.push_back(fmt::format("{}{}", mark, condition.span.text()));
    }
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string tinct_text(const Net& net) {
    std::string text =
        fmt::format("tinct {};\n{}\n", tinct_format_version, net.real_time ? "time real;\n" : "");
    for (const NetDeclaration& declaration : net.declarations) {
        std::string written = indented(declaration_text(declaration), "  ");
        if (written.starts_with("color ")) { // The spelling of old versions of CPN Tools.
            written.replace(0, written.find(' '), "colset");
        }
        text += written + ";\n";
    }
    if (net.time_unit && net.time_tolerance) {
        text += fmt::format("time unit {} +- {};\n", expression_text(*net.time_unit),
                            expression_text(*net.time_tolerance));
    }
    text += net.declarations.empty() ? "" : "\n";
    text += is_one_page(net) ? page_text(net.modules[0]) : modules_text(net) + page_text(net);
    text += net.final_marking ? "\nfinal " + expression_text(*net.final_marking) + ";\n" : "";
    text += paragraph(net.processes, process_text) + paragraph(net.fairness, fairness_text) +
            paragraph(net.properties, property_text) +
            paragraph(net.observations, observation_text) + paragraph(net.measures, measure_text);
    text += net.system_events.empty() ? "" : "\nsystem " + cases_text(net.system_events) + ";\n";
    text += paragraph(net.goals, goal_text) + paragraph(net.variants, variant_text);
    return without_trailing_blanks(text);
}

} // namespace tinct
