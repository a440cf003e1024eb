#include <rapidcheck.h>

#include <random>
#include <set>

#include "models/gpu/device.hpp"
#include "sim/gpu/gpu_chip.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/property.hpp"

namespace stripesim::gpu {
namespace {

const std::vector<std::string> amd_presets{"amd-r600", "amd-gcn", "amd-dna", "amd-hd5870", "amd-hd7970"};

Counts walk_column(const GpuSpec& spec, std::uint64_t pitch, std::size_t steps = 24) {
    Stream stream{.lanes = 64, .addresses = {}};
    for (std::uint64_t row = 0; row < steps * 64; ++row) stream.addresses.push_back(row * pitch);
    return run_workload(spec, {{stream}});
}

/// Whether the blocks of 256 bytes in a run are dealt out evenly, with no two in one place.
bool permutes(const ChannelMap& map, std::uint64_t start, std::uint64_t blocks) {
    std::set<std::tuple<int, int, std::uint64_t>> places;
    std::map<std::pair<int, int>, std::uint64_t> counts;
    for (std::uint64_t block = 0; block < blocks; ++block) {
        const DramLocation at = map.locate(start + block * 256);
        places.emplace(at.channel, at.bank, at.row);
        ++counts[{at.channel, at.bank}];
    }
    const std::uint64_t share = blocks / static_cast<std::uint64_t>(map.channels * map.banks);
    return places.size() == blocks &&
           std::ranges::all_of(counts, [&](const auto& count) { return count.second == share; });
}

}  // namespace

TEST_CASE("a long walk reaches the channels and banks that each AMD map's formula gives", "[gpu]") {
    struct Row {
        std::uint64_t stride;
        std::vector<int> channels;
        int dna_banks;
        int hd5870_banks;
    };
    const std::vector<Row> rows{{256, {8, 12, 64, 8, 12}, 256, 128}, {512, {4, 6, 64, 4, 8}, 128, 64},
                                {768, {8, 4, 64, 8, 8}, 256, 128},   {1024, {2, 3, 64, 2, 4}, 64, 32},
                                {2048, {1, 3, 32, 1, 2}, 32, 16},    {3072, {2, 1, 64, 2, 2}, 64, 32},
                                {4096, {1, 3, 16, 1, 2}, 16, 8},     {4352, {8, 12, 64, 8, 12}, 256, 128},
                                {16384, {1, 3, 4, 1, 2}, 4, 2},      {32768, {1, 3, 2, 1, 2}, 2, 1},
                                {65536, {1, 3, 1, 1, 2}, 1, 1}};
    for (std::size_t i = 0; i < amd_presets.size(); ++i) {
        const GpuSpec spec = load_gpu_chip(amd_presets[i]).spec;
        for (const Row& row : rows) {
            CAPTURE(amd_presets[i], row.stride);
            const Counts counts = walk_column(spec, row.stride);
            CHECK(counts.channels_used() == row.channels[i]);
            const std::vector<int> banks{row.channels[0], row.channels[1], row.dna_banks, row.hd5870_banks,
                                         row.channels[4]};
            CHECK(counts.banks_used() == banks[i]);
        }
    }
}

TEST_CASE("Construct's maps give its channel and bank for an address", "[gpu]") {
    using Place = std::pair<int, int>;
    const std::map<std::uint64_t, std::vector<Place>> places{{0x100, {{1, 0}, {1, 0}, {0, 1}}},
                                                             {0x400, {{4, 0}, {4, 0}, {1, 0}}},
                                                             {0xC00, {{4, 0}, {0, 0}, {3, 0}}},
                                                             {0xFFFF, {{7, 0}, {3, 0}, {63, 3}}},
                                                             {0x12345, {{3, 0}, {3, 0}, {8, 3}}}};
    for (std::size_t i = 0; i < 3; ++i) {
        const GpuChip chip = load_gpu_chip(amd_presets[i]);
        CHECK_THAT(chip.note, ContainsSubstring("Construct's approximation"));
        for (const auto& [address, expected] : places) {
            const DramLocation at = chip.spec.map.locate(address);
            CHECK(Place(at.channel, at.bank) == expected[i]);
        }
    }
}

TEST_CASE("the HD 7970's pattern is AMD's rule of quadrants", "[gpu]") {
    const ChannelMap map = load_gpu_chip("amd-hd7970").spec.map;
    for (int block = 0; block < 96; ++block) {
        const int pipe = block % 8;
        const int within = block / 8 % 3 == 1 ? 1 : 2 * (pipe & 1);
        CHECK(map.locate(static_cast<std::uint64_t>(block) * 256).channel == 3 * (pipe >> 1) + within);
    }
}

TEST_CASE("AMD's odds of keeping a channel hold on its own map and not on Construct's", "[gpu]") {
    const auto kept_of_24 = [](const std::string& preset, std::uint64_t added) {
        const ChannelMap map = load_gpu_chip(preset).spec.map;
        int kept = 0;
        for (std::uint64_t at = 0; at < 6144; at += 256)
            kept += map.locate(at).channel == map.locate(at + added).channel;
        return kept;
    };
    CHECK(kept_of_24("amd-hd7970", 2048) == 24 / 3);
    CHECK(kept_of_24("amd-hd7970", 256) == 24 / 6);
    CHECK(kept_of_24("amd-gcn", 2048) == 0);
    CHECK(kept_of_24("amd-gcn", 256) == 0);
}

TEST_CASE("each AMD map is a permutation of whole periods", "[gpu]") {
    for (const std::string& preset : amd_presets) {
        const ChannelMap map = load_gpu_chip(preset).spec.map;
        constexpr std::uint64_t common_period = 768;
        test::check_property(
            4, [&](unsigned seed) { RC_ASSERT(permutes(map, seed * common_period * 256, common_period)); });
    }
}

TEST_CASE("a map of XORed bits is a permutation exactly if its bits are independent", "[gpu]") {
    test::check_property(200, [](unsigned seed) {
        std::mt19937 random(seed);
        std::vector<std::uint64_t> masks(5);
        for (std::uint64_t& mask : masks) mask = random() % 32 << 8;
        const ChannelMap map =
            field_map(8, xor_field({masks[0], masks[1], masks[2]}), 4, xor_field({masks[3], masks[4]}), 256);
        RC_ASSERT(permutes(map, 0, 64) == independent(masks));
    });
}

TEST_CASE("lanes coalesce into the aligned runs that they touch", "[gpu]") {
    const std::vector<std::uint64_t> addresses{128, 0, 4, idle_lane, 4, 190};
    const Instruction instruction{Access::load, 4, addresses};
    CHECK(coalesce(instruction, 64) == std::vector<std::uint64_t>{0, 128, 192});
    CHECK(different_bytes(instruction) == 16);
}

TEST_CASE("requests that meet at a channel or a bank are served one after another", "[gpu]") {
    const GpuSpec spec = load_gpu_chip("amd-hd5870").spec;
    const auto ns = [&](std::uint64_t pitch) {
        return walk_column(spec, pitch, 128).timing.cycles / spec.cycles_per_ns() - spec.global.latency_ns;
    };
    const double requests = 128 * 64;
    const double request_ns = 64 / (154.0 / 8);
    const double issue_ns = 64 / spec.cycles_per_ns();
    CHECK(ns(2304) == Approx(issue_ns + requests / 8 * request_ns).epsilon(0.01));
    CHECK(ns(2048) == Approx(issue_ns + requests * request_ns).epsilon(0.01));
    CHECK(ns(32768) == Approx(issue_ns + requests * (request_ns + spec.global.row_miss_ns)).epsilon(0.01));
}

TEST_CASE("a wavefront holds its place until its answers are back", "[gpu]") {
    GpuSpec spec = load_gpu_chip("amd-hd7970").spec;
    spec.compute_units = spec.wavefronts_per_unit = 1;
    CHECK(walk_column(spec, 4, 10).timing.cycles == Approx(10 * walk_column(spec, 4, 1).timing.cycles));
}

}  // namespace stripesim::gpu
