#include "support/support.hpp"

#include "cpn/text/json_writer.hpp"

#include <nlohmann/json.hpp>

#include <numeric>

namespace tinct::test {
namespace {

TEST(JsonWriter, LaysOutEachLevelAsAsked) {
    JsonWriter json;
    json.begin_object(JsonLayout::lines(1));
    json.key("rows").begin_array(JsonLayout::lines(2));
    json.numbers(std::vector{1, -2}).begin_object().key("a").boolean(true).end();
    json.end();
    json.key("none").begin_array().end();
    json.key("spaced").space(" ").raw("null");
    EXPECT_EQ(json.end().take_text(), R"({
 "rows": [
  [1,-2],
  {"a":true}
 ],
 "none": [],
 "spaced":  null
})");
}

TEST(JsonWriter, EscapesTextAndReplacesWhatIsNotUtf8) {
    EXPECT_EQ(json_string("a \"b\" \\ \n\x01 é"), R"("a \"b\" \\ \n\u0001 é")");
    EXPECT_EQ(json_string("\xFF"), "\"\xEF\xBF\xBD\"");
}

TEST(JsonWriter, WritesAFileLargerThanItsBuffer) {
    std::vector<int> numbers(50'000);
    std::iota(numbers.begin(), numbers.end(), 0);
    const Folder folder;
    AtomicFile file(folder.path("numbers.json"));
    JsonWriter json(file);
    json.numbers(numbers);
    file.commit();
    EXPECT_EQ(folder.read("numbers.json"), nlohmann::json(numbers).dump() + "\n");
}

} // namespace
} // namespace tinct::test
