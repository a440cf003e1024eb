#include <nlohmann/json.hpp>

#include "sim/observe/findings/codes.hpp"
#include "sim/report/json/sarif.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/files.hpp"
#include "tests/sim/observe/checker/cases.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {

TEST_CASE("a finding exits 1, shows both lines, and is in the JSON and the SARIF", "[checker]") {
    const GuestCase guest("races", "published_before_landed");
    const TempFolder out;
    std::vector<std::string> arguments{"run",     "tests/sim/observe/checker/data/cases.toml",
                                       "--set",   "case=" + std::to_string(guest.line),
                                       "--json",  "-",
                                       "--sarif", out / "findings.sarif"};
    const ProcessResult run = run_stripesim(arguments, data_folder());
    CHECK(run.status == 1);
    CHECK_THAT(run.err, ContainsSubstring("cb_push_back(two_pages, 1);") &&
                            ContainsSubstring("noc_async_read(input()"));
    const auto finding = nlohmann::json::parse(run.out).at("findings").at(0);
    CHECK(finding.at("code") == "published-before-landed");
    CHECK(finding.at("line") == guest.here.at(0));

    const auto log = nlohmann::json::parse(read_file(out / "findings.sarif"));
    CHECK(log.at("version") == "2.1.0");
    const auto result = log.at("runs").at(0).at("results").at(0);
    const auto place = result.at("locations").at(0).at("physicalLocation");
    CHECK(result.at("ruleId") == "published-before-landed");
    CHECK(result.at("level") == "error");
    CHECK(place.at("artifactLocation").at("uri") == "tests/sim/observe/checker/data/races.cpp");
    CHECK(place.at("region").at("startLine") == guest.here.at(0));
    CHECK(result.at("relatedLocations").at(0).at("physicalLocation").at("region").at("startLine") ==
          guest.other.at(0));

    arguments.emplace_back("--no-check");
    CHECK(run_stripesim(arguments, data_folder()).status == 0);
    CHECK(nlohmann::json::parse(read_file(out / "findings.sarif")).at("runs").at(0).at("results").empty());
}

TEST_CASE("braces in a message are doubled, as SARIF 2.1.0 asks in 3.11.5", "[checker]") {
    Finding finding;
    finding.message = "ASSERT(x == T{0})";
    finding.fix = "write {}";
    const auto result = nlohmann::json::parse(sarif_text({finding})).at("runs").at(0).at("results").at(0);
    CHECK(result.at("message").at("text") == "ASSERT(x == T{{0}})\nfix: write {{}}");
}

TEST_CASE("the manual has a row for every code", "[checker]") {
    const std::string page = read_file(data_folder() / "docs/findings.md");
    for (const FindingKind& kind : finding_kinds()) {
        CAPTURE(kind.code);
        CHECK(page.find("| `" + std::string(kind.code) + "` |") != std::string::npos);
    }
}

}  // namespace stripesim::test
