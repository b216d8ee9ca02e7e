#include "cpn/agents/vocabulary.hpp"
#include "testgen/api/tinct.hpp"

namespace tinct {

NetBuilder& NetBuilder::declare(const std::string& statements) {
    statements_ += statements + "\n";
    return *this;
}

NetBuilder& NetBuilder::place(const std::string& name, const std::string& colour_set,
                              const std::string& initial_marking) {
    return declare("place " + quoted_name(name) + " : " + colour_set +
                   (initial_marking.empty() ? "" : " = (" + initial_marking + ")") + ";");
}

NetBuilder& NetBuilder::transition(const std::string& name, const std::string& guard) {
    transitions_.push_back("transition " + quoted_name(name) +
                           (guard.empty() ? "" : " [" + guard + "]"));
    return *this;
}

NetBuilder& NetBuilder::input(const std::string& place, const std::string& inscription) {
    return add_arc("in", place, inscription);
}

NetBuilder& NetBuilder::output(const std::string& place, const std::string& inscription) {
    return add_arc("out", place, inscription);
}

NetBuilder& NetBuilder::add_arc(const char* word, const std::string& place,
                                const std::string& inscription) {
    if (transitions_.empty()) {
        throw Error("an arc needs a transition before it");
    }
    transitions_.back() += std::string("\n  ") + word + " " + quoted_name(place) +
                           (inscription.empty() ? "" : " : (" + inscription + ")");
    return *this;
}

std::string NetBuilder::text() const {
    std::string result = "tinct 1;\n" + statements_;
    for (const std::string& one : transitions_) {
        result += one + ";\n";
    }
    return result;
}

} // namespace tinct
