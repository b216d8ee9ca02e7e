// The skeleton that `tinct export --format googletest` writes, filled in for the controller.
#pragma once

#include "fleet.hpp"
#include "net_types.hpp"

class Adapter {
public:
    void reset(const net::Parameters& parameters) {
        fleet::Plant plant{narrow(parameters.segments),
                           narrow(parameters.trolleys),
                           narrow(parameters.charge),
                           narrow(parameters.threshold),
                           {}};
        for (const auto& [segment, lane] : parameters.obstacles) {
            plant.obstacles.push_back({narrow(segment), static_cast<fleet::Lane>(lane)});
        }
        controller_ = fleet::Controller(plant);
    }

    net::Observed observe() const {
        net::Observed observed;
        for (const fleet::Trolley& one : controller_.trolleys()) {
            observed.fleet.push_back({.energy = one.energy,
                                      .id = one.id,
                                      .lane = static_cast<net::Lane>(one.cell.lane),
                                      .mode = static_cast<net::Mode>(one.mode),
                                      .segment = one.cell.segment});
        }
        for (const fleet::Platoon& platoon : controller_.platoons()) {
            observed.platoons.emplace_back(platoon.begin(), platoon.end());
        }
        return observed;
    }

    bool assign_mission(std::int64_t id) { return controller_.assign_mission(narrow(id)); }
    bool change_lane(std::int64_t id) { return controller_.change_lane(narrow(id)); }
    bool move_forward(std::int64_t id) { return controller_.move_forward(narrow(id)); }
    bool park(std::int64_t id) { return controller_.park(narrow(id)); }
    bool charge(std::int64_t id) { return controller_.charge(narrow(id)); }
    bool leave_platoon(std::int64_t id) { return controller_.leave_platoon(narrow(id)); }

    bool join_platoon(const std::tuple<std::int64_t, std::int64_t>& leaders) {
        const auto [ahead, behind] = leaders;
        return controller_.join_platoon(narrow(ahead), narrow(behind));
    }

private:
    static int narrow(std::int64_t number) { return static_cast<int>(number); }

    fleet::Controller controller_;
};
