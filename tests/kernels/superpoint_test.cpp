#include <cstring>

#include "sim/scenario/compile/compile.hpp"
#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace stripesim::test {
namespace {

std::vector<std::uint32_t> as_words(const std::vector<std::uint8_t>& bytes) {
    std::vector<std::uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), 4 * words.size());
    return words;
}

/// Each word of the descriptors holds its own index. A unit's groups of keypoints start with `first_group`.
std::vector<std::uint32_t> expected_taps(const std::vector<std::uint32_t>& header,
                                         std::uint32_t first_group) {
    std::vector<std::uint32_t> words;
    for (std::uint32_t unit = 0; unit / 2 * 32 < header[2]; ++unit) {
        for (std::uint32_t slice = 0; slice < 128; ++slice) {
            const std::uint32_t keypoint = unit / 2 * 32 + (first_group + slice / 32) % 4 * 8 + slice % 8;
            const std::uint32_t tap = slice / 8 % 4;
            const std::uint32_t rows = header[16 + 4 * keypoint + 2];
            const std::uint32_t columns = header[16 + 4 * keypoint + 3];
            const std::uint32_t cell =
                (tap < 2 ? rows >> 16 : rows & 0xFFFF) + (tap % 2 == 0 ? columns >> 16 : columns & 0xFFFF);
            for (std::uint32_t word = 0; word < 64; ++word)
                words.push_back(cell * 128 + unit % 2 * 64 + word);
        }
    }
    return words;
}

void check_gather(const Program& program, std::uint32_t first_group) {
    const Launch result = run_keeping(program, {"header", "taps"});
    CHECK_THAT(findings_text(result), Equals(""));
    CHECK(result.traffic.reads == 4722);
    CHECK(result.traffic.bytes_read == 1'153'024);
    auto expected = expected_taps(as_words(result.buffers.at("header")), first_group);
    CHECK(expected.size() == std::size_t{34} * 128 * 64);
    const auto taps = as_words(result.buffers.at("taps"));
    expected.resize(taps.size());
    CHECK((taps == expected));
}

/// The instructions of the shortest loop that holds all of one source line's `noc_async_read`.
std::uint32_t instructions_in_loop_of(const Binary& binary, int line) {
    const auto code = as_words(binary.code().bytes);
    std::vector<std::uint32_t> stores;
    for (std::uint32_t at = 0; at < code.size(); ++at) {
        const CodePlace& place = binary.place(binary.code().address + 4 * at);
        const bool is_store = (code[at] & 0x7F) == 0x23;
        if (is_store && place.where.line == line && place.api_call == "noc_async_read") stores.push_back(at);
    }
    REQUIRE_FALSE(stores.empty());
    for (std::uint32_t at = stores.back(); at < code.size(); ++at) {
        const std::uint32_t word = code[at];
        if ((word & 0x8000007F) != 0x80000063) continue;
        const std::uint32_t back =
            (4096 - ((word >> 7 & 1) << 11 | (word >> 25 & 0x3F) << 5 | (word >> 8 & 0xF) << 1)) / 4;
        if (at - back <= stores.front()) return back + 1;
    }
    return 0;
}

}  // namespace

TEST_CASE("our SuperPoint gather fetches every keypoint's taps", "[examples]") {
    check_gather(place_file(data_folder() / "scenarios/examples/superpoint.toml"), 0);
}

TEST_CASE("Tenstorrent's SuperPoint reader runs unchanged and gathers the right data", "[acceptance]") {
    const auto scenario = reference_data_or_skip("acceptance/sample_pipe.toml");
    if (scenario) check_gather(place_file(*scenario), 1);
}

TEST_CASE(
    "a read in the SuperPoint reader's inner loop takes as many instructions as with tt-metal's headers",
    "[acceptance]") {
    const auto scenario = reference_data_or_skip("acceptance/sample_pipe.toml");
    if (!scenario) return;
    constexpr int gather_line = 76;
    const auto [chip, real] = GENERATE(table<std::string, double>({{"p150", 38}, {"n150", 40}}));
    const auto binaries = compile_kernels(place_file(*scenario, {{"chip.preset", chip}}));
    CHECK(instructions_in_loop_of(*binaries[0], gather_line) == Approx(real).epsilon(0.15));
}

}  // namespace stripesim::test
