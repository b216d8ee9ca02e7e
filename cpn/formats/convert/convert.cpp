#include "cpn/formats/convert/convert.hpp"

#include "cpn/firing/assumptions.hpp"
#include "cpn/formats/convert/cpn_writer.hpp"
#include "cpn/formats/convert/disambiguate.hpp"
#include "cpn/formats/cpn_tools/reader.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "cpn/formats/tinct_writer.hpp"
#include "cpn/source/atomic_file.hpp"
#include "cpn/source/files.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace tinct {
namespace {

/// Writers copy the text of declarations, so a new value must be put into the text.
void replace_values(Declaration& declaration, const Configuration& configuration) {
    std::string text(declaration.span.text());
    for (auto binding = declaration.bindings.rbegin(); binding != declaration.bindings.rend();
         ++binding) {
        const std::string* name = settable_name(*binding);
        if (name != nullptr && configuration.values.contains(*name)) {
            const Span& old = binding->body.span;
            text.replace(old.begin - declaration.span.begin, old.end - old.begin,
                         configuration.values.at(*name).span.text());
        }
    }
    const auto size = static_cast<std::uint32_t>(text.size());
    declaration.span = {make_source(declaration.span.source->file, std::move(text)), 0, size};
}

/// A variable with another sample is declared once more.
void replace_samples(Net& net, const Configuration& configuration) {
    for (const NetDeclaration& entry : std::exchange(net.declarations, {})) {
        net.declarations.push_back(entry);
        const auto* variables = std::get_if<VariableDeclaration>(&entry.content);
        if (variables == nullptr || !variables->is_sampled) {
            continue;
        }
        for (const Name& name : variables->names) {
            if (configuration.values.contains(name.text)) {
                const Expression& sample = configuration.values.at(name.text);
                Cursor cursor(make_source(net.file, fmt::format("var {} : {} sample {}", name.text,
                                                                variables->colour_set.text,
                                                                sample.span.text())));
                net.declarations.push_back({Parser(cursor, net.fixities).variables()});
            }
        }
    }
}

/// Gives each transition its name in the flat net, and leaves out those that are removed.
void flatten_cases(std::vector<Goal::Case>& cases, const Configuration& configuration,
                   const FlatNet& flat) {
    for (const Goal::Case& entry : std::exchange(cases, {})) {
        if (!entry.transition) {
            cases.push_back(entry);
            continue;
        }
        for (const std::uint32_t index : flat.transition_names.all(*entry.transition)) {
            if (!configuration.removed_transitions.contains(index)) {
                cases.push_back({flat.transitions[index].name, entry.condition});
            }
        }
    }
}

void flatten_cases(Formula& formula, const Configuration& configuration, const FlatNet& flat) {
    flatten_cases(formula.cases, configuration, flat);
    for (Formula& operand : formula.operands) {
        flatten_cases(operand, configuration, flat);
    }
}

bool has_lost_its_events(const FairnessDeclaration& fairness, const Net& net) {
    switch (fairness.subject) {
    case FairnessDeclaration::Subject::Transition:
    case FairnessDeclaration::Subject::Cases:
        return fairness.cases.empty();
    case FairnessDeclaration::Subject::Process:
        return std::ranges::count(names_of(net.processes), fairness.name.text) == 0;
    case FairnessDeclaration::Subject::EachProcess:
        return net.processes.empty();
    default:
        return false;
    }
}

void apply_to_elements(const Configuration& configuration, FlatNet flat, Net& net) {
    for (const auto& [place, marking] : configuration.initial_markings) {
        flat.places[place].initial_marking = marking;
    }
    for (Observation& observation : net.observations) {
        if (!observation.expression) {
            observation.name.text =
                flat.places[flat.place_names.the_one(observation.name)].name.text;
        }
    }
    static_cast<Page&>(net) = {std::move(flat.places)};
    net.modules.clear();
    for (std::uint32_t index = 0; index < flat.transitions.size(); ++index) {
        if (!configuration.removed_transitions.contains(index)) {
            Transition& transition = net.transitions.emplace_back(flat.transitions[index]);
            for (Arc& arc : transition.arcs) {
                arc.place.text = net.places[flat.place_names.the_one(arc.place)].name.text;
            }
        }
    }
    for (Goal& goal : net.goals) {
        flatten_cases(goal.cases, configuration, flat);
    }
    for (Process& process : net.processes) {
        flatten_cases(process.cases, configuration, flat);
    }
    std::erase_if(net.processes, [](const Process& process) { return process.cases.empty(); });
    std::erase_if(net.fairness, [&](FairnessDeclaration& fairness) {
        flatten_cases(fairness.cases, configuration, flat);
        return has_lost_its_events(fairness, net);
    });
    std::erase_if(net.measures, [&](Measure& measure) {
        const bool had_cases = !measure.cases.empty();
        flatten_cases(measure.cases, configuration, flat);
        return had_cases && measure.cases.empty();
    });
    flatten_cases(net.system_events, configuration, flat);
    for (Property& property : net.properties) {
        flatten_cases(property.formula, configuration, flat);
    }
}

/// Whether an arc at the top of the net reaches into an instance, which a page cannot do.
bool reaches_into_instances(const Net& net) {
    const std::vector<std::string> places = names_of(net.places);
    const std::set<std::string> own(places.begin(), places.end());
    return std::ranges::any_of(net.transitions, [&](const Transition& transition) {
        return std::ranges::any_of(transition.arcs,
                                   [&](const Arc& arc) { return !own.contains(arc.place.text); });
    });
}

/// The net with the selection built in. Its modules stay unless that cannot be said in them.
Net selected(Net net, const Selection& selection, const PreparedNet& prepared) {
    const Configuration configuration = disambiguate(net, selection);
    for (NetDeclaration& entry : net.declarations) {
        if (auto* parameter = std::get_if<Parameter>(&entry.content)) {
            replace_values(parameter->declaration, configuration);
        } else if (auto* declaration = std::get_if<Declaration>(&entry.content)) {
            replace_values(*declaration, configuration);
        }
    }
    const std::vector<std::size_t>& skipped = prepared.skipped_declarations;
    for (auto index = skipped.rbegin(); index != skipped.rend(); ++index) {
        net.declarations.erase(net.declarations.begin() + static_cast<std::ptrdiff_t>(*index));
    }
    replace_samples(net, configuration);
    settle_hidden_variables(net);
    if (!configuration.initial_markings.empty() || !configuration.removed_transitions.empty() ||
        reaches_into_instances(net)) {
        apply_to_elements(configuration, flatten(net), net);
    }
    if (configuration.removes_final) {
        net.final_marking.reset();
    }
    if (!selection.variant.empty()) {
        net.variants.clear();
    }
    return net;
}

bool has_labels(const PreparedNet& net) {
    return std::ranges::any_of(net.transitions,
                               [](const auto& transition) { return transition.label.has_value(); });
}

/// Without these the net would behave otherwise.
void refuse_what_cpn_tools_lacks(const Net& net) {
    for (const NetDeclaration& entry : net.declarations) {
        const auto* colour_set = std::get_if<ColourSetDeclaration>(&entry.content);
        if (colour_set != nullptr && colour_set->kind == ColourSetDeclaration::Kind::Picked) {
            throw InputError(colour_set->span,
                             "a .cpn file cannot hold values that the system picks");
        }
        const auto* variables = std::get_if<VariableDeclaration>(&entry.content);
        if (variables != nullptr && variables->is_sampled) {
            throw InputError(variables->span, "a .cpn file cannot hold a sample",
                             {"give the variable a subset that lists the values"});
        }
    }
}

std::vector<std::string> parts_left_out(const Net& net, const PreparedNet& prepared, bool is_text) {
    std::vector<std::string> parts;
    if (const std::size_t count = prepared.skipped_declarations.size()) {
        parts.push_back(fmt::format("the {} skipped declaration{}", count, count == 1 ? "" : "s"));
    }
    if (!net.monitors.empty()) {
        parts.emplace_back("the monitors");
    }
    if (!is_text) {
        std::ranges::copy(parts_only_in_text(net, prepared), std::back_inserter(parts));
    }
    return parts;
}

void check_loads(const SourcePointer& source, bool is_text) {
    try {
        Net net;
        if (is_text) {
            net = read_tinct(source);
        } else {
            add_cpn_tools_net(source, net);
        }
        prepare(net);
        for (const Variant& variant : net.variants) {
            prepare(net, {variant.name.text});
        }
    } catch (const InputError& error) {
        throw with_notes(error, {"so the converted net would not load, and was not written"});
    }
}

} // namespace

