#include "agents_support.hpp"
#include "cpn/formats/agents/table_reader.hpp"

namespace tinct::test {
namespace {

const std::string table_by_rows =
    "Agent,Path,Machines\n1,CFP1,3,6,8\n,CFP2,2,4,10\n2,CFP3,1,4,7,10\n"
    "3,CFP4,11,9,7,5\n3,CFP5,2,4,3\n4,CFP6,5,4,3\n4,CFP7,11,8\n";

TEST(RequirementTable, GivesTheCellInEveryLayout) {
    const std::vector<std::string> layouts{
        table_by_rows,
        "\xEF\xBB\xBFsep=;\r\nThe cell;;\r\n;;\r\n;Agent #;Agent 1;;Agent 2;Agent 3;;Agent 4;\r\n"
        ";Task #;Task1;;Task3;Task4;Task5;Task6;Task7\r\n;CFP "
        "#;CFP1;CFP2;CFP3;CFP4;CFP5;CFP6;CFP7\r\n"
        ";Sequence;M3;M2;M1;M 11;M2;M5;M11\r\n;of;M6;M4;M4;M9;M4;M4;M8\r\n"
        ";machines;M8;M10;M7;M7;M3;M3;-1\r\n;;;;M10;M5;;;\r\n",
        "agent\tsequence\tnotes\n1\t3-6-8\tfirst\n1\t\"M2, M4, M10\"\n2\tM1 -> M4 -> M7 (2,5 s) -> "
        "M10\n"
        "3\t11 9 7 5\n3\t2 > 4 > 3\n4\t5;4;3\n4\t11 - 8\t\"say \"\"no\"\"\""};
    for (const std::string& layout : layouts) {
        const StateGraph graph = explored(loaded("cell.CSV", layout));
        EXPECT_EQ(graph.state_count(), 2310) << layout;
        EXPECT_EQ(graph.arc_count(), 7621) << layout;
    }
}

TEST(RequirementTable, RefusesWhatItCannotRead) {
    const auto error_for = [](const std::string& text) {
        return error_of([&] { loaded("cell.csv", text); });
    };
    EXPECT_THAT(error_for("1,CFP1,3,6"), HasSubstr("no heading 'Agent'"));
    EXPECT_THAT(error_for("Agent,Path,Machines\n"), HasSubstr("the table has no path"));
    EXPECT_THAT(error_for("Agent,Path,Machines\n,P,3"),
                HasSubstr("2:4: error: this path has no agent"));
    EXPECT_THAT(error_for("Agent,Path,Machine\nA,P,3\nA,P,4"),
                HasSubstr("3:3: error: A already has a path P"));
    EXPECT_THAT(error_for("Agent,Machines\nA,M3 (soon)"), HasSubstr("expected a time"));
    EXPECT_THAT(error_for("Agent,Machines\nA,\"M3"), HasSubstr("never closed"));
}

TEST(RequirementTable, NeverGuessesAtAName) {
    const auto states_of = [](const std::string& text) {
        return explored(loaded("cell.csv", text)).state_count();
    };
    const std::size_t expected = states_of("Agent,Machines\nA,M1,M2\nB,M2,M1");
    for (const char* same : {"Agent,Path,Machines\nController,P1,M1,M2\nRouter,P2,M2,M1",
                             "Cell 3, hall 2\nAgent;Route\nA;M1 \u2192 M2\nB;M2\u2013M1",
                             "Agent,Step 1,Step 2\nA,1.0,2.0\nB,\"M2\nM1\""}) {
        EXPECT_EQ(states_of(same), expected) << same;
    }
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"Agent,Machines,Priority\nA,M1,2", "unknown heading 'Priority'"},
        {"Agent,Machines,Time (min)\nA,M1,2", "unknown heading"},
        {"Agent,Machine 1,Time 1\nA,M1,2", "unknown heading 'Time 1'"},
        {"Agent,Machines,Time\nA,3,6,8", "this cell has no heading"},
        {"Agent,Step 2,Step 1\nA,M1,M2", "not in rising order"},
        {"Agent,Machines\nA,Lathe-Mill", "not the name of one machine"},
        {"Agent,Machines\nA,M1,m1", "'m1' is spelt 'M1' elsewhere"},
        {"Agent,Machine\nA,M1\nA,M2", "each path has just one machine"}};
    for (const auto& [text, cause] : refusals) {
        EXPECT_THAT(error_of([&, &table = text] { states_of(table); }), HasSubstr(cause));
    }
}

/// The agents that the table becomes, and what is said about it.
struct TableReading {
    std::string agents;
    std::string warnings;
};

TableReading reading_of_table(const std::string& text) {
    std::vector<Diagnostic> warnings;
    const SourcePointer agents = translate_table(make_source("cell.csv", text), warnings);
    return {agents->text, text_of_diagnostics(warnings)};
}

