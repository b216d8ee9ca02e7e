#include "testgen/execute/adapter/messages.hpp"

#include "testgen/conformance/value_json.hpp"
#include "testgen/execute/adapter/process.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace tinct {
namespace {

using nlohmann::json;

/// Comparing and printing recurse. Brackets in strings count too, which only a huge one notices.
bool nests_too_deeply(const std::string& line) {
    constexpr int deepest = 2000;
    int depth = 0;
    for (const char byte : line) {
        depth += byte == '[' || byte == '{' ? 1 : 0;
        depth -= (byte == ']' || byte == '}') && depth > 0 ? 1 : 0;
        if (depth > deepest) {
            return true;
        }
    }
    return false;
}

/// Some languages cannot tell 1.0 from 1.
void drop_needless_fractions(json& value) {
    constexpr double largest_exact = 9e15;
    if (value.is_structured()) {
        for (json& part : value) {
            drop_needless_fractions(part);
        }
    } else if (value.is_number_float()) {
        const double number = value;
        if (std::abs(number) < largest_exact && number == std::floor(number)) {
            value = static_cast<std::int64_t>(number);
        }
    }
}

std::string canonical_text(json value) {
    drop_needless_fractions(value);
    return value.dump();
}

std::string plain_text(const json& value) {
    return shortened(value.is_string() ? value.get<std::string>() : value.dump());
}

class ReplyReader {
public:
    explicit ReplyReader(const std::string& line)
        : line_(line), reply_(nests_too_deeply(line) ? json() : json::parse(line, nullptr, false)) {
    }

    Reply read(const PreparedNet& net) const {
        if (!reply_.is_object()) {
            refuse("the adapter wrote a line that is not a JSON object",
                   "\nanything else that it has to say belongs on standard error");
        }
        for (const auto& [key, value] : reply_.items()) {
            if (key != "observed" && key != "refused" && key != "event" && key != "error") {
                refuse("the adapter's answer has an unknown key '" + shortened(key) + "'",
                       "\nthe keys are observed, refused, event and error");
            }
        }
        if (const json* error = member("error")) {
            throw AdapterError(AdapterError::Kind::Reported, "the adapter reported an error",
                               plain_text(*error));
        }
        Reply reply = without_observations();
        for (const PreparedObservation& observation : net.observations) {
            reply.observed.push_back(observed(observation));
        }
        return reply;
    }

private:
    [[noreturn]] void refuse(const std::string& cause, const std::string& hint = {}) const {
        throw AdapterError(AdapterError::Kind::Nonsense, cause,
                           "it wrote: " + shortened(line_) + hint);
    }

    /// Null and false count as absent.
    const json* member(const char* key) const {
        const auto found = reply_.find(key);
        const bool is_absent = found == reply_.end() || found->is_null() || *found == false;
        return is_absent ? nullptr : &*found;
    }

    Reply without_observations() const {
        const json* refusal = member("refused");
        const json* event = member("event");
        if (event == nullptr) {
            return refusal == nullptr ? Reply{}
                                      : Reply{Reply::Kind::Refused,
                                              refusal->is_string() ? plain_text(*refusal) : ""};
        }
        if (refusal != nullptr) {
            refuse("the adapter's answer has both 'event' and 'refused'");
        }
        if (!event->contains("transition") || !event->at("transition").is_string()) {
            refuse("the adapter's 'event' has no 'transition'");
        }
        Reply reply{Reply::Kind::OwnEvent};
        reply.transition = event->at("transition");
        reply.label = canonical_text(event->value("label", json()));
        return reply;
    }

    std::string observed(const PreparedObservation& observation) const {
        const std::string& name = observation.name.text;
        const json* all = member("observed");
        if (all == nullptr || !all->contains(name)) {
            refuse("the adapter's answer has no '" + name + "' under 'observed'");
        }
        const json& value = all->at(name);
        if (!observation.is_unordered || !value.is_array()) {
            return value.dump();
        }
        std::vector<std::string> elements;
        for (const json& element : value) {
            elements.push_back(element.dump());
        }
        return unordered_json(std::move(elements));
    }

