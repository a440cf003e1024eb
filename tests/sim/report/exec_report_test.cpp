#include "sim/report/exec_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "sim/observe/launch.hpp"
#include "sim/presets/presets.hpp"
#include "tests/sim/report/browser.hpp"

namespace stripesim::test {
namespace {

/// A cycle is a nanosecond.
ChipSpec gigahertz_chip() {
    ChipSpec chip = load_chip("p150", {});
    chip.clock_mhz = 1000;
    return chip;
}

RiscResult risc_between(const Launch& launch, LogicalCoord core, Processor processor, Cycle start,
                        Cycle end) {
    RiscResult risc;
    risc.core = core;
    risc.tile = launch.map.plan().to_noc(core);
    risc.processor = processor;
    risc.source = is_trisc(processor) ? "compute.cpp" : "reader_unary_interleaved_start_id.cpp";
    risc.start = start;
    risc.end = end;
    risc.returned = true;
    risc.lines = {{{}, Activity::running, end - start}};
    return risc;
}

/// Two cores, of which the first has a reader and a math kernel, and the second a writer.
Launch small_launch(const std::string& text) {
    Launch launch(gigahertz_chip());
    launch.title = text;
    launch.op = {text,
                 {text + ".py", 7},
                 {{"why", text}},
                 110,
                 text,
                 {{{3, 40}, {32, 64}, "BFLOAT16", "TILE", "L1_INTERLEAVED"}}};
    launch.riscs = {risc_between(launch, {0, 0}, Processor::ncrisc, 120, 400),
                    risc_between(launch, {0, 0}, Processor::trisc1, 100, 700),
                    risc_between(launch, {1, 0}, Processor::brisc, 150, 1100)};
    launch.span = {100, 1100};
    return launch;
}

/// Five RISCs on each of 16 cores, which each wait 40 times, and an uneven load on every link.
Launch busy_launch() {
    Launch launch = small_launch("ttnn.matmul");
    launch.riscs.clear();
    for (int each = 0; each < 16 * processor_count; ++each) {
        RiscResult risc =
            risc_between(launch, {each % 4, each / 4 % 4}, static_cast<Processor>(each / 16), 0, 4000);
        for (Cycle start = 0; start < 4000; start += 100)
            risc.waits.push_back({Activity::circular_buffer, start, start + 50});
        risc.lines = {{{}, Activity::running, 2000}, {{}, Activity::circular_buffer, 2000}};
        launch.riscs.push_back(risc);
    }
    for (int noc = 0; noc < noc_count; ++noc) {
        for (const Link& link : launch.map.routes(noc).links())
            launch.loads.links.push_back(
                {noc, link, static_cast<std::uint64_t>(link.from.x / 3 * 700 + link.to.y * 40)});
    }
    return launch;
}

/// The first row by its headings. No cell may hold a comma.
std::map<std::string, std::string> first_csv_row(const std::string& csv) {
    std::istringstream headings(csv.substr(0, csv.find('\n')));
    std::istringstream cells(csv.substr(csv.find('\n') + 1));
    std::map<std::string, std::string> row;
    for (std::string heading; std::getline(headings, heading, ',');) std::getline(cells, row[heading], ',');
    return row;
}

}  // namespace

TEST_CASE("the table of ops has the profiler's spans, and nothing for what is not known", "[report]") {
    ExecReport report(gigahertz_chip(), "", {});
    report.add(small_launch("Matmul"));
    report.add_outputs({{{2, 3, 4, 5}, {2, 3, 32, 32}, "FLOAT32", "TILE", "DRAM_INTERLEAVED"}});
    const auto row = first_csv_row(report.ops_table());
    for (const auto& [heading, cell] :
         std::map<std::string, std::string>{{"OP CODE", "Matmul"},
                                            {"CORE COUNT", "2"},
                                            {"DEVICE KERNEL DURATION [ns]", "1000"},
                                            {"DEVICE KERNEL DURATION DM START [ns]", "980"},
                                            {"DEVICE KERNEL DURATION PER CORE MIN [ns]", "600"},
                                            {"DEVICE KERNEL DURATION PER CORE MAX [ns]", "950"},
                                            {"DEVICE KERNEL DURATION PER CORE AVG [ns]", "775"},
                                            {"DEVICE KERNEL FIRST TO LAST START [ns]", "50"},
                                            {"DEVICE NCRISC KERNEL DURATION [ns]", "280"},
                                            {"DEVICE TRISC1 KERNEL DURATION [ns]", "600"},
                                            {"DEVICE TRISC0 KERNEL DURATION [ns]", ""},
                                            {"HOST DURATION [ns]", ""},
                                            {"OP TO OP LATENCY [ns]", ""},
                                            {"MATH FIDELITY", ""},
                                            {"INPUT_0_W_PAD[LOGICAL]", "1[1]"},
                                            {"INPUT_0_X_PAD[LOGICAL]", "64[40]"},
                                            {"INPUT_0_MEMORY", "DEV_0_L1_INTERLEAVED"},
                                            {"INPUT_1_MEMORY", ""},
                                            {"OUTPUT_0_W_PAD[LOGICAL]", "2[2]"},
                                            {"OUTPUT_0_Y_PAD[LOGICAL]", "32[4]"}}) {
        CAPTURE(heading);
        CHECK(row.at(heading) == cell);
    }
}

TEST_CASE("a launch that did not finish has no time in the table of ops", "[report]") {
    ExecReport report(gigahertz_chip(), "", {.page = true});
    Launch launch = small_launch("hung");
    launch.riscs.back().returned = false;
    report.add(launch);
    CHECK(first_csv_row(report.ops_table()).at("DEVICE KERNEL DURATION [ns]").empty());
    CHECK_THAT(report.page(), ContainsSubstring("did not finish"));
}

TEST_CASE("an op's name, path and arguments stay text in each of a program's outputs", "[report]") {
    const std::string text = "=<b id='injected'>\"x\"\xFF";
    ExecReport report(gigahertz_chip(), text, {.json = true, .page = true, .trace = true, .npe = true});
    report.add(small_launch(text));
    CHECK(occurrences(report.page(), "<b id=") == 0);
    CHECK(occurrences(report.page(), "=&lt;b id=&#39;injected&#39;&gt;") > 0);
    CHECK_THAT(report.ops_table(), ContainsSubstring("\n\"'=<b id='injected'>\"\"x\"\""));
    CHECK(nlohmann::json::parse(report.json())["launches"][0]["op"]["name"] ==
          "=<b id='injected'>\"x\"\uFFFD");
    CHECK(nlohmann::json::accept(report.trace()));
    CHECK(nlohmann::json::accept(report.npe()));
}

TEST_CASE("waits that a RISC could not keep still colour its lane", "[report]") {
    ExecReport report(gigahertz_chip(), "", {.page = true});
    Launch launch = small_launch("long");
    launch.riscs = {risc_between(launch, {0, 0}, Processor::ncrisc, 100, 1100)};
    launch.riscs[0].lines = {{{}, Activity::read_barrier, 1000}};
    launch.riscs[0].waits = {{Activity::read_barrier, 100, 200}};
    report.add(launch);
    CHECK_THAT(report.page(),
               ContainsSubstring("100% in a read barrier</title><path stroke='#0072b2' d='M0 0h440'/></g>"));
}

TEST_CASE("tt-npe's timeline spreads a read over its steps, on the links from its source", "[report]") {
    ExecReport report(gigahertz_chip(), "", {.npe = true});
    Launch launch = small_launch("read");
    Transfer read;
    read.remote = {0, 0};
    read.local = {1, 2};
    read.bytes = 4096;
    read.issued = 64;
    launch.traffic.transfers = {{read, 320}};
    launch.loads.channels = {{launch.map.plan().banks().front().group}};
    report.add(launch);
    report.add(launch);
    const auto timeline = nlohmann::json::parse(report.npe());
    CHECK(
        timeline["noc_transfers"][0]["route"][0]["links"].dump() ==
        R"([[0,0,0,"NOC0_IN"],[0,0,0,"NOC0_EAST"],[0,0,1,"NOC0_SOUTH"],[0,1,1,"NOC0_SOUTH"],[0,2,1,"NOC0_OUT"]])");
    CHECK(timeline["noc_transfers"][1]["start_cycle"] == 1100 + 64);
    CHECK(timeline["common_info"]["dram_bw_util"] ==
          Approx(100 * 4096 / (1100 * launch.chip.dram.channel_gbps)).margin(0.001));
    // 16 bytes a cycle on links of 64, for half of the first step, all of the second and half of the third.
    const auto& steps = timeline["timestep_data"];
    for (std::size_t step = 0; const double demand : {12.5, 25.0, 12.5})
        CHECK(steps[step++]["link_demand"][0][4] == demand);
    CHECK(steps[3]["active_transfers"].empty());
}

TEST_CASE("Chromium shows 2,000 launches by time, each with its figures, and opens the one that is linked to",
          "[report][browser]") {
    const auto chromium = find_program("chromium");
    if (!chromium) return skip_for_want_of("chromium");
    ExecReport report(gigahertz_chip(), "<b id='injected'>", {.page = true});
    Launch launch = busy_launch();
    for (int index = 0; index < 2000; ++index) {
        launch.span = {0, 4000 + (index + 500) % 2000};
        report.add(launch);
    }
    const TempFolder user;
    const std::string page = report.page();
    user.write("model.html", page);
    CHECK(page.size() < 16'000'000);
    for (const char* part : {"<script", "src=", "http:", "https:", "url(", "nan"})
        CHECK(occurrences(page, part) == 0);

    const std::string dom = browse(*chromium, user, "model.html#launch-1234", "row.png");
    CHECK(occurrences(dom, "class=\"noc-map\"") == 2000);
    CHECK(occurrences(dom, ">TRISC2</text>") == 2000);
    CHECK(occurrences(dom, "<b id=") == 0);
    CHECK(dom.find("id=\"launch-1499\"") < dom.find("id=\"launch-0\""));
    CHECK(dom.find("id=\"launch-0\"") < dom.find("id=\"launch-1500\""));
    CHECK(occurrences(dom, "open=\"\"><summary><span>1234<") == 1);
}

}  // namespace stripesim::test
