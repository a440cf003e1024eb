#include <rapidcheck.h>

#include <map>
#include <random>

#include "sim/machine/session.hpp"
#include "sim/scenario/host_buffers.hpp"
#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/property.hpp"

namespace stripesim {
namespace {

using test::ScenarioFolder;

std::uint32_t initial_word(const Program& program, NocCoord tile, std::uint64_t address) {
    Session session(program.chip);
    write_buffers(session.host(), program);
    return session.host().read_word(tile, address);
}

std::uint32_t initial_dram_word(const Program& program, int group, std::uint64_t address) {
    return initial_word(program, program.chip.floor_plan.dram_groups.at(static_cast<std::size_t>(group))[0],
                        address);
}

LogicalCoord core_of_page(const Program& program, std::uint64_t page) {
    return program.l1_banks.at(static_cast<std::size_t>(locate_page(program.buffers.at(0), page).bank));
}

/// Deals out a three-dimensional tensor as a host would copy it: shard by shard, with no division.
std::map<PageAddress, std::uint64_t> deal_shards(const Buffer& buffer) {
    const auto& tensor = buffer.sharding.tensor_shape;
    const auto& shard = buffer.sharding.shard_shape;
    using Point = std::array<std::uint32_t, 3>;
    const auto walk = [](Point from, Point to, Point step, const auto& visit) {
        for (auto a = from[0]; a < to[0]; a += step[0])
            for (auto b = from[1]; b < to[1]; b += step[1])
                for (auto c = from[2]; c < to[2]; c += step[2]) visit(Point{a, b, c});
    };
    std::map<PageAddress, std::uint64_t> pages;
    std::map<int, std::uint64_t> used;
    auto bank = buffer.banks.begin();
    walk({}, {tensor[0], tensor[1], tensor[2]}, {shard[0], shard[1], shard[2]}, [&](Point corner) {
        walk(corner, {corner[0] + shard[0], corner[1] + shard[1], corner[2] + shard[2]}, {1, 1, 1},
             [&](Point at) {
                 const PageAddress place{*bank, buffer.address + used[*bank]++ * buffer.aligned_page_size};
                 if (at[0] < tensor[0] && at[1] < tensor[1] && at[2] < tensor[2])
                     pages[place] = (at[0] * tensor[1] + at[1]) * tensor[2] + at[2];
             });
        if (++bank == buffer.banks.end()) bank = buffer.banks.begin();
    });
    return pages;
}

}  // namespace

TEST_CASE("sharded addresses agree with dealing the shards out one by one", "[place]") {
    test::check_property(60, [](unsigned seed) {
        std::mt19937 random(seed);
        const auto up_to = [&](std::uint32_t most) {
            return std::uniform_int_distribution<std::uint32_t>(1, most)(random);
        };
        Buffer buffer;
        buffer.layout = BufferLayout::block_sharded;
        buffer.address = 4096;
        buffer.aligned_page_size = 64;
        buffer.banks = {5, 2, 7, 0, 3};
        buffer.banks.resize(up_to(5));
        buffer.sharding = {{up_to(3), up_to(9), up_to(9)}, {up_to(3), up_to(5), up_to(5)}};
        const auto pages = deal_shards(buffer);
        for (const auto& [place, page] : pages) {
            RC_ASSERT(locate_page(buffer, page) == place);
            RC_ASSERT(place.address < buffer.address + bytes_per_bank(buffer));
        }
        for (const int bank : buffer.banks) {
            for (std::uint64_t address = 4032; address < 4224 + bytes_per_bank(buffer); address += 64) {
                const auto page = pages.find({bank, address});
                RC_ASSERT(page_at(buffer, bank, address + 63) ==
                          (page == pages.end() ? std::nullopt : std::optional(page->second)));
            }
        }
    });
}

TEST_CASE("DRAM is allocated upward and L1 downward, around given addresses", "[place]") {
    const auto buffers = ScenarioFolder()
                             .placed(R"([buffers]
        a = { page_size = 100, pages = 9 }
        b = { page_size = 64, size = "=a.pages * KiB" }
        fixed = { page_size = 64, pages = 8, address = 0x100140 }
        c = { type = "l1", page_size = 24, pages = 281 }
        d = { type = "l1", layout = "replicated", page_size = 64, pages = 2 })")
                             .buffers;
    CHECK(buffers.at(0).address == 0x100000);
    CHECK(bytes_per_bank(buffers.at(0)) == 2UL * 128);
    CHECK(buffers.at(1).pages == 144);
    CHECK(buffers.at(1).address == 0x100180);
    CHECK(bytes_per_bank(buffers.at(3)) == 3UL * 32);
    CHECK(buffers.at(3).address == 1'572'864 - 128);
    CHECK(buffers.at(4).address == 1'572'864 - 256);
}

TEST_CASE("each layout puts its pages in the banks that its rule gives", "[place]") {
    const Program program = ScenarioFolder().placed(R"([buffers]
        a = { page_size = 8, pages = 30, fill = "index", address = 0 }
        b = { page_size = 64, pages = 2, fill = "index", address = 1024, layout = "replicated" }
        c = { page_size = 64, pages = 2, fill = "index", address = 2048, layout = "bank", bank = 3 }
        d = { page_size = 64, fill = "index", address = 4096, layout = "width_sharded", tensor_shape = [2, 3], banks = [4, 2] })",
                                                    {"chip=n150"});
    constexpr std::uint64_t odd_bank = 1 << 30;
    CHECK(initial_dram_word(program, 1, odd_bank + 32 + 4) == 15 * 2 + 1);
    CHECK(initial_dram_word(program, 1, odd_bank + 32 + 8) == 0);
    CHECK(initial_dram_word(program, 3, 64) == 0);
    CHECK(initial_dram_word(program, 5, 1024 + 68) == 17);
    CHECK(initial_dram_word(program, 5, 1024 + 65) == (16 >> 8 | 17 << 24));
    CHECK(initial_dram_word(program, 1, odd_bank + 2048 + 68) == 17);
    CHECK(initial_dram_word(program, 1, 2048 + 68) == 0);
    CHECK(initial_dram_word(program, 2, 4096 + 3 * 64) == 4 * 16);
    CHECK(initial_dram_word(program, 1, 4096 + 2 * 64) == 5 * 16);
}

