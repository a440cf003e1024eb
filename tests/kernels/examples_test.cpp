#include <nlohmann/json.hpp>

#include "sim/support/files.hpp"
#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {

TEST_CASE("every example meets its expectations on both chips, with no findings", "[examples][suite]") {
    const std::string chip = GENERATE("p150", "n150");
    const auto folder = data_folder() / "scenarios/examples";
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".toml") continue;
        const auto run = run_stripesim({"run", entry.path(), "--set", "chip.preset=" + chip, "--json", "-"});
        CAPTURE(chip, entry.path(), run.err);
        CHECK(run.status == 0);
        CHECK(run.out.find("\"findings\": []") != std::string::npos);
        const auto result = nlohmann::json::parse(run.out);
        CHECK(result.at("gbps") <= result.at("best_rate").at("gbps"));
        CHECK(read_file(entry).find("[[expect]]") != std::string::npos);
    }
}

}  // namespace stripesim::test