    const std::string& line_;
    json reply_;
};

/// The number of leaves on which two values differ, and the innermost fields that hold them.
struct Distance {
    std::size_t leaves = 0;
    std::set<std::string> fields = {};
};

bool are_close(const json& expected, const json& actual) {
    constexpr double tolerance = 1e-9;
    if (!expected.is_number_float() || !actual.is_number()) {
        return expected == actual;
    }
    const double wanted = expected;
    return std::abs(wanted - actual.get<double>()) <= tolerance * std::max(1.0, std::abs(wanted));
}

bool have_one_shape(const json& expected, const json& actual) {
    if (!expected.is_structured() || expected.type() != actual.type() ||
        expected.size() != actual.size()) {
        return false;
    }
    for (auto member = expected.begin(); expected.is_object() && member != expected.end();
         ++member) {
        if (!actual.contains(member.key())) {
            return false;
        }
    }
    return true;
}

void measure(const json& expected, const json& actual, const std::string& field,
             Distance& distance) {
    if (have_one_shape(expected, actual)) {
        for (auto one = expected.begin(), other = actual.begin(); one != expected.end();
             ++one, ++other) {
            measure(*one, *other, expected.is_object() ? one.key() : field, distance);
        }
    } else if (!are_close(expected, actual)) {
        ++distance.leaves;
        if (!field.empty()) {
            distance.fields.insert(field);
        }
    }
}

Distance distance_between(const json& expected, const json& actual) {
    Distance distance;
    measure(expected, actual, {}, distance);
    return distance;
}

/// Takes the elements that both have out of both.
void cancel_common(json::array_t& expected, json::array_t& actual) {
    std::erase_if(expected, [&](const json& element) {
        const auto twin = std::ranges::find_if(actual, [&](const json& other) {
            return distance_between(element, other).leaves == 0;
        });
        const bool is_common = twin != actual.end();
        if (is_common) {
            actual.erase(twin);
        }
        return is_common;
    });
}

/// Each element is taken to have become the one that is most like it.
std::set<std::string> changed_fields(const json::array_t& expected, const json::array_t& actual) {
    std::set<std::string> fields;
    if (expected.size() != actual.size()) {
        return fields;
    }
    for (const json& element : expected) {
        Distance least{SIZE_MAX};
        for (const json& other : actual) {
            Distance distance = distance_between(element, other);
            if (distance.leaves < least.leaves) {
                least = std::move(distance);
            }
        }
        fields.merge(least.fields);
    }
    return fields;
}

std::vector<std::string> texts_of(const json::array_t& values) {
    std::vector<std::string> texts;
    for (const json& value : values) {
        texts.push_back(value.dump());
    }
    return texts;
}

std::optional<Difference> difference_in(const PreparedObservation& observation,
                                        const json& expected, const json& actual) {
    const bool are_sets = observation.is_unordered && actual.is_array();
    json::array_t missing = are_sets ? expected.get<json::array_t>() : json::array_t(1, expected);
    json::array_t surplus = are_sets ? actual.get<json::array_t>() : json::array_t(1, actual);
    cancel_common(missing, surplus);
    if (missing.empty() && surplus.empty()) {
        return std::nullopt;
    }
    const std::set<std::string> fields = changed_fields(missing, surplus);
    const std::string where = fields.empty() ? "" : fmt::format(" ({})", fmt::join(fields, ", "));
    return Difference{observation.name.text + where, texts_of(missing), texts_of(surplus)};
}

} // namespace

Reply read_reply(const std::string& line, const PreparedNet& net) {
    return ReplyReader(line).read(net);
}

std::string canonical_json(const std::string& text) {
    return canonical_text(json::parse(text));
}

std::vector<Difference> differences(const Observed& expected, const Observed& actual,
                                    const PreparedNet& net) {
    std::vector<Difference> found;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        if (expected[index] == actual[index]) {
            continue;
        }
        if (auto difference = difference_in(net.observations[index], json::parse(expected[index]),
                                            json::parse(actual[index]))) {
            found.push_back(std::move(*difference));
        }
    }
    return found;
}

} // namespace tinct
