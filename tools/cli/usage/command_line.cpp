#include "tools/cli/usage/command_line.hpp"

#include "tools/cli/usage/usage.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

Json errors_json(const InputError& error) {
    Json errors = Json::array();
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        Json entry = Json::object().set("severity", to_string(diagnostic.severity));
        set_location(entry, diagnostic.span);
        errors.add(entry.set("message", diagnostic.message)
                       .set("notes", Json::array_of(diagnostic.notes)));
    }
    return Json::object().set("errors", errors);
}

ExitStatus run_guarded(std::vector<std::string> words, Console& console) {
    Usage usage;
    const auto refuse = [&](const InputError& error, ExitStatus status) {
        console.print_error(error.what());
        console.print(usage.arguments().json ? errors_json(error).text() : "");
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
