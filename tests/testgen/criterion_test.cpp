#include "support/property.hpp"
#include "support/suites.hpp"
#include "support/support.hpp"

namespace tinct::test {
namespace {

/// Gives a step several keys, which other steps share: the divisors of a number made from its
/// transition and from the token on the first place.
class DivisorsCriterion final : public Criterion {
public:
    explicit DivisorsCriterion(Scope scope) : Criterion("divisors", scope) {}

    void keys_of_step(const Step& step, Evaluator& /*evaluator*/, Keys& keys) const override {
        add_divisors(step.event.transition + token_in(step.after), keys);
    }
    void keys_of_state(const State& state, Evaluator& /*evaluator*/, Keys& keys) const override {
        add_divisors(token_in(state.marking()), keys);
    }
    bool reads_markings(TransitionId /*transition*/) const override { return true; }
    std::string describe(const Key& key) const override {
        return "a multiple of " + std::to_string(key.number);
    }

private:
    static std::uint64_t token_in(const Marking& marking) {
        return static_cast<std::uint64_t>(marking[0].entries()[0].colour.as_int());
    }
    static void add_divisors(std::uint64_t number, Keys& keys) {
        for (std::uint64_t divisor = 2; divisor <= number; ++divisor) {
            if (number % divisor == 0) {
                keys.push_back({divisor});
            }
        }
    }
};

Target divisors_in(const std::string& net, Criterion::Scope scope) {
    return {{}, prepared(net), {std::make_shared<DivisorsCriterion>(scope)}};
}

RC_GTEST_PROP(Criterion, OneWithManyKeysIsCoveredAndRecountedInRandomNets, ()) {
    const std::string text = random_graph_net();
    RC_LOG() << text;
    const Target target = divisors_in(text, static_cast<Criterion::Scope>(pick(0, 2)));
    const Method method{pick(0, 1) == 0 ? Strategy::Hotspot : Strategy::Minimal};
    Context context{on_threads(2)};
    GeneratedPart generated = generate(target, {{}, method}, context);
    generated.part.certificate.reset();
    const Coverage coverage = measure_coverage(target, generated.part, {}, context);
    RC_ASSERT(coverage.invalid_tests.empty());
    RC_ASSERT(coverage.figures.is_complete());
    RC_ASSERT(coverage.figures.items == generated.figures.items);
}

TEST(Criterion, ItsScopeDecidesWhichKeysAreOneItem) {
    const auto items_within = [](Criterion::Scope scope) {
        const Target target = divisors_in(R"(place At : int = 0;
            transition A in At : 0 out At : 4;
            transition B in At : 4 out At : 3;
            transition C in At : 0 out At : 4;)",
                                          scope);
        Context context{on_threads(1)};
        return measure_coverage(target, {}, {}, context).uncovered;
    };
    EXPECT_THAT(
        items_within(Criterion::Scope::Net),
        ElementsAre("a multiple of 2", "a multiple of 4", "a multiple of 3", "a multiple of 6"));
    EXPECT_THAT(
        items_within(Criterion::Scope::StatePair),
        ElementsAre("state 1 to 2, by A: a multiple of 2", "state 1 to 2, by A: a multiple of 4",
                    "state 1 to 2, by C: a multiple of 3", "state 1 to 2, by C: a multiple of 6",
                    "state 2 to 3, by B: a multiple of 2", "state 2 to 3, by B: a multiple of 4"));
    EXPECT_THAT(items_within(Criterion::Scope::State),
                ElementsAre("state 2: a multiple of 2", "state 2: a multiple of 4",
                            "state 3: a multiple of 3"));
}

} // namespace
} // namespace tinct::test
