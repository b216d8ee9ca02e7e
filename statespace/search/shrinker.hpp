#pragma once

#include <concepts>
#include <vector>

namespace tinct {

/// Steps that show something, such as a deadlock or a fault of a real system.
template <typename Example>
concept Shrinkable = requires(Example& example) {
    /// Tries other steps. If they show the same in fewer, it adopts what came of them.
    { example.is_improved_by(example.steps()) } -> std::same_as<bool>;
    /// Tries to come to a state on its way by a shorter one, from what it knows of the net.
    { example.take_shortcut() } -> std::same_as<bool>;
    { example.may_try_more() } -> std::same_as<bool>;
};

/// Leaves out ever smaller pieces, but never the last step, as in Zeller and Hildebrandt,
/// "Simplifying and Isolating Failure-Inducing Input". Tells whether that has gained anything.
template <Shrinkable Example>
bool leave_out_pieces(Example& example) {
    const std::size_t before = example.steps().size();
    for (std::size_t length = (before + 1) / 2; length > 0; length /= 2) {
        std::size_t start = 0;
        while (start + length < example.steps().size() && example.may_try_more()) {
            auto steps = example.steps();
            const auto first = steps.begin() + static_cast<std::ptrdiff_t>(start);
            steps.erase(first, first + static_cast<std::ptrdiff_t>(length));
            start += example.is_improved_by(std::move(steps)) ? 0 : length;
        }
    }
    return example.steps().size() < before;
}

/// Shortens the example until no step can be left out, or it may try no more.
template <Shrinkable Example>
void shrink(Example& example) {
    while (leave_out_pieces(example) || example.take_shortcut()) {
    }
}

} // namespace tinct
