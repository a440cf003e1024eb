#include "sim/report/html/markup.hpp"
#include "sim/report/html/scale.hpp"
#include "sim/report/table.hpp"
#include "sim/support/figures.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

TEST_CASE("a text table aligns by letters, and keeps each row on one line", "[formats]") {
    const Table table{{{"Name"}, {"Time", true}}, {{"é\nb", "1 µs"}, {"longer", "100 µs"}, {"short"}}};
    CHECK(table_text(table) == "Name      Time\né b       1 µs\nlonger  100 µs\nshort\n");
}

TEST_CASE("CSV quotes what needs it, and disarms formulas but not numbers", "[formats]") {
    const std::vector<std::pair<std::string, std::string>> cells{
        {"plain", "plain"}, {"a,b", "\"a,b\""},        {"a\"b", R"("a""b")"}, {"a\nb", "\"a\nb\""},
        {"=1+1", "'=1+1"},  {"@SUM(A1)", "'@SUM(A1)"}, {"-1+1", "'-1+1"},     {"-1.5", "-1.5"}};
    for (const auto& [text, written] : cells) CHECK(table_csv({{{"h"}}, {{text}}}) == "h\n" + written + "\n");
}

TEST_CASE("a Markdown cell cannot end its row or open a tag", "[formats]") {
    CHECK(table_markdown({{{"h"}, {"n", true}}, {{"a|<b>\nc", "1"}}}) ==
          "| h | n |\n|---|--:|\n| a\\|\\<b> c | 1 |\n");
}

TEST_CASE("html escapes text, and leaves markup and numbers alone", "[formats]") {
    CHECK(html("<p title='{}'>{}{:.1f}</p>", "'\"<&\xFF", Html{"<br>"}, 0.25).source ==
          "<p title='&#39;&quot;&lt;&amp;\uFFFD'><br>0.2</p>");
}

TEST_CASE("a linear scale holds zero and both values, with a few ticks", "[formats]") {
    for (const double least : {-1234.5, -0.003, 0.0}) {
        for (const double most : {0.0, 0.04, 7.0, 502.0, 3.3e9}) {
            CAPTURE(least, most);
            const Scale scale = linear_scale(least, most);
            CHECK(scale.place(least) >= 0);
            CHECK(scale.place(most) <= 1);
            CHECK((scale.ticks.size() >= 3 && scale.ticks.size() <= 10));
        }
    }
    CHECK(logarithmic_scale(45, 8882).place(100) == Approx(1.0 / 3));
}

TEST_CASE("figures read as people write them", "[formats]") {
    CHECK(with_commas(-1153024) == "-1,153,024");
    CHECK(figure(296.84) == "296.8");
    CHECK(figure(3092.4) == "3,092");
    CHECK(counted(1, "read") == "1 read");
    CHECK(listed({"a", "b", "c"}) == "a, b and c");
    CHECK(listed({"a", "b", "c", "d", "e"}) == "a, b, c and 2 more");
}

}  // namespace stripesim::test
