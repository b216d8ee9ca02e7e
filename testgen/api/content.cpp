#include "testgen/api/content.hpp"

#include <cmath>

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

} // namespace

PetriNet::Content::Content(std::shared_ptr<const WrittenNet> written_net, Selection chosen)
    : written(std::move(written_net)), values(std::make_shared<ValueTable>(&written->values)),
      selection(std::move(chosen)) {
    const ValueTable::Use use(values.get());
    prepared = guarded([&] { return prepare(written->net, selection); });
}

ContextOptions PetriNet::Content::context_for(const ExploreOptions& options) const {
    check_options(options);
    ContextOptions context{options.threads, {}, {}, std::make_shared<ValueTable>(values.get())};
    context.limits.deadline = deadline_in(options.max_seconds);
    return context;
}

void rethrow_as_error() {
    try {
        throw;
    } catch (const Stopped& stopped) {
        throw Error("the work stopped at a limit before there was a result: " +
                    std::string(to_string(stopped.limit)));
    } catch (const std::runtime_error& error) {
        const std::string message = error.what();
        throw Error(message.substr(0, message.find_last_not_of('\n') + 1));
    }
}

} // namespace tinct
