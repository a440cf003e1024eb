#include <fmt/format.h>
#include <rapidcheck.h>

#include <random>

#include "models/floor_plan/floor_plan.hpp"
#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/property.hpp"

namespace stripesim::test {
namespace {

/// A tensor of up to four dimensions, which its shards seldom divide evenly, over a few banks in any order.
Program random_sharded_tensor(unsigned seed, bool in_dram) {
    std::mt19937 random(seed);
    const auto up_to = [&](unsigned most) { return 1 + static_cast<unsigned>(random() % most); };
    std::vector<unsigned> tensor(up_to(4));
    std::vector<unsigned> shard;
    for (unsigned& extent : tensor) {
        extent = up_to(tensor.size() > 2 ? 4 : 13);
        shard.push_back(up_to(extent + 1));
    }
    std::vector<int> banks{0, 1, 2, 3, 4, 5, 6, 7};
    std::shuffle(banks.begin(), banks.end(), random);
    banks.resize(up_to(8));
    const std::string homes =
        in_dram ? fmt::format("banks = [{}]", fmt::join(banks, ", "))
                : fmt::format("type = 'l1'\ncores = [[{}, 1]]", fmt::join(banks, ", 1], ["));
    return place_text("shards.cpp", fmt::format(R"toml(
        chip.preset = "{}"
        [buffers.tensor]
        layout = "block_sharded"
        page_size = {}
        tensor_shape = [{}]
        shard_shape = [{}]
        {}
        [[kernels]]
        source = "=source"
        cores = [[2, 1]]
        compile_time_args = ["=accessor(tensor)"]
        runtime_args = ["=tensor.address", "=tensor.aligned_page_size"]
    )toml",
                                                in_dram ? "n150" : "p150", 8 * up_to(40),
                                                fmt::join(tensor, ", "), fmt::join(shard, ", "), homes));
}

/// Sets every `Runtime` flag, so that one binary serves all shapes.
void pass_shapes_at_run_time(Kernel& kernel) {
    kernel.common_runtime_args.assign(kernel.compile_time_args.begin() + 2, kernel.compile_time_args.end());
    kernel.compile_time_args = {kernel.compile_time_args[0] | 4 | 8 | 16 | 32 | 64, 0};
}

std::vector<std::uint64_t> addresses_on_host(const Program& program) {
    const FloorPlan plan(program.chip.floor_plan);
    const Buffer& buffer = program.buffers.front();
    std::vector<std::uint64_t> addresses;
    for (std::uint64_t page = 0; page < buffer.pages; ++page) {
        auto [bank_number, address] = locate_page(buffer, page);
        const auto bank = static_cast<std::size_t>(bank_number);
        NocCoord tile;
        if (buffer.type == BufferType::dram) {
            tile =
                plan.banks()[bank].ports[static_cast<std::size_t>(program.kernels[0].cores[0].ports[bank])];
            address += plan.banks()[bank].offset;
        } else {
            tile = plan.to_noc(program.l1_banks[bank]);
        }
        const auto [x, y] = plan.to_translated(tile);
        addresses.push_back(static_cast<std::uint64_t>(y << 6 | x) << 36 | address);
    }
    return addresses;
}

void assert_kernel_agrees_with_host(const Program& program) {
    const Launch result = simulate(program);
    RC_ASSERT(findings_text(result) == "");
    std::vector<std::uint64_t> addresses;
    for (const TimestampedData& data : result.riscs[0].data) addresses.push_back(data.value);
    RC_ASSERT(addresses == addresses_on_host(program));
}

}  // namespace

TEST_CASE("a sharded accessor with run-time shapes finds each page where the host put it", "[api]") {
    const bool in_dram = GENERATE(false, true);
    check_property(25, [&](unsigned seed) {
        Program program = random_sharded_tensor(seed, in_dram);
        pass_shapes_at_run_time(program.kernels[0]);
        assert_kernel_agrees_with_host(program);
    });
}

TEST_CASE("a sharded accessor with compile-time shapes finds each page where the host put it", "[api]") {
    check_property(
        3, [](unsigned seed) { assert_kernel_agrees_with_host(random_sharded_tensor(seed, seed % 2 == 0)); });
}

TEST_CASE("whole shards are read and written", "[api]") {
    const Launch result = run_keeping(place_text("copy_shards.cpp", R"toml(
        chip.preset = "p150"
        buffers.input = { layout = "width_sharded", banks = [5, 2], page_size = 64, tensor_shape = [3, 4], fill = "random" }
        buffers.output = { layout = "width_sharded", type = "l1", cores = [[0, 0], [1, 0]], page_size = 64, tensor_shape = [3, 4] }
        cbs = [{ buffer_index = 0, page_size = 64, total_size = 384 }]
        [[kernels]]
        source = "=source"
        cores = [[0, 0], [1, 0]]
        compile_time_args = ["=1 | 2 | 16 | 32", 64, 2, 2, "=5 << 8 | 2 << 24", "=accessor(output)"]
        common_runtime_args = [0, "=input.tensor_shape", "=input.shard_shape"]
        runtime_args = ["=input.address", "=output.address", "=i"]
    )toml"),
                                      {"input", "output"});
    CHECK_THAT(findings_text(result), Equals(""));
    CHECK(result.traffic.reads == 2);
    CHECK((result.buffers.at("output") == result.buffers.at("input")));
}

}  // namespace stripesim::test
