#include "sim/presets/presets.hpp"

#include <nlohmann/json.hpp>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/machine/chip_json.hpp"
#include "sim/support/system/temp_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {

TEST_CASE("each product preset has the cores and banks of its card", "[presets]") {
    const auto [name, cores, banks] = GENERATE(table<std::string, int, std::size_t>(
        {{"p150-140", 140, 8}, {"p150", 120, 8}, {"P100", 120, 7}, {"n150", 72, 12}, {"N300", 64, 12}}));
    const FloorPlan plan(load_chip(name).floor_plan);
    CHECK(plan.logical_width() * plan.logical_height() == cores);
    CHECK(plan.banks().size() == banks);
}

TEST_CASE("a chip file overrides its base and settings override both", "[presets]") {
    const TempFolder folder;
    folder.write("base.toml", R"(extends = "p100"
        clock_mhz = 900
        noc.hop_cycles = 10
        [firmware_before."19.3"]
        noc.hop_cycles = 11
        [firmware_before."18.10"]
        noc.hop_cycles = 12)");
    const std::string file = folder.write("my card é.toml", "extends = \"base.toml\"\nclock_mhz = 950");
    CHECK(load_chip(file).name == "my card é");
    CHECK(load_chip(file).clock_mhz == 950);
    CHECK(load_chip(file).floor_plan.harvested_bank == 7);
    CHECK_FALSE(load_chip(file, {{"harvested_bank", "none"}}).floor_plan.harvested_bank);

    const auto hop_cycles = [&](const char* firmware) {
        return load_chip(file, {{"firmware", firmware}}).noc.hop_cycles;
    };
    CHECK(hop_cycles("19.3") == 10);
    CHECK(hop_cycles("19.10") == 10);
    CHECK(hop_cycles("19.2.1") == 11);
    CHECK(hop_cycles("18.9") == 12);
    CHECK(hop_cycles("80.17.0.0") == 12);
    CHECK(load_chip(file, {{"chip.noc.hop_cycles", "8"}, {"firmware", "18"}}).noc.hop_cycles == 8);
}

TEST_CASE("the JSON of a chip has the keys of a chip file", "[presets]") {
    const auto json = chip_json(load_chip("p150", {{"noc.flit_bytes", "32"}, {"tensix.l1_bytes", "1 MiB"}}));
    CHECK(json["preset"] == "p150");
    CHECK(json["noc"]["flit_bytes"] == 32);
    CHECK(json["tensix"]["l1_bytes"] == 1048576);
    CHECK(json["floor_plan"]["dram_groups"][4][2] == nlohmann::json{9, 11});
}

TEST_CASE("a chip that the models cannot run is refused by key", "[presets]") {
    const auto [setting, message] = GENERATE(table<std::string, std::string>({
        {"noc.hop_cycles=6", "chip.noc.hop_cycles: found 6; expected a whole number from 7 to 24"},
        {"noc.flit_bytes=48", "chip.noc.flit_bytes: found 48; expected a power of two"},
        {"noc.flit_byts=32", "Did you mean 'flit_bytes'?"},
        {"flit_bytes=32", "Did you mean 'noc.flit_bytes'?"},
        {"clock_mhz=nan", "expected a number from 10 to 10000"},
        {"firmware=new", "expected a version"},
        {"harvested_columns=[8]", "the harvested column 8 holds no Tensix"},
        {"harvested_rows=[2,3,4,5,6,7,8,9,10,11]", "every Tensix row is harvested"},
        {"harvested_columns=[2,3,4,5,6,7,10,11,12,13,14,15,16]", "dispatch leaves no core"},
        {"tensix.reset_pc_registers=0xFFB20000", "clear of the NIUs'"},
        {"dispatch=worker", "unknown dispatch 'worker'"},
        {"harvested_bank=8", "expected a bank from 0 to 7"},
        {"floor_plan.width=12", "chip.floor_plan.width: the Tensix columns must be"},
        {"floor_plan.dram_groups=[[[0,0]],[[1,2]]]", "(1,2) is off the grid or on another tile"},
        {"floor_plan.translated_dram_origin=[63,0]", "(64,0) is past 63"},
        {"floor_plan.port_tables.mine=[[3],[0]]", "the port table 'mine'"},
        {"dram.channel_pattern=[]", "at least one channel"},
        {"tensix.first_free_address=40000", "69 KiB for kernels"},
    }));
    CHECK_THROWS_WITH(load_chip("p150", {parse_setting(setting)}), ContainsSubstring(message));
}

TEST_CASE("a mistaken preset or chip file is refused by name", "[presets]") {
    const TempFolder folder;
    CHECK_THROWS_WITH(load_chip("p150a"), ContainsSubstring("Did you mean 'p150'?"));
    CHECK_THROWS_WITH(load_chip("none.toml"), ContainsSubstring("'none.toml' does not exist"));
    CHECK_THROWS_WITH(load_chip(folder.write("a.toml", "extends = \"a.toml\"")),
                      ContainsSubstring("in a circle"));
    CHECK_THROWS_WITH(load_chip(folder.write("b.toml", "clock_mhz = 800")),
                      ContainsSubstring("b.toml: the key 'architecture' is missing"));
    CHECK_THROWS_WITH(load_chip("n150", {{"harvested_bank", "0"}}),
                      ContainsSubstring("can be harvested only"));
}

}  // namespace stripesim
