#include "statespace/runtime/workers.hpp"

#include "cpn/ml/values/value_table.hpp"
#include "cpn/source/checkpoint.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace tinct {
namespace {

// ThreadSanitizer cannot see the synchronisation inside a TBB that was built without it.
#ifdef __SANITIZE_THREAD__
constexpr bool use_plain_threads = true;
#else
constexpr bool use_plain_threads = false;
#endif

constinit thread_local bool is_in_task = false;

} // namespace

struct Workers::Arena {
    explicit Arena(unsigned count)
        : allowance(tbb::global_control::max_allowed_parallelism, count),
          arena(static_cast<int>(count)) {}

    /// Without it TBB gives no more threads than there are cores.
    tbb::global_control allowance;
    tbb::task_arena arena;
};

Workers::Workers(unsigned count)
    : count_(count > 0 ? count : static_cast<unsigned>(tbb::info::default_concurrency())) {}

Workers::~Workers() = default;

void Workers::run_on_all(const std::function<void(unsigned)>& work) {
    const auto body = [&, values = ValueTable::in_use(),
                       signal = Watching::signal()](unsigned worker) {
        const ValueTable::Use use(values);
        const Watching watching(signal);
        is_in_task = true;
        work(worker);
        is_in_task = false;
    };
    if (use_plain_threads) {
        std::vector<std::jthread> threads;
        for (unsigned worker = 0; worker < count_; ++worker) {
            threads.emplace_back(body, worker);
        }
        return;
    }
    if (!arena_) {
        arena_ = std::make_unique<Arena>(count_);
    }
    arena_->arena.execute([&] { tbb::parallel_for(0U, count_, body, tbb::static_partitioner()); });
}

void Workers::for_each(std::size_t size, const Task& task) {
    if (size <= 1 || count_ == 1 || is_in_task) {
        for (std::size_t index = 0; index < size; ++index) {
            task(index, 0);
        }
        return;
    }
    std::atomic<std::size_t> next = 0;
    std::mutex failure_mutex;
    std::size_t failed_index = size;
    std::exception_ptr failure;
    run_on_all([&](unsigned worker) {
        for (std::size_t index = next++; index < size; index = next++) {
            try {
                task(index, worker);
            } catch (...) {
                next = size; // Every lower index has been handed out already.
                const std::lock_guard lock(failure_mutex);
                failure = index < failed_index ? std::current_exception() : failure;
                failed_index = std::min(failed_index, index);
            }
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void Workers::for_each_in_lanes(std::size_t size, const Task& task) {
    struct alignas(64) Lane {
        std::atomic<std::size_t> next;
        std::size_t end;
    };
    std::vector<Lane> lanes(std::min<std::size_t>(size, count_));
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        lanes[lane].next = size * lane / lanes.size();
        lanes[lane].end = size * (lane + 1) / lanes.size();
    }
    for_each(lanes.size(), [&](std::size_t /*lane*/, unsigned worker) {
        for (std::size_t offset = 0; offset < lanes.size(); ++offset) {
            Lane& lane = lanes[(worker + offset) % lanes.size()];
            for (std::size_t index = lane.next++; index < lane.end; index = lane.next++) {
                task(index, worker);
            }
        }
    });
}

void Workers::for_ranges(std::size_t size, const RangeTask& task) {
    // A multiple of 64, so that neighbours never share a word of a vector<bool>.
    constexpr std::size_t range = 2048;
    for_each((size + range - 1) / range, [&](std::size_t index, unsigned worker) {
        checkpoint();
        task(index * range, std::min(size, (index + 1) * range), worker);
    });
}

} // namespace tinct
