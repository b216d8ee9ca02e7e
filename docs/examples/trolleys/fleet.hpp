#pragma once

// A controller for the hospital trolleys. It knows nothing of Petri nets.

#include <array>
#include <string_view>
#include <vector>

namespace fleet {

enum class Lane { InnerBorder, Inner, Outer, OuterBorder };
enum class Mode { Idle, Clockwise, Anticlockwise, Done };

struct Cell {
    int segment;
    Lane lane;

    bool operator==(const Cell&) const = default;
};

struct Trolley {
    int id;
    Cell cell;
    int target;
    int energy;
    Mode mode = Mode::Idle;
    /// Whether it has ever turned back at an obstacle.
    bool has_turned = false;
};

/// The numbers of its trolleys, front first. A lone trolley is a platoon of one.
using Platoon = std::vector<int>;

struct Plant {
    int segments = 12;
    int trolleys = 3;
    int charge = 33;
    int threshold = 20;
    std::vector<Cell> obstacles;
};

/// Mistakes that can be switched on, to see which tests catch them.
enum class Fault {
    None,
    // Regular behaviour.
    RingDoesNotWrap,
    ParkedCellStaysTaken,
    IgnoresTrolleyAhead,
    // R1, recharging.
    ChargesShort,
    LowAtThreshold,
    NoChargerAtTwelve,
    // R2, replanning.
    TurnKeepsDirection,
    TurnIntoTakenCell,
    ChargeForgetsTurn,
    // R3, platooning.
    FollowersPayInFull,
    JoinsInWrongOrder,
    SplitKeepsTail,
    ThirdInLineRidesFree,
    LowFollowerStays,
};

/// In the order of `Fault`.
inline constexpr auto fault_names = std::to_array<std::string_view>(
    {"none", "ring-does-not-wrap", "parked-cell-stays-taken", "ignores-trolley-ahead",
     "charges-short", "low-at-threshold", "no-charger-at-twelve", "turn-keeps-direction",
     "turn-into-taken-cell", "charge-forgets-turn", "followers-pay-in-full", "joins-in-wrong-order",
     "split-keeps-tail", "third-in-line-rides-free", "low-follower-stays"});

/// Each command tells whether it was carried out. One that is not changes nothing.
class Controller {
public:
    explicit Controller(Plant plant = {}, Fault fault = Fault::None);

    bool assign_mission(int id);
    bool change_lane(int id);
    /// Of the platoon that this trolley leads.
    bool move_forward(int id);
    bool park(int id);
    bool charge(int id);
    /// The platoon that `behind` leads closes up to the one that `ahead` leads.
    bool join_platoon(int ahead, int behind);
    bool leave_platoon(int id);

    const std::vector<Trolley>& trolleys() const { return trolleys_; }
    const std::vector<Platoon>& platoons() const { return platoons_; }

private:
    Trolley& trolley(int id) { return trolleys_.at(id - 1); }
    std::vector<Platoon>::iterator platoon_of(int id);

    Cell cell_ahead(const Trolley& one) const;
    bool is_free(Cell cell) const;
    bool is_blocked(const Trolley& one) const;
    bool is_low(const Trolley& one) const;
    bool wants_charge(const Trolley& one) const;
    bool should_charge(const Trolley& one) const;
    bool should_park(const Trolley& one) const;
    bool must_leave(const Trolley& one) const;
    bool holds_together(const Platoon& platoon);
    bool turn_back(Trolley& one);
    int cost_at(std::size_t position) const;

    Plant plant_;
    Fault fault_;
    std::vector<Trolley> trolleys_;
    std::vector<Platoon> platoons_;
    /// Cells that a fault has left reserved.
    std::vector<Cell> stale_cells_;
};

} // namespace fleet
