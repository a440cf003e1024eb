#include <fmt/core.h>
#include <rapidcheck.h>

#include <random>
#include <set>

#include "sim/support/data_folder.hpp"
#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/property.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

Buffer mapped_buffer(const std::string& keys) {
    return ScenarioFolder().placed("[buffers.a]\npage_size = 64\n" + keys).buffers.at(0);
}

}  // namespace

TEST_CASE("every page map gives each page a place of its own inside the buffer", "[page_map]") {
    check_property(30, [](unsigned seed) {
        std::mt19937 random(seed);
        const Buffer buffer = mapped_buffer(fmt::format(
            "pages = {}\npage_map = '{}'\nrow_pages = {}\npadding_pages = {}", 1 + random() % 300,
            std::array{"modulo", "xor", "padded"}[random() % 3], 2 + random() % 16 * 2, random() % 4));
        std::set<std::uint64_t> found;
        for (const int bank : buffer.banks) {
            for (std::uint64_t address = buffer.address; address < buffer.address + bytes_per_bank(buffer);
                 address += 64) {
                const auto page = page_at(buffer, bank, address);
                if (page)
                    RC_ASSERT(found.insert(*page).second &&
                              locate_page(buffer, *page) == (PageAddress{bank, address}));
            }
        }
        RC_ASSERT(found.size() == buffer.pages);
    });
}

TEST_CASE("a column lies in one bank under modulo, and in all eight under the other maps", "[page_map]") {
    for (const auto& [map, expected] :
         {std::pair("modulo", 1U), std::pair("xor", 8U), std::pair("padded", 8U)}) {
        const Buffer buffer = mapped_buffer(fmt::format("pages = 128\nrow_pages = 16\npage_map = '{}'", map));
        std::set<int> banks;
        for (std::uint64_t row = 0; row < 8; ++row) banks.insert(locate_page(buffer, row * 16 + 3).bank);
        CHECK(banks.size() == expected);
    }
}

TEST_CASE("a page map that cannot work is refused", "[page_map]") {
    CHECK_THROWS_WITH(mapped_buffer("pages = 8\npage_map = 'xor'"), ContainsSubstring("needs row_pages"));
    CHECK_THROWS_WITH(mapped_buffer("pages = 8\npage_map = 'xor'\nrow_pages = 3"),
                      ContainsSubstring("an even number"));
    CHECK_THROWS_WITH(mapped_buffer("pages = 8\npage_map = 'xor'\nlayout = 'replicated'"),
                      ContainsSubstring("only for an interleaved"));
}

TEST_CASE("TensorAccessor follows a buffer's page map, so an unchanged copy kernel copies it", "[page_map]") {
    const ProcessResult ran =
        run_stripesim({"run", data_folder() / "scenarios/examples/copy.toml", "--set",
                       "buffers.input.page_map=xor", "--set", "buffers.input.row_pages=24", "--set",
                       "buffers.output.page_map=padded", "--set", "buffers.output.row_pages=16"});
    INFO(ran.err);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("output equals input"));
}

TEST_CASE("both cures free the shipped column walk from one bank's ceiling", "[page_map]") {
    const ProcessResult ran = run_stripesim({"check", data_folder() / "scenarios/striping/column_walk.toml"});
    INFO(ran.out << ran.err);
    CHECK(ran.status == 0);
}

}  // namespace stripesim::test
