#pragma once

#include "statespace/portfolio/method.hpp"
#include "statespace/runtime/context.hpp"

namespace tinct {

/// Gives some methods ever longer turns, side by side on the workers.
///
/// A turn is measured in work, and of two solutions in one round that of the earlier method
/// counts. So the witness that comes out depends neither on the threads nor on the machine.
class Rounds {
public:
    explicit Rounds(std::size_t questions) : questions_(questions) {}

    void enter(MethodPointer method);
    /// Frees all methods.
    void dismiss_all() { entries_.clear(); }

    /// For a question that has been answered in another way.
    void close(QuestionId question) { questions_[question].is_closed = true; }
    const std::optional<Solution>& solution(QuestionId question) const {
        return questions_[question].solution;
    }

    /// An error of the net that a method meets is thrown.
    void play(Context& context, const Limits& limits);

    /// That of a method with the usual share, in all rounds so far.
    double work() const { return work_; }
    bool has_methods() const { return !entries_.empty(); }
    /// Whether there is a solution to which the explicit search might show another run.
    bool has_witness() const;
    bool has_exhaustive_methods() const;
    double markings_so_far() const { return markings_so_far_; }
    /// Why methods have given up, each reason once.
    const std::vector<std::string>& reasons() const { return reasons_; }
    void add_reason(const std::string& reason);
    /// Memory, if a method has run out of it.
    Limit limit() const { return limit_; }

private:
    struct Question {
        std::optional<Solution> solution;
        bool is_closed = false;
        /// A solution that came by the clock must not change the work of the other methods.
        bool is_solved_by_wall_time = false;
    };

    struct Entry {
        MethodPointer method;
        /// By question.
        std::vector<bool> has_left;
        double share;
        bool is_prepared = false;
        std::int64_t work_to_prepare = 0;
    };

    struct Turn {
        std::vector<std::optional<Solution>> solutions;
        std::vector<std::string> reasons = {};
        double markings_so_far = 0;
        bool is_over = false;
        std::unique_ptr<Watchdog> watchdog = {};
    };

    bool is_for(const Entry& entry, QuestionId question) const;
    bool has_questions(const Entry& entry) const;
    void choose_among_alternatives();
    void take_turn(Entry& entry, Turn& turn) const;
    bool is_settled(const std::vector<Turn>& turns) const;
    void take_in(Turn& turn, const Entry& entry);

    std::vector<Question> questions_;
    std::vector<Entry> entries_;
    double length_ = 40 * Effort::per_millisecond;
    double work_ = 0;
    double markings_so_far_ = 0;
    std::vector<std::string> reasons_;
    Limit limit_ = Limit::None;
};

} // namespace tinct
