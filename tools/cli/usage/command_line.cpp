#include "tools/cli/usage/command_line.hpp"

#include "testgen/api/common/json.hpp"
#include "tools/cli/usage/usage.hpp"
#include "tools/render/limit_output.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

ExitStatus run_guarded(std::vector<std::string> words, Console& console) {
    Usage usage;
    const auto refuse = [&](const InputError& error, ExitStatus status) {
        console.print_error(error.what());
        console.print(usage.arguments().json ? indented(json_of(error)) : "");
        return status;
    };
    try {
        return usage.run(std::move(words), console);
    } catch (const InputError& error) {
        return refuse(error, ExitStatus::BadInput);
    } catch (const Stopped& stopped) {
        const std::string message =
            fmt::format("the work {}; there is no result", cause_of(stopped.limit));
        return refuse({{}, message}, ExitStatus::Partial);
    } catch (const std::bad_alloc&) {
        return refuse({{}, "out of memory; there is no result"}, ExitStatus::Partial);
    } catch (const std::logic_error& error) {
        return refuse({whole(usage.arguments().net),
                       std::string("internal error: ") + error.what(),
                       {"this is a fault in Tinct, and not in your input"}},
                      ExitStatus::BadInput);
    } catch (const std::exception& error) {
        return refuse({whole(usage.arguments().net), error.what()}, ExitStatus::BadInput);
    }
}

} // namespace

int run_command_line(std::vector<std::string> words, Console& console) {
    const ExitStatus status = run_guarded(std::move(words), console);
    if (!console.finish()) {
        console.print_error("tinct: error: cannot write to standard output\n");
        return static_cast<int>(ExitStatus::BadInput);
    }
    return static_cast<int>(status);
}

} // namespace tinct
