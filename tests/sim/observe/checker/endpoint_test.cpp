#include <string>

#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

/// Two cores, each with its own page of bank 0, whose firmware port is 2.
Launch run_on_endpoints(const std::string& nocs, const std::string& ports, Settings settings = {}) {
    settings.insert(settings.end(), {{"nocs", nocs}, {"ports", ports}});
    return simulate(place_text("endpoints.cpp", R"toml(
        params.nocs = []
        params.ports = []
        params.write_vc = 0
        params.aim = "=endpoint(0, ports[i + 1])"
        chip.preset = "p150"
        buffers.data = { layout = "bank", bank = 0, page_size = 64, pages = 2 }
        cbs = [{ buffer_index = 0, page_size = 64, total_size = 64 }]
        [[kernels]]
        source = "=source"
        cores = [[0, 0], [1, 0]]
        noc = "=nocs"
        runtime_args = ["=aim", "=data.address + 64 * i", "=write_vc"]
    )toml",
                               settings),
                    {});
}

}  // namespace

TEST_CASE("both NoCs on one Blackhole endpoint is an error of the one that left tt-metal's port",
          "[endpoints]") {
    const auto [ports, core] =
        GENERATE(table<std::string, int>({{"[1, 1]", 0}, {"[0, 0]", 1}, {"[2, 2]", 1}}));
    const Launch result = run_on_endpoints("[0, 1]", ports);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.has_errors());
    CHECK(result.findings[0].code == "endpoint-shared");
    CHECK(result.findings[0].where.line == 6);
    CHECK(result.findings[0].cores == std::vector<LogicalCoord>{{core, 0}});
    CHECK(run_on_endpoints("[0, 1]", ports, {{"chip.preset", "n150"}}).findings.empty());
}

TEST_CASE("NoC 1 may not use the endpoint that the firmware reads", "[endpoints]") {
    const Settings moved{{"chip.firmware", "19.19"}};
    CHECK_THAT(findings_text(run_on_endpoints("[1, 1]", "[2, 2]")), ContainsSubstring("the card's firmware"));
    CHECK(run_on_endpoints("[1, 1]", "[0, 1]").findings.empty());
    CHECK(run_on_endpoints("[1, 1]", "[0, 1]", moved).has_errors());
    CHECK(run_on_endpoints("[1, 1]", "[2, 1]", moved).findings.empty());
}

TEST_CASE("a NoC may use several endpoints of a bank only with reads and writes on one VC", "[endpoints]") {
    const Settings mixed{{"write_vc", "2"}};
    const Launch result = run_on_endpoints("[0, 0]", "[2, 0]", mixed);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].code == "endpoint-vcs");
    CHECK(result.findings[0].where.line == 9);
    CHECK(run_on_endpoints("[0, 0]", "[2, 2]", mixed).findings.empty());
    CHECK(run_on_endpoints("[0, 1]", "[2, 1]", mixed).findings.empty());
    CHECK(run_on_endpoints("[0, 0]", "[2, 0]", {{"write_vc", "1"}}).findings.empty());
    CHECK(run_on_endpoints("[0, 0]", "[0, 1]").findings.empty());
}

TEST_CASE("NoC 1 reaches Wormhole's DRAM at mirrored coordinates", "[endpoints]") {
    const auto aimed_at = [](const std::string& aim) {
        return findings_text(run_on_endpoints("[1, 1]", "[]", {{"chip.preset", "n150"}, {"aim", aim}}));
    };
    CHECK(aimed_at("[9, 11]").empty());
    CHECK_THAT(aimed_at("[0, 0]"), ContainsSubstring("bad-target"));
    CHECK_THAT(aimed_at("=endpoint(0, 0, 0)"), ContainsSubstring("bad-target"));
}

}  // namespace stripesim::test
