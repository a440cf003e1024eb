#include <nlohmann/json.hpp>

#include "sim/gpu/gpu.hpp"
#include "sim/support/data_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

std::string shipped_scenario(const std::string& name) {
    return (data_folder() / "scenarios" / name).string();
}

std::string output_of(const std::vector<std::string>& arguments) {
    const ProcessResult ran = run_stripesim(arguments);
    INFO(ran.out << ran.err);
    REQUIRE(ran.status == 0);
    return ran.out;
}

}  // namespace

TEST_CASE("the GPUs' published results pass, and fail on a chip with the wrong banks", "[gpu][suite]") {
    CHECK_THAT(output_of({"check", shipped_scenario("silicon/gpu")}), ContainsSubstring(gpu_caveat));
    CHECK(run_stripesim({"check", shipped_scenario("silicon/gpu/amd_local_memory.toml"), "--set",
                         "chip.shared.banks=31"})
              .status == 1);
}

TEST_CASE("the transposes rank in the order that NVIDIA measured", "[gpu][suite]") {
    CHECK_THAT(output_of({"check", shipped_scenario("gpu/transpose.toml")}), ContainsSubstring("2 of 2"));
}

TEST_CASE("a GPU's result has the load on each channel and bank", "[gpu]") {
    const auto result = nlohmann::json::parse(
        output_of({"run", shipped_scenario("gpu/amd_pitches.toml"), "--set", "pitch=1024", "--json", "-"}));
    CHECK(result["channels_used"] == 2);
    CHECK(result["channels"][4]["requests"] == 256 * 64 / 2);
    CHECK(result["channels"][4]["banks"] == std::vector(16, 256 * 64 / 32));
    CHECK(result["channels"][1]["load"] == 0);
    CHECK(result["bytes_read"] == 256 * 64 * 4);
    CHECK(result["note"] == gpu_caveat);
}

TEST_CASE("compare ranks swizzles, shows their counts, and keeps them in its JSON", "[gpu]") {
    const TempFolder folder;
    const std::string saved = folder / "sweep.json";
    const std::string text =
        output_of({"compare", shipped_scenario("gpu/ldmatrix.toml"), "--set", "streams.0.steps=8", "--vary",
                   "swizzle=none,32B,64B,128B", "--json", saved});
    CHECK_THAT(text, ContainsSubstring("1  swizzle=128B") && ContainsSubstring("4  swizzle=none") &&
                         ContainsSubstring("8.00x") && ContainsSubstring("Conflict degree") &&
                         ContainsSubstring(gpu_caveat) && !ContainsSubstring("Shared rows"));
    CHECK(output_of({"compare", saved}) == text);
    CHECK_THAT(output_of({"compare", saved, "--csv", "-"}), ContainsSubstring("conflict_degree,wavefronts"));
    for (const char* output : {"--markdown", "--json"})
        CHECK_THAT(output_of({"compare", saved, output, "-"}), ContainsSubstring(gpu_caveat));
    CHECK_THAT(output_of({"compare", saved, "--report", "-"}), ContainsSubstring("Banks of shared memory"));
}

TEST_CASE("a GPU's report draws what its scenario has, and keeps names as text", "[gpu]") {
    const auto page_of = [](const std::string& name, const std::string& key) {
        std::string page =
            output_of({"run", shipped_scenario(name), "--set", key + "='<b id=x>'", "--report", "-"});
        CHECK_THAT(page, ContainsSubstring("&lt;b id=x&gt;") && !ContainsSubstring("<b id=") &&
                             ContainsSubstring("not calibrated against a card"));
        return page;
    };
    CHECK_THAT(page_of("gpu/own_map.toml", "streams.0.name"),
               ContainsSubstring("Bank 15 of channel 7: 128 requests"));
    CHECK_THAT(page_of("gpu/ldmatrix.toml", "streams.0.name"), ContainsSubstring("Lane 31, bank 31"));
    CHECK_THAT(page_of("gpu/tma_boxes.toml", "tiles.0.name"),
               ContainsSubstring("Message 0: 64 by 64") && ContainsSubstring("TMA mode 128B"));
}

TEST_CASE("an illegal tile exits 1 with its rule, and still writes the JSON", "[gpu]") {
    const ProcessResult ran = run_stripesim(
        {"run", shipped_scenario("gpu/intel_tiles.toml"), "--set", "tiles.0.pitch=136", "--json", "-"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring("pitch must be a multiple of 16 bytes, and is 136"));
    CHECK(nlohmann::json::parse(ran.out)["tiles"][0]["broken_rules"][0]["rule"] == "surface-pitch");
}

TEST_CASE("a GPU's findings go to SARIF too", "[gpu]") {
    const ProcessResult ran = run_stripesim(
        {"run", shipped_scenario("gpu/intel_tiles.toml"), "--set", "tiles.0.base=32", "--sarif", "-"});
    CHECK(nlohmann::json::parse(ran.out)["runs"][0]["results"][0]["ruleId"] == "illegal-tile");
}

TEST_CASE("the scenario that tune writes for a GPU has no conflict", "[gpu]") {
    const TempFolder folder;
    const std::string best = folder / "best.toml";
    CHECK_THAT(output_of({"tune", shipped_scenario("gpu/ldmatrix.toml"), "--set", "streams.0.steps=8",
                          "--out", best}),
               ContainsSubstring("TMA mode 128B"));
    CHECK(nlohmann::json::parse(output_of({"run", best, "--json", "-"}))["conflict_degree"] == 1);
}

}  // namespace stripesim::test
