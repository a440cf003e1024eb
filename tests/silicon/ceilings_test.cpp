#include <nlohmann/json.hpp>

#include "sim/support/data_folder.hpp"
#include "sim/support/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

/// 64 bytes a cycle at 800 MHz, less one header flit for every 32 of data.
constexpr double link_gbps = 51.2 * 32 / 33;

std::string foundry(const char* name) { return data_folder() / "scenarios/silicon/foundry" / name; }

double ceiling_gbps(const std::vector<std::string>& settings) {
    std::vector<std::string> arguments{"run",   foundry("ceilings.toml"),     "--json", "-",
                                       "--set", "measure.window_cycles=50000"};
    for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
    return nlohmann::json::parse(run_stripesim(arguments).out)["gbps"];
}

}  // namespace

TEST_CASE("Every figure measured on silicon has its recorded error, and is in tolerance or a known miss",
          "[silicon]") {
    const auto process = run_stripesim({"check", "--json", "-"});
    INFO(process.err);
    REQUIRE(process.status == 0);
    const auto check = nlohmann::json::parse(process.out);
    for (const auto& figure : check.at("expectations")) {
        INFO(figure.at("name"));
        if (figure.value("tolerance", 0.0) > 0) CHECK(figure.contains("recorded_error"));
    }
}

TEST_CASE("Check fails when the links are made half as wide", "[silicon]") {
    CHECK(run_stripesim({"check", foundry("ladder.toml")}).status == 0);
    const auto process = run_stripesim({"check", foundry("ladder.toml"), "--set", "chip.noc.flit_bytes=32"});
    CHECK(process.status == 1);
    CHECK_THAT(process.out, ContainsSubstring("FAIL"));
}

TEST_CASE("A known miss is shown, and fails once it grows", "[silicon]") {
    const std::vector<std::string> check{"check", foundry("multicast_ladder.toml"), "--json", "-"};
    const auto checked_with = [&](const std::string& setting) {
        auto arguments = check;
        arguments.insert(arguments.end(), {"--set", setting});
        return nlohmann::json::parse(run_stripesim(arguments).out);
    };
    const auto known = checked_with("rounds=5");
    CHECK(known["passed"] == 4);
    CHECK(known["failed"] == 0);
    // Only the far sender's tree is deep enough for this to matter.
    CHECK(checked_with("chip.noc.reservation_hop_cycles=16")["failed"] == 1);
    CHECK_THAT(run_stripesim({check[0], check[1]}).out, ContainsSubstring("known miss"));
}

TEST_CASE("Two endpoints of a row give one link's worth when both streams cross one link", "[silicon]") {
    // All six readers are west of column 9, and then all are east of it.
    for (const char* first_core : {"first_core=0", "first_core=8"}) {
        const double gbps = ceiling_gbps({first_core});
        CHECK(gbps < link_gbps * 1.002);
        CHECK(gbps > link_gbps * 0.97);
    }
}

TEST_CASE("The row ceiling moves with the readers", "[silicon]") {
    CHECK(ceiling_gbps({"first_core=4"}) > 1.25 * link_gbps);
}

TEST_CASE("The row ceiling goes away when the two streams share no link", "[silicon]") {
    // Each bank's readers stand just east of its endpoint, which is still in row 0.
    const double apart = ceiling_gbps({"first_core=4", "kernels.0.bank==i < 3 and 0 or 4"});
    CHECK(apart == Approx(2 * ceiling_gbps({"readers=3", "banks=[0]"})).epsilon(0.03));
}

TEST_CASE("The fast path gives the reference's data and cycles on every shipped scenario", "[silicon]") {
    for (const char* folder : {"examples", "striping", "silicon/foundry", "silicon/tenstorrent"}) {
        for (const auto& file : files_under(data_folder() / "scenarios" / folder, ".toml")) {
            INFO(file);
            const auto fast = run_stripesim({"run", file, "--json", "-"});
            const auto reference = run_stripesim({"run", file, "--json", "-", "--reference"});
            // An example compares its buffers with what they should hold, and fails if a byte differs.
            REQUIRE(fast.status == 0);
            REQUIRE(reference.status == 0);
            const auto result = nlohmann::json::parse(fast.out);
            const auto oracle = nlohmann::json::parse(reference.out);
            for (const char* field : {"cycles", "gbps"}) {
                CHECK(result[field] == oracle[field]);
            }
        }
    }
}

}  // namespace stripesim::test
