#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace tinct {

/// The threads of one job. This is the only door to TBB.
///
/// A task interns and checks limits as the thread that hands it out does. Tasks that a task hands
/// out run one after another on its own thread, as worker 0.
class Workers {
public:
    /// Zero means one for each core.
    explicit Workers(unsigned count = 0);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    unsigned count() const { return count_; }

    using Task = std::function<void(std::size_t index, unsigned worker)>;
    /// Runs the task for each index below `size`. No two calls with the same worker overlap. When
    /// tasks throw, the exception of the lowest index is rethrown, whatever the timing.
    void for_each(std::size_t size, const Task& task);

    /// The same, but each thread works through a lane of neighbouring indices before it helps the
    /// others, for tasks that profit from what their neighbours left in the cache. Which of several
    /// exceptions is rethrown is left open.
    void for_each_in_lanes(std::size_t size, const Task& task);

    using RangeTask = std::function<void(std::size_t begin, std::size_t end, unsigned worker)>;
    /// The same over ranges of indices, for work too small to hand out singly. Each range begins
    /// with a checkpoint.
    void for_ranges(std::size_t size, const RangeTask& task);

private:
    struct Arena;

    void run_on_all(const std::function<void(unsigned worker)>& work);

    unsigned count_;
    std::unique_ptr<Arena> arena_;
};

} // namespace tinct
