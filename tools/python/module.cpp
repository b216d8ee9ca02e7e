// The extension module `tinct._native`. tinct/_native.pyi declares the same for type checkers.

#include "tools/python/native/execute.hpp"
#include "tools/python/native/interface_json.hpp"

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace tinct::python {
namespace {

namespace py = pybind11;

/// The cause of an error, and lines about it.
using Raised = std::pair<std::string, std::string>;
/// Nothing stops the run.
using Answer = std::optional<std::variant<std::string, Raised>>;
/// It is given a request, and the net's interface whenever the net changes.
using Answerer = std::function<Answer(const std::string&, const std::optional<std::string>&)>;

AdapterFunction adapter_for(Answerer answerer) {
    return [answerer = std::move(answerer), last_net = std::weak_ptr<const PreparedNet>()](
               const std::string& request, const NetPointer& net) mutable {
        const bool is_new = std::exchange(last_net, net).lock() != net;
        const Answer answer =
            answerer(request, is_new ? std::optional(interface_json(*net)) : std::nullopt);
        if (!answer) {
            stop_at(Limit::Interrupt);
        }
        if (const Raised* raised = std::get_if<Raised>(&*answer)) {
            throw AdapterError(AdapterError::Kind::Reported, raised->first, raised->second);
        }
        return std::get<std::string>(*answer);
    };
}

std::unique_ptr<Call> make_call(std::string options, std::shared_ptr<LoadedNet> net,
                                std::shared_ptr<SuiteInput> suite, Answerer answerer) {
    auto call = std::make_unique<Call>();
    call->options = std::move(options);
    call->net = std::move(net);
    call->suite = std::move(suite);
    call->adapter = adapter_for(std::move(answerer));
    return call;
}

/// A net's strings may hold any bytes.
py::str decoded(const std::string& text) {
    return py::bytes(text).attr("decode")("utf-8", "replace");
}

py::list decoded_warnings(const Outcome& outcome) {
    py::list warnings;
    for (const std::string& warning : outcome.warnings) {
        warnings.append(decoded(warning));
    }
    return warnings;
}

void define(py::module_& module) {
    module.attr("version") = TINCT_VERSION;
    py::class_<LoadedNet, std::shared_ptr<LoadedNet>>(module, "Net").doc() = "A net as written.";
    py::class_<SuiteInput, std::shared_ptr<SuiteInput>>(module, "Suite").doc() = "A stored suite.";

    py::class_<Trace>(module, "Trace")
        .def("json", &Trace::json)
        .def("text", [](const Trace& trace) { return decoded(trace.text()); })
        .def("svg", [](const Trace& trace) { return decoded(trace.svg()); });

    py::class_<Outcome>(module, "Outcome")
        .def_readonly("json", &Outcome::json)
        .def_property_readonly("text", [](const Outcome& outcome) { return decoded(outcome.text); })
        .def_property_readonly("warnings", decoded_warnings)
        .def_readonly("traces", &Outcome::traces)
        .def_readonly("net", &Outcome::net)
        .def_readonly("suite", &Outcome::suite);

    py::class_<Call>(module, "Call").def(py::init(&make_call)).def("interrupt", [](Call& call) {
        call.interrupt = true;
    });

    module.def("execute", execute, py::call_guard<py::gil_scoped_release>());
}

} // namespace
} // namespace tinct::python

PYBIND11_MODULE(_native, module) {
    tinct::python::define(module);
}
