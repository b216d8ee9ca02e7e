#include "cpn/formats/agents/plantuml/channels.hpp"

#include "cpn/formats/agents/plantuml/expressions.hpp"
#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// Who sends and receives one event.
struct Parties {
    Name name;
    std::set<std::string> senders = {};
    std::set<std::string> receivers = {};
    std::vector<UmlEvent> sendings = {};
};

std::map<std::string, Parties> parties_by_event(const std::vector<const FlatMachine*>& machines) {
    std::map<std::string, Parties> events;
    const auto parties_to = [&](const UmlEvent& event) -> Parties& {
        return events.try_emplace(event.name.text, Parties{event.name}).first->second;
    };
    for (const FlatMachine* machine : machines) {
        for (const FlatArrow& arrow : machine->arrows) {
            for (const UmlEvent& trigger : arrow.label.triggers) {
                parties_to(trigger).receivers.insert(machine->name.text);
            }
            for (const UmlAction& action : arrow.label.actions) {
                if (const auto* event = std::get_if<UmlEvent>(&action)) {
                    parties_to(*event).senders.insert(machine->name.text);
                    parties_to(*event).sendings.push_back(*event);
                }
            }
        }
    }
    return events;
}

void refuse_choice_of_receiver(const Parties& parties) {
    for (const UmlEvent& event : parties.sendings) {
        if (parties.receivers.size() > 1 && parties.receivers.contains(event.object)) {
            throw InputError(event.name.span,
                             fmt::format("several agents receive '{}', and sending it to one of "
                                         "them is not supported",
                                         parties.name.text),
                             {"give each its own event"});
        }
    }
}

/// The action "motor.stop()" is not the trigger "stop" of the agent that does it.
bool goes_to_other_objects(const Parties& parties) {
    const std::string agent = in_lower_case(*parties.senders.begin());
    return std::ranges::none_of(parties.sendings, [&](const UmlEvent& event) {
        return is_one_of(in_lower_case(event.object), {"", "self", "this", agent});
    });
}

Channel channel_between(const Parties& parties) {
    Channel channel{parties.name};
    const bool has_one_party = parties.senders.size() == 1 && parties.senders == parties.receivers;
    if (parties.senders.empty() || parties.receivers.empty() ||
        (has_one_party && goes_to_other_objects(parties))) {
        channel.kind = Channel::Kind::External;
    } else if (has_one_party) {
        channel.kind = Channel::Kind::Queue; // An agent cannot meet itself.
        channel.capacity = read_uml_expression(span_of("1", parties.name.span));
    }
    return channel;
}

} // namespace

std::vector<Channel> channels_for(const std::vector<const FlatMachine*>& machines,
                                  const std::set<std::string>& declared, Warnings& warnings) {
    std::vector<Channel> channels;
    std::map<std::string, std::string> spellings;
    for (const auto& [name, parties] : parties_by_event(machines)) {
        if (const auto [other, is_new] = spellings.emplace(in_lower_case(name), name); !is_new) {
            warn(warnings, parties.name.span,
                 fmt::format("this event is not the same as '{}'", other->second));
        }
        refuse_choice_of_receiver(parties);
        if (!declared.contains(name)) {
            channels.push_back(channel_between(parties));
        }
    }
    return channels;
}

} // namespace tinct
