#include "tools/python/native/interface_json.hpp"

#include "testgen/api/common/json.hpp"
#include "testgen/execute/harness/interface.hpp"

#include <nlohmann/json.hpp>

namespace tinct::python {
namespace {

const char* kind_name(DataType::Kind kind) {
    switch (kind) {
    case DataType::Kind::Unit:
        return "unit";
    case DataType::Kind::Real:
        return "real";
    case DataType::Kind::List:
        return "list";
    case DataType::Kind::Tuple:
        return "tuple";
    case DataType::Kind::Record:
        return "record";
    case DataType::Kind::Union:
        return "union";
    default:
        return "plain";
    }
}

Json type_json(const DataType& type) {
    Json parts = Json::object();
    for (const DataType::Member& member : type.members) {
        if (member.type != nullptr) {
            const std::string key = member.key.empty() ? std::to_string(parts.size()) : member.key;
            append_member(parts, key, type_json(*member.type));
        }
    }
    return {{"kind", kind_name(type.kind)}, {"parts", std::move(parts)}};
}

} // namespace

std::string interface_json(const PreparedNet& net) {
    const Interface interface(net);
    Json transitions = Json::object();
    for (const TransitionMethod& method : interface.methods()) {
        append_member(transitions, method.transition,
                      {{"label", type_json(*method.label)}, {"returns", method.result != nullptr}});
    }
    const auto parameters = std::ranges::find(interface.types(), "Parameters", &DataType::name);
    return indented({{"transitions", std::move(transitions)},
                     {"parameters", type_json(*parameters)},
                     {"observations", names_of(net.observations)},
                     {"has_own_events", !net.system_events.cases.empty()}});
}

} // namespace tinct::python
