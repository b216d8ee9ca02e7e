#include "tools/render/html/finding_titles.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

namespace tinct {
namespace {

/// Short phrases, each of which is true of a finding.
using Phrases = std::vector<std::string>;

constexpr std::size_t usual_phrases = 4;

std::string phrase_for(const StuckProcess& process) {
    if (!process.state.empty()) {
        return process.name + " in " + process.state;
    }
    std::set<std::string> holders;
    for (const Want& want : process.wants) {
        holders.insert(want.others.begin(), want.others.end());
    }
    return holders.empty()
               ? process.name + " is stuck"
               : fmt::format("{} waits for {}", process.name, fmt::join(holders, " and "));
}

Phrases transitions_in_loop(const PreparedNet& net, const Run& run) {
    std::set<std::string> phrases;
    for (const Run::Step& step :
         std::span(run.steps).subspan(run.loop.value_or(run.steps.size()))) {
        phrases.insert(net.transitions[step.event.transition].name.text + " repeats");
    }
    return {phrases.begin(), phrases.end()};
}

Phrases marked_places(const PreparedNet& net, const Marking& marking) {
    Phrases phrases;
    for (const auto& [place, tokens] : marking.marked()) {
        if (place != net.clock) {
            phrases.push_back("tokens on " + net.places[place].name.text);
        }
    }
    return phrases;
}

bool has(const Phrases& phrases, const std::string& phrase) {
    return std::ranges::find(phrases, phrase) != phrases.end();
}

/// All that can be said of a finding. The places matter only where nothing else tells two apart.
struct Description {
    Phrases main;
    Phrases places;
};

void add_difference(Phrases& chosen, const Phrases& own, const Phrases& other) {
    const auto is_shared = [&](const std::string& phrase) {
        return has(other, phrase);
    };
    if (const auto difference = std::ranges::find_if_not(own, is_shared);
        difference != own.end() && !has(chosen, *difference)) {
        chosen.push_back(*difference);
    }
}

/// The first few phrases, and one more for each other finding that they would fit too. Where this
/// one has nothing that the other lacks, it is the other that gets a further phrase.
std::string title_among(const Description& own, const std::vector<Description>& all) {
    Phrases chosen = own.main;
    chosen.resize(std::min(chosen.size(), usual_phrases));
    for (const Description& other : all) {
        const auto is_shared = [&](const std::string& phrase) {
            return has(other.main, phrase);
        };
        if (own.main == other.main) {
            add_difference(chosen, own.places, other.places);
        } else if (std::ranges::all_of(chosen, is_shared)) {
            add_difference(chosen, own.main, other.main);
        }
    }
    const auto is_chosen = [&](const std::string& phrase) {
        return has(chosen, phrase);
    };
    return fmt::format("{}{}", fmt::join(chosen, ", "),
                       std::ranges::all_of(own.main, is_chosen) ? "" : ", ...");
}

} // namespace

std::vector<std::string> finding_titles(const PreparedNet& net,
                                        const std::vector<Finding>& findings,
                                        const std::vector<std::vector<StuckProcess>>& stuck) {
    std::vector<Description> all;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        Phrases main = transitions_in_loop(net, findings[index].run);
        std::ranges::transform(stuck[index], std::back_inserter(main), phrase_for);
        const Phrases places = marked_places(net, findings[index].run.last);
        all.push_back({main.empty() ? places : main, places});
    }
    std::vector<std::string> titles;
    titles.reserve(all.size());
    for (const Description& description : all) {
        titles.push_back(title_among(description, all));
    }
    return titles;
}

} // namespace tinct
