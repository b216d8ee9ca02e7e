#include "tools/render/state_space_report.hpp"

#include "statespace/check/bounds.hpp"
#include "statespace/check/fairness.hpp"
#include "statespace/check/liveness.hpp"
#include "statespace/check/summary.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// In transitions times arcs.
constexpr std::uint64_t usual_fairness_work = 5'000'000;
constexpr std::size_t most_markings_listed = 10;

class Figures {
public:
    explicit Figures(Report& report) : report_(report) {}

    void add(std::string_view key, std::uint64_t value) {
        std::string heading(key);
        std::replace(heading.begin(), heading.end(), '_', ' ');
        report_.json.set(key, value);
        table.add({heading, grouped(value)});
    }

    Table table{"lr"};

private:
    Report& report_;
};

/// The first terms, where the whole would be too long to read.
std::string abridged(const Multiset& multiset) {
    constexpr std::size_t longest = 70;
    std::string text;
    for (std::size_t shown = 0; shown < multiset.entries().size(); ++shown) {
        const std::string term = to_string(Multiset({multiset.entries()[shown]}));
        if (text.size() + term.size() > longest) {
            return fmt::format("{}{}... ({})", text, shown > 0 ? " ++ " : "",
                               counted(multiset.entries().size(), "colour"));
        }
        text += (shown > 0 ? " ++ " : "") + term;
    }
    return text.empty() ? "empty" : text;
}

class Reporter {
public:
    Reporter(const StateGraph& graph, Context& context)
        : graph_(graph), net_(graph.net()), context_(context), summary_(summarise(graph, context)) {
    }

    Report write(bool insists_on_fairness) {
        if (!graph_.is_complete()) {
            add_statistics(nullptr);
            return std::move(report_);
        }
        const Liveness liveness = find_liveness(graph_, summary_.components);
        add_statistics(&liveness);
        add_bounds();
        add_liveness(liveness);
        add_fairness(graph_.arc_count() - liveness.arcs_between_components, insists_on_fairness);
        return std::move(report_);
    }

private:
    void add_statistics(const Liveness* liveness) {
        Figures figures(report_);
        figures.add("states", graph_.state_count());
        figures.add("arcs", graph_.arc_count());
        figures.add("state_pairs", summary_.state_pairs);
        figures.add("events", graph_.events().size());
        figures.add("components", summary_.components.count);
        if (liveness != nullptr) {
            figures.add("arcs_between_components", liveness->arcs_between_components);
        }
        figures.add("dead_markings", summary_.dead_markings.count());
        figures.add("deadlocks", summary_.dead_markings.deadlocks.size());
        Json goals = Json::object();
        for (std::size_t goal = 0; goal < net_.goals.size(); ++goal) {
            const std::string& name = net_.goals[goal].name.text;
            goals.set(name, summary_.goal_pairs[goal]);
            figures.table.add({"pairs of goal " + name, grouped(summary_.goal_pairs[goal])});
        }
        report_.json.set("goals", goals);
        report_.text += figures.table.text();
    }

    void add_bounds() {
        Table table("lrrl");
        table.add({"place", "most", "fewest", "each colour"});
        Json places = Json::object();
        const std::vector<PlaceBounds> bounds = find_bounds(graph_, context_);
        for (PlaceId place = 0; place < bounds.size(); ++place) {
            const auto& [most, fewest, upper, lower] = bounds[place];
            const std::string& name = net_.places[place].name.text;
            const bool is_coloured = net_.places[place].colour_set->size_bound() > 1;
            table.add({name, grouped(most), grouped(fewest),
                       is_coloured ? "at most " + abridged(upper) : ""});
            if (is_coloured && !lower.empty()) {
                table.add({"", "", "", "at least " + abridged(lower)});
            }
            places.set(name, Json::object()
                                 .set("upper", most)
                                 .set("lower", fewest)
                                 .set("upper_multiset", to_string(upper))
                                 .set("lower_multiset", to_string(lower)));
        }
        report_.json.set("bounds", places);
        report_.text += "\nBounds on tokens\n" + table.text();
    }

    /// States are numbered from 1, as CPN Tools numbers them.
    std::string markings_text(const std::vector<StateId>& states) const {
        if (states.empty() || states.size() == graph_.state_count()) {
            return states.empty() ? "none" : "all";
        }
        std::vector<std::string> numbers;
        for (const StateId state :
             std::span(states).first(std::min(states.size(), most_markings_listed))) {
            numbers.push_back(std::to_string(state + 1));
        }
        const std::string more = fmt::format(", ... ({} in all)", grouped(states.size()));
        return (states.size() == 1 ? "state " : "states ") + comma_separated(numbers) +
               (states.size() > numbers.size() ? more : "");
    }

    std::string add_transitions(std::string_view key,
                                const std::vector<TransitionId>& transitions) {
        std::vector<std::string> names;
        for (const TransitionId transition : transitions) {
            names.push_back(net_.transitions[transition].name.text);
        }
        report_.json.set(key, Json::array_of(names));
        if (names.empty() || names.size() == net_.transitions.size()) {
            return names.empty() ? "none" : "all";
        }
        return comma_separated(names);
    }

    void add_liveness(const Liveness& liveness) {
        std::vector<StateId> dead;
        std::ranges::merge(summary_.dead_markings.final, summary_.dead_markings.deadlocks,
                           std::back_inserter(dead));
        const std::vector<StateId>& home = liveness.home_markings;
        report_.json.set("home_markings", home.size());
        report_.json.set("initial_is_home", !home.empty() && home[0] == initial_state);
        Table table("ll");
        table.add({"home markings", markings_text(home)});
        table.add({"dead markings", markings_text(dead)});
        table.add(
            {"dead transitions", add_transitions("dead_transitions", summary_.unseen_transitions)});
        table.add(
            {"live transitions", add_transitions("live_transitions", liveness.live_transitions)});
        report_.text += "\nLiveness\n" + table.text();
    }

    void add_fairness(std::uint64_t cyclic_arcs, bool insists) {
        report_.text += "\nFairness\n";
        report_.json.set("has_infinite_runs", cyclic_arcs > 0);
        if (cyclic_arcs == 0) {
            report_.text += "  There are no infinite runs.\n";
            return;
        }
        if (!insists && graph_.arc_count() * net_.transitions.size() > usual_fairness_work) {
            report_.text += "  Not computed for a graph this large; --fairness asks for it.\n";
            return;
        }
        const std::vector<Fairness> fairness = find_fairness(graph_, summary_.components, context_);
        Table table("ll");
        Json transitions = Json::object();
        for (TransitionId transition = 0; transition < fairness.size(); ++transition) {
            const std::string& name = net_.transitions[transition].name.text;
            table.add({name, std::string(to_string(fairness[transition]))});
            transitions.set(name, to_string(fairness[transition]));
        }
        report_.json.set("fairness", transitions);
        report_.text += table.text();
    }

    const StateGraph& graph_;
    const PreparedNet& net_;
    Context& context_;
    Summary summary_;
    Report report_;
};

} // namespace

Report count_report(const StateCount& count) {
    Report report;
    Figures figures(report);
    figures.add("states", count.states);
    figures.add("arcs", count.arcs);
    figures.add("dead_markings", count.dead_markings);
    report.text = figures.table.text();
    return report;
}

Report state_space_report(const StateGraph& graph, bool insists_on_fairness, Context& context) {
    return Reporter(graph, context).write(insists_on_fairness);
}

} // namespace tinct
