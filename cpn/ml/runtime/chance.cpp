#include "cpn/ml/runtime/chance.hpp"

#include <fmt/format.h>

#include <charconv>

namespace tinct {

void Chance::begin(Mode mode) {
    mode_ = mode;
    script_.clear();
    next_choice_ = 0;
}

void Chance::draw_at_random(bool keeps_script) {
    begin(keeps_script ? Mode::Recording : Mode::Random);
}

void Chance::follow(std::string_view script) {
    begin(Mode::Following);
    rest_ = script;
}

void Chance::list() {
    begin(Mode::Listing);
    choices_.clear();
    outcomes_ = 1;
}

bool Chance::next_outcome() {
    while (!choices_.empty() && choices_.back().value == choices_.back().most) {
        choices_.pop_back();
    }
    if (choices_.empty()) {
        return false;
    }
    if (++outcomes_ > most_listed) {
        throw Unlistable();
    }
    ++choices_.back().value;
    begin(Mode::Listing);
    return true;
}

std::int64_t Chance::listed(std::int64_t least, std::int64_t most) {
    if (static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least) >= most_listed) {
        throw Unlistable();
    }
    if (next_choice_ == choices_.size()) {
        // A loop that draws until it is lucky has no end in the first outcome.
        if (choices_.size() >= most_listed) {
            throw Unlistable();
        }
        choices_.push_back({least, most});
    }
    return choices_[next_choice_++].value;
}

template <typename Number>
Number Chance::followed(Number least, Number most) {
    Number value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    rest_.remove_prefix(end - rest_.data());
    const bool is_in_range = least <= value && value <= most;
    const bool is_whole = rest_.empty() || rest_.front() == ' ';
    if (error != std::errc() || !is_in_range || !is_whole) {
        throw ScriptMismatch();
    }
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
    return value;
}

template <typename Number>
Number Chance::noted(Number value) {
    if (mode_ != Mode::Random) {
        script_ += script_.empty() ? "" : " ";
        script_ += fmt::to_string(value);
    }
    return value;
}

std::int64_t Chance::integer(std::int64_t least, std::int64_t most,
                             const std::function<std::int64_t()>& at_random) {
    if (mode_ == Mode::Following) {
        return noted(followed(least, most));
    }
    return noted(mode_ == Mode::Listing ? listed(least, most) : at_random());
}

double Chance::real(double least, double most, const std::function<double()>& at_random) {
    if (mode_ == Mode::Listing) {
        throw Unlistable();
    }
    return noted(mode_ == Mode::Following ? followed(least, most) : at_random());
}

} // namespace tinct
