#include "testgen/criteria/follower.hpp"

#include "statespace/runtime/random_draws.hpp"

namespace tinct {
namespace {

/// It is a sum over the tokens, so a step changes it by that of its change.
std::uint64_t fingerprint_of(std::span<const Change> change) {
    std::uint64_t sum = 0;
    for (const auto& [place, colour, count] : change) {
        sum += scrambled(scrambled(colour.bits()) + place) * static_cast<std::uint64_t>(count);
    }
    return sum;
}

/// For a criterion that gives plain keys. Markings are told apart by fingerprints of 63 bits.
class KeyFollower final : public Follower {
public:
    KeyFollower(const Criterion& criterion, const PreparedNet& net)
        : criterion_(criterion), evaluator_(net) {}

    void add_items(const Attempt& attempt, ItemGroups& groups) override {
        if (attempt.is_refused || criterion_.scope() == Criterion::Scope::State) {
            return;
        }
        const bool is_read = criterion_.reads_markings(attempt.event.transition);
        const Marking after = is_read ? attempt.marking_after() : Marking();
        keys_.clear();
        criterion_.keys_of_step({attempt.event, attempt.marking, after}, evaluator_, keys_);
        add_keys(scrambled(marking_) + fingerprint_of(attempt.change), groups);
    }

    void add_state_items(const Criterion::State& state, ItemGroups& groups) override {
        keys_.clear();
        criterion_.keys_of_state(state, evaluator_, keys_);
        add_keys(marking_, groups);
    }

    void advance(const Attempt& step) override { marking_ += fingerprint_of(step.change); }

    std::any memory() const override { return marking_; }

    void recall(const std::any& memory) override {
        marking_ = memory.has_value() ? std::any_cast<std::uint64_t>(memory) : 0;
    }

private:
    void add_keys(std::uint64_t markings, ItemGroups& groups) const {
        for (Criterion::Key key : keys_) {
            if (criterion_.scope() != Criterion::Scope::Net) {
                key.other = Value::integer(static_cast<std::int64_t>(markings));
            }
            groups.push_back({key});
        }
    }

    const Criterion& criterion_;
    Evaluator evaluator_;
    Criterion::Keys keys_;
    /// Of all changes so far.
    std::uint64_t marking_ = 0;
};

} // namespace

std::unique_ptr<Follower> Criterion::follower(const PreparedNet& net) const {
    return std::make_unique<KeyFollower>(*this, net);
}

} // namespace tinct