TEST(RequirementTable, IgnoresAnUnknownColumnWithANote) {
    const std::string plain = reading_of_table("Agent,Path,Machines\n1,P,3,6\n2,Q,6,3").agents;
    const std::vector<std::pair<std::string, std::string>> tables{
        {"Agent,Path,Owner,Machines\n1,P,Bob,3,6\n2,Q,Ann,6,3",
         "1:12: note: column 3 (C), 'Owner', is ignored"},
        {"Agent,Path,Machines,Last checked\n1,P,3-6,May\n2,Q,6-3,", "'Last checked', is ignored"},
        {"#,Agent,Path,Machines\n1,1,P,3,6\n2,2,Q,6,3", "column 1 (A), '#', is ignored"},
        {"ID,Agent,Path,Machines\n7,1,P,3,6\n8,2,Q,6,3", "'ID', is ignored"},
        {",Agent,Path,Machines\n0,1,P,3,6\n1,2,Q,6,3", "column 1 (A) is ignored"},
        {"Cell\nAgent,1,2\nOwner,Bob,Ann\nPath,P,Q\nMachines,3,6\n,6,3",
         "row 3, 'Owner', is ignored"}};
    for (const auto& [text, note] : tables) {
        const TableReading reading = reading_of_table(text);
        EXPECT_EQ(reading.agents, plain) << text;
        EXPECT_THAT(text_of_diagnostics(loaded("cell.csv", text)->warnings), HasSubstr(note));
    }
}

TEST(RequirementTable, RefusesAnUnknownColumnThatSeemsToMatter) {
    const auto error_for = [](const std::string& text) {
        return error_of([&] { reading_of_table(text); });
    };
    EXPECT_THAT(error_for("Agent,Machines,Capacity\nA,M1-M2,2"), HasSubstr("'Capacity'"));
    EXPECT_THAT(error_for("Agent,A,Station\nPath,P,Q\nMachines,M1-M2,M2-M1"),
                HasSubstr("both beside and below"));
    EXPECT_THAT(error_for("Agent,Equipment\nA,M1-M2"), HasSubstr("head it Machines"));
    EXPECT_THAT(error_for("Agent,Machine,Time,Machine,Time\nA,M1,2,M2,3"),
                HasSubstr("1:28: error: there is a heading for the time already"));
}

TEST(RequirementTable, NamesAColumnWithoutAHeading) {
    for (const char* row : {"1,P,3-6,rush", "1,P,Lathe > Mill,rush", "1,P,3,rush"}) {
        EXPECT_THAT(error_of([&] { reading_of_table(std::string("Agent,Path,Machines\n") + row); }),
                    HasSubstr("column 4 (D) has no heading, and 'rush' may not be a machine"));
    }
    EXPECT_THAT(reading_of_table("Agent,Machines\nA,M1,M2,Robot").warnings,
                HasSubstr("column 4 (D) has no heading, and 'Robot' is read as a machine"));
    EXPECT_THAT(reading_of_table("Agent,Machines\nA,3-6,2").warnings, HasSubstr("column 3 (C)"));
    EXPECT_THAT(reading_of_table("Agent,Machines\nA,Lathe,Mill\nB,M1,Lathe").warnings, IsEmpty());
}

TEST(RequirementTable, ReadsTimesAsSpreadsheetsWriteThem) {
    const std::vector<std::pair<std::string, std::string>> times{
        {"2.5E+00", "2.5"}, {"\"1,25e1\"", "12.5"}, {"5E-01", "0.5"},
        {".5", "0.5"},      {"1e-7", "1e~07"},      {"3.00E+00 s", "3"}};
    for (const auto& [written, meant] : times) {
        const std::string table = "Agent,Time,Machines\nA," + written + ",M1-M2";
        EXPECT_THAT(reading_of_table(table).agents, HasSubstr("M1 for " + meant + ", M2"));
        EXPECT_EQ(explored(loaded("cell.csv", table)).state_count(), 4);
    }
    for (const std::string written : {"-2", "1E", "inf", "1e999"}) {
        EXPECT_THAT(
            error_of([&] { reading_of_table("Agent,Time,Machines\nA," + written + ",M1"); }),
            HasSubstr("expected a time"));
    }
}

TEST(RequirementTable, KnowsANameHoweverItIsTyped) {
    EXPECT_EQ(
        reading_of_table("Agent,Machines\n1.0,M1\u00A0,M\u00A02\n1.00E+00,\uFF12,1E+00").agents,
        reading_of_table("Agent,Machines\n1,M1,M2\n1,M2,M1").agents);
}

} // namespace
} // namespace tinct::test
