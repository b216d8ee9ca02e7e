#pragma once

#include "statespace/search/measurer.hpp"

namespace tinct {

/// One figure that each run gives, over all runs.
class Statistic {
public:
    enum class Kind { Mean, TimeAverage, Total, Rate, Stops };

    Statistic(std::string measure, Kind its_kind) : name(std::move(measure)), kind(its_kind) {}

    /// A run that has nothing to give a mean of does not count.
    void add(const Measurement& measurement, double duration);

    /// Half the width of Student's interval at 95%. Nothing with fewer than two runs.
    std::optional<double> margin() const;

    std::string name;
    Kind kind;
    std::uint64_t runs = 0;
    double mean = 0;
    /// Of all values that were observed, or of a count or a rate those of the runs.
    double least = std::numeric_limits<double>::infinity();
    double greatest = -std::numeric_limits<double>::infinity();
    /// In all runs together.
    std::uint64_t observations = 0;
    double sum = 0;
    /// The figures of the first runs, for a plot.
    std::vector<double> first_figures;

private:
    std::optional<double> figure_of(const Measurement& measurement, double duration) const;

    double squared_deviations_ = 0;
};

/// "mean", "time average", "count", "rate" or "stops".
std::string_view to_string(Statistic::Kind kind);

/// A count gives two statistics. That of a breakpoint is 1 for a run that it has stopped.
class Statistics {
public:
    explicit Statistics(const PreparedNet& net);

    void add(const RunMeasurements& run);
    const std::vector<Statistic>& all() const { return statistics_; }

private:
    std::vector<Statistic> statistics_;
    /// By statistic.
    std::vector<std::size_t> measures_;
};

} // namespace tinct
