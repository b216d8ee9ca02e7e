#pragma once

#include "statespace/system/simulator.hpp"

namespace tinct {

/// What one measure has seen in one run, after the warm-up.
struct Measurement {
    std::uint64_t observations = 0;
    double sum = 0;
    double least = std::numeric_limits<double>::infinity();
    double greatest = -std::numeric_limits<double>::infinity();
    /// For an average over time: the time for which it has had a value, and the area under that.
    double duration = 0;
    double area = 0;
};

struct RunMeasurements {
    /// By measure of the net.
    std::vector<Measurement> measurements;
    /// From the warm-up to the end.
    double duration = 0;
};

/// Follows one run, and takes the net's measures. Without time, the steps are at 0, 1, 2 and so on.
class Measurer {
public:
    /// The simulator has just been started.
    Measurer(Simulator& simulator, double warm_up);

    /// When the next step would occur. The marking must not be dead.
    double next_time();
    /// Fires the binding, and measures that.
    Event fire(BindingId binding, std::vector<Change>* change = nullptr);
    /// The breakpoint that the last step has met, or null.
    const PreparedMeasure* breakpoint() const { return breakpoint_; }

    /// Ends the run at this time, or else at that of its last step.
    RunMeasurements finish(std::optional<double> end);

private:
    /// The latest value of an average over time.
    struct Held {
        double value;
        double since;
    };

    bool reads_marking_before(TransitionId transition) const;
    void take(std::size_t measure, const Event& event, const Marking* before);
    void stop_at_breakpoint(std::size_t measure);
    void observe(std::size_t measure, Value numbers);
    void observe(std::size_t measure, double number);
    void hold_until_now(std::size_t measure);

    Simulator* simulator_;
    const PreparedNet* net_;
    double warm_up_;
    double now_ = 0;
    std::uint64_t steps_ = 0;
    std::vector<Measurement> measurements_;
    std::vector<std::optional<Held>> held_;
    const PreparedMeasure* breakpoint_ = nullptr;
};

} // namespace tinct
