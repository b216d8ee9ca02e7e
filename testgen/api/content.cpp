#include "testgen/api/content.hpp"

#include <cmath>
#include <mutex>

namespace tinct {
namespace {

void check_options(const ExploreOptions& options) {
    constexpr unsigned most_threads = 1024;
    if (options.threads > most_threads) {
        throw Error("there can be at most 1024 threads");
    }
    if (options.max_states == 0U) {
        throw Error("the limit on states must be positive");
    }
    if (options.max_seconds && std::isnan(*options.max_seconds)) {
        throw Error("the limit on time must be a number");
    }
}

std::optional<std::chrono::steady_clock::time_point> deadline_in(std::optional<double> seconds) {
    constexpr double longest = 1e9;
    if (!seconds || *seconds >= longest) {
        return std::nullopt;
    }
    const std::chrono::duration<double> time(std::max(*seconds, 0.0));
    return std::chrono::steady_clock::now() +
           std::chrono::duration_cast<std::chrono::nanoseconds>(time);
}

std::string activity_of(const Progress& progress) {
    switch (progress.activity) {
    case Progress::Activity::Exploring:
        return "exploring";
    case Progress::Activity::Walking:
        return "walking";
    case Progress::Activity::Generating:
        return "generating";
    case Progress::Activity::Replaying:
        return "replaying";
    default:
        return std::string(progress.phase);
    }
}

/// Any worker may report, and the user's function should need no lock of its own.
std::function<void(const Progress&)> one_at_a_time(std::function<void(const JobProgress&)> report) {
    return [report = std::move(report),
            mutex = std::make_shared<std::mutex>()](const Progress& progress) {
        const std::lock_guard lock(*mutex);
        report({activity_of(progress), progress.done, progress.all});
    };
}

} // namespace

PetriNet::Content::Content(std::shared_ptr<const WrittenNet> written_net, Selection chosen,
                           JobControl job_control)
    : written(std::move(written_net)), values(std::make_shared<ValueTable>(&written->values)),
      selection(std::move(chosen)), control(std::move(job_control)) {
    const ValueTable::Use use(values.get());
    prepared = guarded([&] { return prepare(written->net, selection); });
}

ContextOptions PetriNet::Content::context_for(const ExploreOptions& options) const {
    check_options(options);
    ContextOptions context{options.threads, {}, {}, std::make_shared<ValueTable>(values.get())};
    context.limits = {control.max_memory, deadline_in(options.max_seconds),
                      control.cancellation.flag_.get()};
    if (control.on_progress) {
        context.on_progress = one_at_a_time(control.on_progress);
    }
    return context;
}

TestSuite PetriNet::Content::generate(const GenerateRequest& request,
                                      const ExploreOptions& options) const {
    return run_job(options, [&](Context& context) {
        return TestSuite(std::make_shared<const TestSuite::Content>(
            tinct::generate(request, context), written->files));
    });
}

} // namespace tinct
