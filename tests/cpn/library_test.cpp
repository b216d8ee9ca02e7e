#include "support/support.hpp"

#include "cpn/ml/environment.hpp"

#include <cmath>
#include <fstream>

namespace tinct::test {
namespace {

constexpr const char* table_colour_sets = R"(
    colset Small = int with 0..1; colset Large = intinf; colset Seat = index seat with ~1..1;
    colset Answer = bool with (no, yes); colset Token = unit with e;
    colset Job = record urgency : Small * id : Small; colset Jobs = list Job;
    colset Task = union Do : Job + Rest; colset Listed = subset int with [9, 3];
    colset Bits = list Small with 0..2; colset Word = string with "a".."b" and 1..2;
    colset Reply = product int * Answer; colset Message = union Send : Reply;
    colset Ratio = real with 2.0..4.0; colset Wide = int with 1..9000000;
    colset Far = product Wide * Wide;)";

class Library : public testing::TestWithParam<Dialect> {
protected:
    Library() {
        for (const NetDeclaration& entry : parsed(table_colour_sets).declarations) {
            environment_.declare(std::get<ColourSetDeclaration>(entry.content));
        }
    }

    Value evaluated(const std::string& text) {
        Cursor cursor(make_source("row", text));
        Fixities fixities = standard_fixities();
        Expression expression = parse_to_end(cursor, fixities, GetParam());
        environment_.checker().check_constant(expression);
        return environment_.evaluate(expression);
    }

    void expect_row(const std::string& expression, const std::string& expected) {
        const std::string raises = "raises ";
        if (expected.starts_with(raises)) {
            const Value name = evaluated("((" + expression + "); \"\") handle x => exnName x");
            EXPECT_EQ(name.as_string(), expected.substr(raises.size()));
        } else {
            EXPECT_EQ(to_string(evaluated(expression)), to_string(evaluated(expected)));
        }
    }

    void expect_table(const std::string& name) {
        std::ifstream table(TINCT_SOURCE_DIR "/tests/cpn/tables/" + name);
        std::size_t rows = 0;
        for (std::string line; std::getline(table, line);) {
            if (const std::size_t tab = line.find('\t'); tab != std::string::npos) {
                SCOPED_TRACE(line);
                EXPECT_EQ(error_of([&] { expect_row(line.substr(0, tab), line.substr(tab + 1)); }),
                          "");
                ++rows;
            }
        }
        EXPECT_GT(rows, 50);
    }

    struct Moments {
        double mean;
        double variance;
    };

    Moments moments_of(const std::string& draw) {
        constexpr int count = 4000;
        double sum = 0;
        double squares = 0;
        const std::string draws =
            "List.tabulate (" + std::to_string(count) + ", fn _ => " + draw + ")";
        for (const Value drawn : ListElements(evaluated(draws))) {
            sum += drawn.as_real();
            squares += std::pow(drawn.as_real(), 2);
        }
        return {sum / count, squares / count - std::pow(sum / count, 2)};
    }

private:
    Environment environment_;
};

TEST_P(Library, GivesTheValuesOfTheBasis) {
    expect_table("basis.tsv");
}

TEST_P(Library, GivesTheValuesOfCpnTools) {
    expect_table("cpn_tools.tsv");
}

TEST_P(Library, DrawsAsCpnToolsDoes) {
    const std::vector<std::pair<std::string, Moments>> distributions{
        {"gamma (10.0, 2.0)", {0.2, 0.02}},
        {"erlang (3, 2.0)", {1.5, 0.75}},
        {"exponential 4.0", {0.25, 0.0625}},
        {"chisq 3", {3, 6}},
        {"student 12", {0, 0.1}},
        {"normal (5.0, 4.0)", {5, 4}},
        {"beta (2.0, 6.0)", {0.25, 1.0 / 48}},
        {"beta_pert (0.0, 12.0, 3.0)", {4, 4}},
        {"rayleigh 2.0", {2.5066, 1.7168}},
        {"weibull (2.0, 1.0)", {2, 4}},
        {"uniform (1.0, 7.0)", {4, 3}},
        {"discrete (1, 6)", {3.5, 35.0 / 12}},
        {"bernoulli 0.2", {0.2, 0.16}},
        {"binomial (10, 0.3)", {3, 2.1}},
        {"poisson 4.0", {4, 4}},
        {"Ratio.ran ()", {3, 1.0 / 3}},
        {"#1 (Far.ran ()) mod 2", {0.5, 0.25}},
        {"length (Bits.ran ())", {1, 2.0 / 3}},
        {"if Task.ran () = Rest then 1 else 0", {0.5, 0.25}}};
    for (const auto& [draw, expected] : distributions) {
        const Moments found = moments_of(draw);
        EXPECT_NEAR(found.mean, expected.mean, 0.08 * std::sqrt(expected.variance)) << draw;
        EXPECT_NEAR(found.variance, expected.variance, 0.2 * expected.variance) << draw;
    }
    expect_row("bernoulli 1.5", "raises Domain");
    expect_row("random [] + 1", "raises Empty");
}

INSTANTIATE_TEST_SUITE_P(InBothDialects, Library,
                         testing::Values(Dialect::Tinct, Dialect::CpnTools));

} // namespace
} // namespace tinct::test
