#include "statespace/search/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>

namespace tinct {

std::optional<double> Statistic::figure_of(const Measurement& measurement, double duration) const {
    const auto ratio = [](double whole, double parts) {
        return parts > 0 ? std::optional(whole / parts) : std::nullopt;
    };
    const auto count = static_cast<double>(measurement.observations);
    switch (kind) {
    case Kind::Mean:
        return ratio(measurement.sum, count);
    case Kind::TimeAverage:
        return ratio(measurement.area, measurement.duration);
    case Kind::Rate:
        return ratio(count, duration);
    default:
        return count;
    }
}

// Welford's method, which loses no digits to a large mean.
void Statistic::add(const Measurement& measurement, double duration) {
    constexpr std::size_t most_kept = 200;
    const std::optional<double> figure = figure_of(measurement, duration);
    if (!figure) {
        return;
    }
    const double deviation = *figure - mean;
    mean += deviation / static_cast<double>(++runs);
    squared_deviations_ += deviation * (*figure - mean);
    const bool is_of_runs = kind != Kind::Mean && kind != Kind::TimeAverage;
    least = std::min(least, is_of_runs ? *figure : measurement.least);
    greatest = std::max(greatest, is_of_runs ? *figure : measurement.greatest);
    observations += measurement.observations;
    sum += measurement.sum;
    if (first_figures.size() < most_kept) {
        first_figures.push_back(*figure);
    }
}

std::optional<double> Statistic::margin() const {
    if (runs < 2) {
        return std::nullopt;
    }
    const auto count = static_cast<double>(runs);
    const double deviations = quantile(boost::math::students_t(count - 1), 0.975);
    return deviations * std::sqrt(squared_deviations_ / (count - 1) / count);
}

std::string_view to_string(Statistic::Kind kind) {
    constexpr std::array names{"mean", "time average", "count", "rate", "stops"};
    return names[static_cast<std::size_t>(kind)];
}

Statistics::Statistics(const PreparedNet& net) {
    for (std::size_t index = 0; index < net.measures.size(); ++index) {
        const PreparedMeasure& measure = net.measures[index];
        const auto add_statistic = [&](Statistic::Kind kind) {
            statistics_.emplace_back(measure.name.text, kind);
            measures_.push_back(index);
        };
        if (measure.kind == PreparedMeasure::Kind::Values) {
            add_statistic(Statistic::Kind::Mean);
        } else if (measure.kind == PreparedMeasure::Kind::TimeAverage) {
            add_statistic(Statistic::Kind::TimeAverage);
        } else if (measure.kind == PreparedMeasure::Kind::Occurrences) {
            add_statistic(Statistic::Kind::Total);
            add_statistic(Statistic::Kind::Rate);
        } else {
            add_statistic(Statistic::Kind::Stops);
        }
    }
}

void Statistics::add(const RunMeasurements& run) {
    for (std::size_t index = 0; index < statistics_.size(); ++index) {
        statistics_[index].add(run.measurements[measures_[index]], run.duration);
    }
}

} // namespace tinct
