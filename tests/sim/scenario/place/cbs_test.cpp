#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {

using test::ScenarioFolder;

TEST_CASE("CBs go upward in order, at one address on all their cores", "[place]") {
    const auto cbs = ScenarioFolder()
                         .placed(R"(cbs = [
        { buffer_index = 5, page_size = 16, total_size = 16 },
        { buffer_index = 1, page_size = 16, total_size = 160, cores = [[1, 0]] },
        { total_size = 4096, cores = [[0, 0], [1, 0]], format_descriptors = [
            { buffer_index = 2, data_format = "Float32" },
            { buffer_index = 3, data_format = "Bfp8_b", tile = [16, 32], page_size = 1024 }] }])")
                         .cbs;
    REQUIRE(cbs.size() == 4);
    CHECK(cbs[0].cores == std::vector<LogicalCoord>{{0, 0}});
    CHECK(cbs[0].address == 107'904);
    CHECK(cbs[0].tile_bytes == 2048);
    CHECK(cbs[1].address == 107'904);
    CHECK(cbs[2].address == 107'904 + 192);
    CHECK(cbs[2].page_size == 4096);
    CHECK(cbs[3].address == cbs[2].address);
    CHECK(cbs[3].tile_bytes == 512 + 32);
    CHECK(cbs[3].tile_faces == 2);
}

TEST_CASE("a CB over a buffer takes its shard and no other room", "[place]") {
    const Program program = ScenarioFolder().placed(R"(
        cbs = [{ buffer_index = 0, buffer = "t" }, { buffer_index = 1, buffer = "t", address_offset = 512 },
               { buffer_index = 2, total_size = 2048 }]
        buffers.t = { type = "l1", layout = "height_sharded", page_size = 512, pages = 8, cores = [[0, 0], [1, 0]] })");
    CHECK(program.cbs.at(0).address == 1'572'864 - 2048);
    CHECK(program.cbs.at(0).total_size == 2048);
    CHECK(program.cbs.at(0).page_size == 512);
    CHECK(program.cbs.at(1).address == 1'572'864 - 1536);
    CHECK(program.cbs.at(1).total_size == 1536);
    CHECK(program.cbs.at(2).address == 107'904);
    CHECK_FALSE(program.launch_fault);
}

TEST_CASE("CBs that do not fit are a launch fault with the excess and the map", "[place]") {
    const ScenarioFolder folder;
    const auto fault = folder
                           .placed(
                               "[[cbs]]\nbuffer_index = 0\ntotal_size = '800 KiB'\n[[cbs]]\nbuffer_index = "
                               "1\ntotal_size = '800 KiB'")
                           .launch_fault;
    REQUIRE(fault);
    CHECK(fault->where.line == 4);
    CHECK_THAT(fault->message, ContainsSubstring(std::to_string(107'904 + 2 * 819'200 - 1'572'864) +
                                                 " bytes past the end of L1"));
    CHECK_THAT(fault->message, ContainsSubstring("819200 bytes  CB 1"));

    const std::string full =
        "cbs = [{ buffer_index = 0, page_size = 16, total_size = '=1572864 - 107904' }]\n";
    CHECK_FALSE(folder.placed(full).launch_fault);
    CHECK_THAT(folder.placed(full + "buffers.t = { type = 'l1', page_size = 64, pages = 1 }")
                   .launch_fault.value()
                   .message,
               ContainsSubstring("64 bytes past the start of the L1 buffer 't'"));
}

TEST_CASE("a CB or semaphore that a card would not create is refused", "[place]") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"cbs = [{ buffer_index = 64, total_size = 2048 }]",
         "found 64; expected a whole number from 0 to 63"},
        {"cbs = [{ buffer_index = 0, page_size = 48, total_size = 64 }]",
         "must be a multiple of the page_size, 48"},
        {"cbs = [{ buffer_index = 0, total_size = 2048, data_format = 'bfloat16' }]",
         "Did you mean 'Float16'?"},
        {"cbs = [{ buffer_index = 0, total_size = 2048 }, { buffer_index = 0, total_size = 2048 }]",
         "has CB 0"},
        {"cbs = [{ buffer_index = 0, buffer = 't' }]\nbuffers.t = { page_size = 64, pages = 1 }",
         "a buffer with type = \"l1\""},
        {"cbs = [{ buffer_index = 0, buffer = 't', total_size = 128 }]\nbuffers.t = { type = 'l1', page_size "
         "= 64, pages = 2 }",
         "at most 64, which is what 't' holds in each core"},
        {"semaphores = [{ id = 16 }]", "from 0 to 15"},
        {"semaphores = [{ id = 1 }, { id = 1 }]", "has semaphore 1 already"},
    }));
    CHECK_THROWS_WITH(ScenarioFolder().placed(text), ContainsSubstring(message));
}

}  // namespace stripesim
