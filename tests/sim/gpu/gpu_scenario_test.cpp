#include "tests/sim/gpu/gpu_scenario.hpp"

#include <fmt/core.h>

namespace stripesim::test {
namespace {

const std::string column_stream = "[[streams]]\nsteps = 4\naddress = '=(step * 64 + lane) * 2048'\n";
const std::string half_tile = "[[tiles]]\nelement_bytes = 2\nwidth = 64\nheight = 64\npitch = 1024\n";

}  // namespace

TEST_CASE("a map as bits, as an expression and as a pattern can say the same thing", "[gpu]") {
    const gpu::ChannelMap documented = load_gpu_chip("amd-hd5870").spec.map;
    for (const std::string map :
         {"channel_bits = [8, 9, 10]\nbank_bits = [11, 12, 13, 14]", "channel_bits = [8, 9, 10]\nbanks = 16",
          "channel = '=address >> 8 & 7'\nchannels = 8\nbank = '=address // 2048 % 16'\nbanks = 16",
          "bank_bits = [11, 12, 13, 14]"}) {
        const GpuChip chip =
            run_on_gpu("amd-hd5870", fmt::format("[chip.map]\n{}\n{}", map, column_stream)).chip;
        CHECK(chip.note == "your own map");
        bool same = true;
        for (std::uint64_t address = 0; address < 1 << 17; address += 320) {
            const DramLocation ours = chip.spec.map.locate(address);
            const DramLocation theirs = documented.locate(address);
            same = same && std::tie(ours.channel, ours.bank, ours.row) ==
                               std::tie(theirs.channel, theirs.bank, theirs.row);
        }
        CHECK(same);
    }
}

TEST_CASE("XORing high bits into the channel spreads a pitch that camps", "[gpu]") {
    CHECK(run_on_gpu("amd-hd5870", column_stream).counts.channels_used() == 1);
    CHECK(run_on_gpu("amd-hd5870", column_stream, {"chip.map.channel_bits=[[8,11],[9,12],[10,13]]"})
              .counts.channels_used() == 8);
}

TEST_CASE("more lanes than a warp has are several instructions, and a false address is an idle lane",
          "[gpu]") {
    const GpuRun run = run_on_gpu(
        "NVIDIA_H100", "[[streams]]\nmemory = 'shared'\nlanes = 96\naddress = '=lane < 40 and lane * 128'");
    CHECK(run.counts.streams[0].instructions == 2);
    CHECK(run.counts.conflicts().wavefronts == 32 + 8);
    CHECK(run.traffic(false).bytes == 40UL * 4);
}

TEST_CASE("a TMA mode is named as text, as a size or by its numbers", "[gpu]") {
    for (const std::string swizzle : {"'128B'", "'128b'", "128", "[3, 4, 3]", "[3, 4]", "'=mode'"}) {
        const GpuRun run = run_on_gpu(
            "nvidia-h100", fmt::format("[params]\nmode = '128B'\n{}swizzle = {}", half_tile, swizzle));
        CHECK(run.workload.tiles[0].swizzle == gpu::Swizzle{3, 4, 3});
    }
}

TEST_CASE("a VNNI load is asked for by its flag or as the op", "[gpu]") {
    for (const std::string keys :
         {"vnni = true", "op = 'VNNI'", "op = 'load'\nvnni = true\ntranspose = false"}) {
        CHECK(run_on_gpu("intel-xe-hpc", half_tile + keys).workload.tiles[0].arrangement ==
              gpu::Arrangement::vnni);
    }
}

TEST_CASE("a tile fits each Intel part's registers and local memory by that part's sizes", "[gpu]") {
    CHECK(run_on_gpu("intel-xe-hpc", half_tile).fits_registers(0));
    CHECK_FALSE(run_on_gpu("intel-xe-hpc", half_tile, {"tiles.0.height=65"}).fits_registers(0));
    CHECK_FALSE(run_on_gpu("intel-xe-lpg", half_tile).fits_registers(0));
    CHECK(run_on_gpu("intel-xe-lpg", half_tile, {"chip.xe.use_double_registers=true"}).fits_registers(0));
    CHECK(run_on_gpu("intel-xe-hpc", half_tile, {"tiles.0.height=1024"}).fits_local_memory(0));
    CHECK_FALSE(run_on_gpu("intel-xe-hpg", half_tile, {"tiles.0.height=513"}).fits_local_memory(0));
}

TEST_CASE("each kind of limit on a GPU is named, and relieving it speeds the run up", "[gpu]") {
    struct Limit {
        std::string preset;
        std::string text;
        std::string kind;
        std::string relief;
    };
    const std::vector<Limit> limits{
        {"amd-hd5870", column_stream, "channel", "chip.map.channel_bits=[11,12,13]"},
        {"amd-hd5870", "[[streams]]\nsteps = 4\naddress = '=(step * 64 + lane) * 32768'", "bank",
         "chip.map.bank_bits=[15,16,17,18]"},
        {"amd-hd5870", "[[streams]]\nmemory = 'local'\naddress = '=lane * 128'", "bank",
         "streams.0.swizzle=[5,2,5]"},
        {"amd-hd5870", "[[streams]]\naddress = '=lane * 4'", "latency", "chip.global.latency_ns=1"},
        {"intel-xe-hpg", "[[tiles]]\nelement_bytes = 4\nwidth = 16\nheight = 512\npitch = 128", "issue",
         "tiles.0.pitch=64"}};
    for (const Limit& limit : limits) {
        CAPTURE(limit.text);
        const GpuRun run = run_on_gpu(limit.preset, limit.text);
        CHECK(run.bottleneck.kind == limit.kind);
        CHECK(run_on_gpu(limit.preset, limit.text, {limit.relief}).ns() < 0.7 * run.ns());
    }
}

TEST_CASE("what would go wrong on a GPU is a finding at its table's line", "[gpu]") {
    const auto only_finding = [](const std::string& preset, const std::string& text) {
        const GpuRun run = run_on_gpu(preset, text);
        REQUIRE(run.findings.size() == 1);
        CHECK(run.findings[0].where.line == 3);
        return (run.findings[0].severity == Severity::error ? "error " : "warning ") + run.findings[0].code +
               ": " + run.findings[0].message;
    };
    CHECK(only_finding("intel-xe-hpc", half_tile + "base = 32") ==
          "error illegal-tile: tile 0 breaks the surface-base rule of a 2D block load: the surface's base "
          "must be a multiple of 64 bytes, and is 32");
    CHECK_THAT(only_finding("nvidia-h100", half_tile + "swizzle = [3, 4, 4]"),
               ContainsSubstring("with B = 3 and M = 4, S must be 3"));
    CHECK_THAT(only_finding("nvidia-h100", half_tile + "shared_base = '224 KiB'"),
               ContainsSubstring("warning shared-overflow"));
    CHECK_THAT(only_finding("nvidia-h100",
                            "[[streams]]\nmemory = 'shared'\nop = 'ldmatrix'\naddress = '=lane * 132'"),
               ContainsSubstring("error misaligned"));
    CHECK_THAT(only_finding("amd-hd5870", "[[streams]]\nmemory = 'shared'\naddress = '=lane * 1024'"),
               ContainsSubstring("warning shared-overflow"));
}

TEST_CASE("a mistake in a GPU scenario is refused with its line and its cause", "[gpu]") {
    const std::vector<std::array<std::string, 3>> mistakes{
        {"amd-gcn", "", "expected [[streams]] or [[tiles]]"},
        {"amd-gcn", "[[kernels]]\nsource = 'k.cpp'", ":3: kernels: this is for Tenstorrent chips"},
        {"amd-gcn", half_tile, ":3: tiles[0]: amd-gcn has no block messages"},
        {"amd-gcn", column_stream + "adress = 0", ":6: streams[0].adress: unknown key"},
        {"amd-gcn", column_stream + "bytes = 3", "expected a power of two from 1 to 16"},
        {"amd-gcn", column_stream + "padding = 4", "padding needs row_bytes"},
        {"amd-gcn", column_stream + "swizzle = [3, 4, 2]", "|S| at least B"},
        {"amd-gcn", column_stream + "swizzle = [3, 1, 3]", "an M of at least 2"},
        {"amd-gcn", column_stream + "op = 'ldmatrix'", "amd-gcn has no ldmatrix"},
        {"amd-gcn", "[[streams]]\nsteps = 100000\naddress = 0",
         ":4: streams[0].steps: the streams come to 6,400,000"},
        {"amd-gcn", "[[streams]]\naddress = '=8 - lane * 4'", "(at step 0, lane 3)"},
        {"amd-gcn", "map.channel_bits = [8, 9, [8, 9]]\n" + column_stream,
         ":3: chip.map.channel_bits[2]: this bit follows from"},
        {"amd-gcn", "map.channel_bits = [4]\n" + column_stream, "expected bit 6 or above"},
        {"amd-gcn", "map.channel = '=address // 256 % 8'\n" + column_stream, "needs 'channels'"},
        {"amd-gcn", "map = { channel = '=address // 256', channels = 8 }\n" + column_stream,
         "from 0 to 7 (at address 2048)"},
        {"amd-gcn", "map = '=address // 256 % 8'\n" + column_stream, "expected a table, such as"},
        {"intel-xe-hpc", half_tile + "op = 'transpose'\nvnni = true", "not both"},
        {"amd-gcn", "map.channels = 8\n" + column_stream, "expected 12"},
        {"intel-xe-hpc", column_stream + "memory = 'shared'", "no published rule for conflicts"},
        {"intel-xe-hpc", half_tile + "op = 'store'\nvnni = true", ":9: tiles[0].vnni: only a load"},
        {"intel-xe-hpc", half_tile + "swizzle = [3, 4, 3]", "only NVIDIA's TMA boxes"},
        {"nvidia-h100", half_tile + "transpose = true", "only Intel's block loads"},
        {"nvidia-h100", half_tile + "outer = [[65536, 16], [65536, 16], [65536, 16], [65536, 16]]",
         "limit of 4,194,304 elements"}};
    for (const auto& [preset, text, cause] : mistakes)
        CHECK_THROWS_WITH(run_on_gpu(preset, text), ContainsSubstring(cause));
}

}  // namespace stripesim::test
