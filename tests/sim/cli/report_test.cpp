#include "tests/sim/cli/movers.hpp"
#include "tests/sim/report/browser.hpp"

namespace stripesim::test {
namespace {

constexpr const char* hostile_text = "=<b id='injected'>\"x\"</b>";

Words with_hostile_title() { return {"--set", "title='''x" + std::string(hostile_text) + "'''"}; }

}  // namespace

TEST_CASE("a run's report has every section, loads nothing, and keeps users' text as text", "[report]") {
    const std::string page =
        Movers()
            .run(Words{"run", "movers.toml", "--set", "mode=3", "--report", "-"} + with_hostile_title())
            .out;
    for (const char* part : {"Bottleneck", "id='links'", "id='dram'", "Payload arriving over time",
                             "Finish time against distance", "id='timeline'", "port 0.0 on NoC 0",
                             "core (8,0) reads 64 KiB from port 0.0", "&quot;printed&quot;"}) {
        CHECK_THAT(page, ContainsSubstring(part));
    }
    for (const char* part : {"<b id=", "<script", "src=", "http:", "https:", "url(", "nan", "inf%"})
        CHECK(occurrences(page, part) == 0);
}

TEST_CASE("a run that hangs at once has a report with its finding", "[report]") {
    const std::string page = Movers().run({"run", "movers.toml", "--set", "mode=2", "--report", "-"}).out;
    CHECK_THAT(page, ContainsSubstring("<pre class='error'>") && ContainsSubstring("cb_wait_front(0, 1)"));
    CHECK(occurrences(page, "nan") == 0);
}

TEST_CASE("a sweep's report has a floor plan for each case, a chart for each key, and its failures",
          "[report]") {
    const std::string page = Movers()
                                 .run(Words{"compare", "movers.toml", "--vary", "batch=1,2", "--vary",
                                            "policy=0,1,<b id=x>", "--report", "-"} +
                                      with_hostile_title())
                                 .out;
    CHECK(occurrences(page, "class='floor-plan'") == 4);
    CHECK(occurrences(page, "class='plot'") == 2);
    CHECK(occurrences(page, "<pre class='error'>") == 2);
    CHECK(occurrences(page, "<b id=") == 0);
}

TEST_CASE("a check's report plots each figure against its measurement", "[report]") {
    const Movers user("[[expect]]\nname = '''" + std::string(hostile_text + 1) +
                      "'''\nmetric = 'reads'\nvalue = 80\n");
    const std::string page = user.run({"check", "movers.toml", "--report", "-"}).out;
    CHECK(occurrences(page, "&lt;/b&gt;: measured 80, simulated 64</title></circle>") == 2);
    CHECK(occurrences(page, "<b id=") == 0);
}

TEST_CASE("a title or a setting that starts with = stays text in the CSV", "[report]") {
    const std::string csv = Movers()
                                .run({"compare", "movers.toml", "--vary", "policy==i % 3", "--set",
                                      R"(title=="=1+1, \"x\"")", "--csv", "-"})
                                .out;
    CHECK_THAT(csv, ContainsSubstring(",'=i % 3,") && ContainsSubstring(R"(,"'=1+1, ""x""",)"));
}

TEST_CASE("Chromium shows a report of 280 RISCs, and the routes of the core that is chosen",
          "[report][browser]") {
    const auto chromium = find_program("chromium");
    if (!chromium) return skip_for_want_of("chromium");
    const Movers user;
    const std::string scenario = user.read("movers.toml");
    std::string second_kernel = scenario.substr(scenario.find("[[kernels]]"));
    user.write("movers.toml", scenario + second_kernel.replace(second_kernel.find("reader"), 6, "writer"));
    const Words everywhere =
        sets({"movers=140", "first_core=0", "banks=[0,1,2,3,4,5,6,7]", "batch=2", "batches=8"});
    REQUIRE(user.run(Words{"run", "movers.toml", "--no-check", "--report", "r.html"} + everywhere +
                     with_hostile_title())
                .status == 0);
    CHECK(user.read("r.html").size() < 1'500'000);

    const std::string dom = browse(*chromium, user, "r.html#tile-2-5", "west.png");
    CHECK(occurrences(dom, "ends at cycle") == 280);
    CHECK(occurrences(dom, "<g class=\"core\"") == 140);
    CHECK(occurrences(dom, "<b id=") == 0);
    // Both cores are in one row, so the page scrolls to the same place for each.
    browse(*chromium, user, "r.html#tile-12-5", "east.png");
    CHECK(user.read("west.png").size() > 100'000);
    CHECK((user.read("west.png") != user.read("east.png")));
}

}  // namespace stripesim::test
