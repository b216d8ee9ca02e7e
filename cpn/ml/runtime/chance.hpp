#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tinct {

/// Decides the random draws of one occurrence: by chance, by a *script*, or in each possible way in
/// turn. A script is the values drawn, in order, with blanks between them.
class Chance {
public:
    /// Thrown while listing, by a draw that has too many outcomes.
    struct Unlistable {};
    /// Thrown by a draw for which the script has no value that it could give.
    struct ScriptMismatch {};

    static constexpr std::uint64_t most_listed = 1000;

    /// This is how it begins.
    void draw_at_random(bool keeps_script = false);
    /// The script must outlive the draws.
    void follow(std::string_view script);
    /// Begins with the first outcome.
    void list();
    /// To be called after all draws of an outcome. Tells whether there is another.
    bool next_outcome();

    /// The draws so far, unless none is kept.
    const std::string& script() const { return script_; }
    bool has_followed_all() const { return rest_.empty(); }

    // `at_random` gives a value from `least` to `most`.
    std::int64_t integer(std::int64_t least, std::int64_t most,
                         const std::function<std::int64_t()>& at_random);
    double real(double least, double most, const std::function<double()>& at_random);

private:
    enum class Mode { Random, Recording, Following, Listing };

    struct Choice {
        std::int64_t value;
        std::int64_t most;
    };

    void begin(Mode mode);
    std::int64_t listed(std::int64_t least, std::int64_t most);
    template <typename Number>
    Number followed(Number least, Number most);
    template <typename Number>
    Number noted(Number value);

    Mode mode_ = Mode::Random;
    std::string script_;
    std::string_view rest_;
    std::vector<Choice> choices_;
    std::size_t next_choice_ = 0;
    std::uint64_t outcomes_ = 0;
};

} // namespace tinct
