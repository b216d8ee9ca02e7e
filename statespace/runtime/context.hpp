#pragma once

#include "cpn/ml/values/value_table.hpp"
#include "statespace/runtime/progress.hpp"
#include "statespace/runtime/watchdog.hpp"
#include "statespace/runtime/workers.hpp"

namespace tinct {

struct ContextOptions {
    /// Zero means one for each core.
    unsigned threads = 0;
    Limits limits = {};
    /// Called from any thread, and often.
    std::function<void(const Progress&)> on_progress = {};
    /// The table of the nets that the job is given, or one on top of it.
    std::shared_ptr<ValueTable> values = std::make_shared<ValueTable>();
};

/// All that one job owns: its threads, limits, progress and permanent values. Nothing of a job
/// outlasts its context, unless the caller keeps the table of values.
///
/// While a context lives, the thread that made it works for it, and so do its workers: their
/// `intern` uses its values, and their `checkpoint` its limits.
///
/// A limit acts twice. Work that can do with a part of its result runs under a `Watchdog`, and
/// stops as soon as the limit is reached. All else gets a little grace, in which to make something
/// of that part. Then any checkpoint throws, and the job has no result.
class Context {
public:
    explicit Context(ContextOptions options = {});

    Workers& workers() { return workers_; }
    /// With a limit on memory, whether or not one was given.
    const Limits& limits() const { return options_.limits; }
    const std::shared_ptr<ValueTable>& values() const { return options_.values; }

    /// The interrupt or the time limit, if one has come. Then only quick work should follow.
    Limit expired() const { return options_.limits.expired(); }

    void report(const Progress& progress) const {
        if (options_.on_progress) {
            options_.on_progress(progress);
        }
    }

private:
    ContextOptions options_;
    ValueTable::Use use_of_values_;
    Watchdog last_resort_;
    Watching watching_;
    Workers workers_;
};

} // namespace tinct