TEST_CASE("blocks lie on the grid of cores, along its rows or down its columns", "[place]") {
    const ScenarioFolder folder;
    const std::string buffer = R"([buffers.t]
        type = "l1"
        layout = "block_sharded"
        page_size = 16
        fill = "index"
        tensor_shape = [6, 4]
        core_ranges = [[[0, 0], [2, 2]]])";
    const Program by_row =
        folder.placed_kernel("cores = [[0, 0]]\ncompile_time_args = '=accessor(t)'", buffer);
    CHECK(core_of_page(by_row, 4 * 4 + 3) == LogicalCoord{1, 2});
    CHECK(by_row.kernels.at(0).compile_time_args ==
          std::vector<std::uint32_t>{1, 16, 2, 6, 6, 4, 2, 2, 0x0202'0102, 0x0203'0103, 0x0204'0104});
    CHECK(core_of_page(folder.placed(buffer, {"buffers.t.orientation=COL_MAJOR"}), 4 * 4 + 3) ==
          LogicalCoord{2, 1});

    const NocCoord tile = FloorPlan(by_row.chip.floor_plan).to_noc(LogicalCoord{1, 2});
    CHECK(initial_word(by_row, tile, by_row.buffers.at(0).address + 16) == (4 * 4 + 3) * 4);
}

TEST_CASE("random buffers differ unless they share a seed", "[place]") {
    const Program program = ScenarioFolder().placed(R"([buffers]
        a = { page_size = 64, pages = 1, fill = "random" }
        b = { page_size = 64, pages = 1, fill = "random" }
        c = { page_size = 64, pages = 1, fill = "random", seed = 1 }
        d = { page_size = 64, pages = 1, fill = "random", seed = 1 })");
    const auto word = [&](std::size_t buffer) {
        return initial_dram_word(program, 0, program.buffers.at(buffer).address + 6);
    };
    CHECK(word(0) != word(1));
    CHECK(word(2) == word(3));
}

TEST_CASE("a buffer that cannot be made is refused with the reason", "[place]") {
    const auto [keys, message] = GENERATE(table<std::string, std::string>({
        {"pages = 0", "s.toml:3: buffers.t.pages: found 0"},
        {"", "buffers.t: the key 'pages' is missing"},
        {"pages = 4_000_000_000", "does not fit: it needs 32000000000 bytes in each DRAM bank"},
        {"type = 'l1'\nlayout = 'replicated'\nsize = '2 MiB'", "in each core's L1"},
        {"page_sise = 1", "Did you mean 'page_size'?"},
        {"size = 100", "a multiple of the page size, 64"},
        {"pages = 1\naddress = 32", "a multiple of 64"},
        {"pages = 1\naddress = 0xFF000000", "it must lie between 0x0 and 0xff000000"},
        {"pages = 9\naddress = 0\n[buffers.u]\npage_size = 64\npages = 1\naddress = 64", "overlaps 't'"},
        {"pages = 1\nbank = 1", "only for layout = \"bank\""},
        {"pages = 1\nlayout = 'bank'\nbank = 8", "there is no bank 8"},
        {"pages = 1\nlayout = 'height_sharded'\ncores = [[0, 0]]", "type = \"l1\""},
        {"pages = 5\nlayout = 'block_sharded'\ntensor_shape = [2, 2]", "of 5 pages in all"},
        {"layout = 'height_sharded'\ntensor_shape = [4, 2]\nshard_shape = [32, 64]", "[rows, 2]"},
        {"pages = 1\nfill = 'indx'", "Did you mean 'index'?"},
        {"file = 'none.bin'", "none.bin' does not exist"},
        {"file = '.'", "is not a regular file"},
        {"file = 'k.cpp'", "holds no data"},
        {"file = 's.toml'\npages = 1", "but 1 pages of 64 hold only 64"},
    }));
    CHECK_THROWS_WITH(ScenarioFolder().placed("[buffers.t]\npage_size = 64\n" + keys),
                      ContainsSubstring(message));
}

TEST_CASE("a thousand buffers lie side by side, and a small one fills an earlier gap", "[place]") {
    std::string text = "[buffers]\nwall = { page_size = 64, pages = 1, address = 0x100040 }\n";
    for (int k = 0; k < 500; ++k) {
        text += "d" + std::to_string(k) + " = { page_size = 128, pages = 1 }\n";
        text += "l" + std::to_string(k) + " = { type = 'l1', page_size = 16, pages = 1 }\n";
    }
    const auto buffers = ScenarioFolder().placed(text + "small = { page_size = 64, pages = 1 }").buffers;
    CHECK(buffers.at(999).address == 0x100080 + 499 * 128);
    CHECK(buffers.at(1000).address == 1'572'864 - 500 * 64);
    CHECK(buffers.at(1001).address == 0x100000);
}

}  // namespace stripesim
