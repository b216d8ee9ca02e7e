#include "tools/render/html/chart.hpp"

#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr double plot_left = 56;
constexpr double plot_top = 14;
constexpr double plot_width = 560;
constexpr double plot_height = 240;
constexpr std::uint64_t most_points = 200;

/// 1, 2 or 5 times a power of ten, which gives six ticks at most.
std::uint64_t tick_for(std::uint64_t range) {
    for (std::uint64_t power = 1;; power *= 10) {
        for (const std::uint64_t factor : {1, 2, 5}) {
            if (range <= 6 * factor * power) {
                return factor * power;
            }
        }
    }
}

double share_of(std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

std::string axes(std::uint64_t tests) {
    std::string svg;
    for (int percent = 0; percent <= 100; percent += 25) {
        const double y = plot_top + plot_height * (1 - percent / 100.0);
        svg += fmt::format(
            R"(<path class="grid" d="M{} {}h{}"/><text x="{}" y="{}" text-anchor="end">{}%</text>)",
            plot_left, y, plot_width, plot_left - 8, y + 4, percent);
    }
    for (std::uint64_t tick = 0; tick <= tests; tick += tick_for(tests)) {
        svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)",
                           plot_left + plot_width * share_of(tick, tests),
                           plot_top + plot_height + 18, grouped(tick));
    }
    return svg + fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">tests</text>)",
                             plot_left + plot_width / 2, plot_top + plot_height + 38);
}

std::string curve_svg(const CoverageCurve& curve, std::uint64_t items, std::uint64_t tests) {
    const std::size_t length = curve.covered.size();
    std::string points = fmt::format("{},{}", plot_left, plot_top + plot_height);
    double x = plot_left;
    double y = plot_top + plot_height;
    const std::uint64_t samples = std::min<std::uint64_t>(length, most_points);
    for (std::uint64_t sample = 1; sample <= samples; ++sample) {
        const std::uint64_t test = length * sample / samples;
        x = plot_left + plot_width * share_of(test, tests);
        y = plot_top + plot_height * (1 - share_of(curve.covered[test - 1], items));
        points += fmt::format(" {:.1f},{:.1f}", x, y);
    }
    return fmt::format(
        R"(<g class="curve {}"><polyline points="{}"/><circle cx="{:.1f}" cy="{:.1f}" r="3.5"/></g>)",
        to_string(curve.strategy), points, x, y);
}

} // namespace

std::string coverage_chart(const std::vector<CoverageCurve>& curves, std::uint64_t items) {
    std::uint64_t tests = 1;
    for (const CoverageCurve& curve : curves) {
        tests = std::max<std::uint64_t>(tests, curve.covered.size());
    }
    std::string svg =
        R"(<svg class="chart" viewBox="0 0 650 300" role="img" aria-label="Coverage against tests. )"
        R"(The table beside it has the figures.">)" +
        axes(tests);
    for (const CoverageCurve& curve : curves) {
        svg += curve_svg(curve, items, tests);
    }
    return svg + "</svg>";
}

} // namespace tinct