std::vector<std::string> parts_only_in_text(const Net& net, const PreparedNet& prepared) {
    const std::vector<std::pair<bool, const char*>> text_only{
        {net.final_marking.has_value(), "'final'"},
        {!net.goals.empty(), "the goals"},
        {!net.processes.empty(), "the processes"},
        {!net.properties.empty(), "the properties"},
        {!net.fairness.empty(), "the fairness"},
        {!net.variants.empty(), "the variants"},
        {has_labels(prepared), "the labels"},
        {prepared.has_results(), "the results"},
        {net.time_unit.has_value(), "the unit of time"},
        {!net.observations.empty(), "the observations"},
        {!net.measures.empty(), "the measures"},
        {!net.system_events.empty(), "'system'"},
        {has_assumptions(prepared), "'assume'"}};
    std::vector<std::string> parts;
    for (const auto& [is_present, what] : text_only) {
        if (is_present) {
            parts.emplace_back(what);
        }
    }
    return parts;
}

std::vector<std::string> convert(const Net& net, const Selection& selection,
                                 const PreparedNet& prepared, const std::filesystem::path& path) {
    const bool is_text = extension_of(path) == ".tinct";
    if (!is_text && extension_of(path) != ".cpn") {
        throw InputError(
            whole(path.string()),
            "a net can be written as a .tinct, .cpn or .pnml file, or drawn as .svg or .dot");
    }
    if (prepared.clock_mode != ClockMode::Absolute) {
        throw InputError(whole(path.string()),
                         "this file would keep the net's time; leave out --clock");
    }
    if (!is_text) {
        refuse_what_cpn_tools_lacks(net);
    }
    const Net chosen = selected(net, selection, prepared);
    const SourcePointer source =
        make_source(path.string(), is_text ? tinct_text(chosen) : cpn_tools_text(chosen));
    check_loads(source, is_text);
    AtomicFile file(path);
    file.write(source->text);
    file.commit();
    std::vector<std::string> left_out = parts_left_out(chosen, prepared, is_text);
    if (!selection.variant.empty() && net.variants.size() > 1) {
        left_out.emplace_back("the other variants");
    }
    return left_out;
}

} // namespace tinct
