// Connects the controller to `tinct run`.
//
//   fleet_adapter [--fault NAME] [--self-driving SEED]
//   fleet_adapter --faults
//
// A self-driving fleet makes all events but AssignMission by itself, in an order of its own.

#include "fleet.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <span>

namespace fleet {

using nlohmann::json;

NLOHMANN_JSON_SERIALIZE_ENUM(Lane, {{Lane::InnerBorder, "InnerBorder"},
                                    {Lane::Inner, "Inner"},
                                    {Lane::Outer, "Outer"},
                                    {Lane::OuterBorder, "OuterBorder"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Mode, {{Mode::Idle, "Idle"},
                                    {Mode::Clockwise, "Clockwise"},
                                    {Mode::Anticlockwise, "Anticlockwise"},
                                    {Mode::Done, "Done"}})

namespace {

class Adapter {
public:
    Fault fault = Fault::None;
    /// Only in a self-driving fleet.
    std::optional<std::mt19937> chance;

    json answer(const json& request) {
        json reply = json::object();
        if (request.at("do") == "reset") {
            reset(request.at("variant"), request.at("parameters"));
        } else if (request.at("do") == "wait") {
            reply["event"] = act_alone();
        } else if (!perform(request)) {
            reply["refused"] = true;
        }
        reply["observed"] = observe();
        return reply;
    }

private:
    void reset(const std::string& variant, const json& parameters) {
        Plant plant{parameters.at("Segments"), parameters.at("Trolleys"), parameters.at("Charge"),
                    parameters.at("Threshold")};
        for (const json& obstacle : parameters.at("Obstacles")) {
            plant.obstacles.push_back({obstacle.at(0), obstacle.at(1)});
        }
        controller_ = Controller(std::move(plant), fault);
        forms_platoons_ = variant.empty() || variant == "CPN3";
    }

    bool perform(const json& event) {
        static const std::map<std::string, bool (Controller::*)(int)> commands{
            {"AssignMission", &Controller::assign_mission},
            {"ChangeLane", &Controller::change_lane},
            {"MoveForward", &Controller::move_forward},
            {"Park", &Controller::park},
            {"Charge", &Controller::charge},
            {"LeavePlatoon", &Controller::leave_platoon}};
        const json& label = event.at("label");
        if (event.at("transition") == "JoinPlatoon") {
            return forms_platoons_ && controller_.join_platoon(label.at(0), label.at(1));
        }
        return (controller_.*commands.at(event.at("transition")))(label);
    }

    /// Null if there is nothing that it can do.
    json act_alone() {
        if (!chance) {
            return {};
        }
        std::vector<json> events;
        for (const Trolley& one : controller_.trolleys()) {
            for (const char* name :
                 {"ChangeLane", "MoveForward", "Park", "Charge", "LeavePlatoon"}) {
                events.push_back({{"transition", name}, {"label", one.id}});
            }
            for (const Trolley& other : controller_.trolleys()) {
                events.push_back({{"transition", "JoinPlatoon"}, {"label", {one.id, other.id}}});
            }
        }
        std::ranges::shuffle(events, *chance);
        const auto done =
            std::ranges::find_if(events, [&](const json& event) { return perform(event); });
        return done != events.end() ? *done : json();
    }

    json observe() const {
        json observed;
        for (const Trolley& one : controller_.trolleys()) {
            json& entry = observed["Fleet"].emplace_back();
            entry["id"] = one.id;
            entry["segment"] = one.cell.segment;
            entry["lane"] = one.cell.lane;
            entry["energy"] = one.energy;
            entry["mode"] = one.mode;
        }
        observed["Platoons"] = controller_.platoons();
        return observed;
    }

    Controller controller_;
    bool forms_platoons_ = true;
};

Adapter adapter_for(const std::vector<std::string>& words) {
    Adapter adapter;
    for (std::size_t index = 0; index < words.size(); index += 2) {
        const std::string value = index + 1 < words.size() ? words[index + 1] : "";
        const auto* fault = std::ranges::find(fault_names, value);
        if (words[index] == "--self-driving" && !value.empty()) {
            adapter.chance.emplace(std::stoul(value));
        } else if (words[index] == "--fault" && fault != fault_names.end()) {
            adapter.fault = static_cast<Fault>(fault - fault_names.begin());
        } else {
            throw std::invalid_argument("cannot understand '" + words[index] + " " + value + "'");
        }
    }
    return adapter;
}

void serve(const std::vector<std::string>& words) {
    if (words == std::vector<std::string>{"--faults"}) {
        for (const std::string_view name : std::span(fault_names).subspan(1)) {
            std::cout << name << '\n';
        }
        return;
    }
    Adapter adapter = adapter_for(words);
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        std::cout << adapter.answer(json::parse(line)).dump() << '\n' << std::flush;
    }
}

} // namespace
} // namespace fleet

int main(int count, char** words) {
    try {
        fleet::serve({words + 1, words + count});
    } catch (const std::exception& error) {
        std::cerr << "fleet_adapter: " << error.what() << '\n';
        return 1;
    }
}
