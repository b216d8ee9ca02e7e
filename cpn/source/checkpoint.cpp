#include "cpn/source/checkpoint.hpp"

namespace tinct {

std::string_view to_string(Limit limit) {
    switch (limit) {
    case Limit::States:
        return "states";
    case Limit::Memory:
        return "memory";
    case Limit::Time:
        return "time";
    case Limit::Interrupt:
        return "interrupt";
    default:
        return "none";
    }
}

void stop_at(Limit limit) {
    throw Stopped{limit};
}

} // namespace tinct
