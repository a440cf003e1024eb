#include "sim/gpu/gpu_tuning.hpp"

#include "tests/sim/gpu/gpu_scenario.hpp"

namespace stripesim::test {
namespace {

GpuTuning tuned_on_gpu(const std::string& preset, const std::string& text) {
    return tune_gpu(ScenarioFolder().load(gpu_text(preset, text)));
}

std::string shared_stream(const std::string& keys) {
    return "[[streams]]\nmemory = 'shared'\n" + keys + '\n';
}

}  // namespace

TEST_CASE("tune pads a column of floats by one, in every stream of its array and no other", "[gpu]") {
    const GpuTuning tuning = tuned_on_gpu(
        "nvidia-h100", shared_stream("steps = 32\nop = 'store'\naddress = '=step * 128 + lane * 4'") +
                           shared_stream("steps = 32\naddress = '=lane * 128 + step * 4'") +
                           shared_stream("address = '=8192 + lane * 4'"));
    CHECK(tuning.before.counts.conflicts().degree == 32);
    CHECK(tuning.after.counts.conflicts().degree == 1);
    const std::vector<gpu::Stream>& streams = tuning.after.workload.streams;
    CHECK(streams[0].layout(128) == 132);
    CHECK(streams[1].layout(128) == 132);
    CHECK(streams[2].layout(128) == 128);
    CHECK(tuning.arrays.at(0).cures.at(1).cure.layout.swizzle == gpu::Swizzle{5, 2, 5});
}

TEST_CASE("tune gives ldmatrix the TMA mode of its rows, or padding where no mode will do", "[gpu]") {
    const auto layout_for = [](int pitch) {
        const GpuTuning tuning =
            tuned_on_gpu("nvidia-h100",
                         shared_stream("op = 'ldmatrix'\naddress = '=lane * " + std::to_string(pitch) + "'"));
        CHECK(tuning.after.counts.conflicts().degree == 1);
        return tuning.after.workload.streams[0].layout;
    };
    CHECK(layout_for(32).swizzle == gpu::Swizzle{1, 4, 3});
    CHECK(layout_for(64).swizzle == gpu::Swizzle{2, 4, 3});
    CHECK(layout_for(128).swizzle == gpu::Swizzle{3, 4, 3});
    CHECK(layout_for(256)(256) == 272);
}

TEST_CASE("tune calls a swizzle TMA's only if the H100 has it for rows of that length", "[gpu]") {
    const auto advice = [](const std::string& keys) {
        return tuning_text(tuned_on_gpu("nvidia-h100", shared_stream(keys)));
    };
    // Four rows of 32 bytes, which sm_100a's Swizzle<2,5,2> would spread over the banks.
    const std::string wide_chunks = advice("bytes = 4\naddress = '=lane // 8 * 128 + lane % 8 * 4'");
    CHECK_THAT(wide_chunks, !ContainsSubstring("Swizzle<2,5,2>"));
    CHECK_THAT(wide_chunks, ContainsSubstring("Pad each row of 128 bytes by 32"));

    const std::string two_rows = "bytes = 4\nlanes = 2\naddress = '=lane * 128'\n";
    CHECK_THAT(advice(two_rows), ContainsSubstring("TMA mode 128B"));
    CHECK_THAT(advice(two_rows + "row_bytes = 64"), ContainsSubstring("TMA mode 64B"));
    CHECK_THAT(advice(two_rows + "row_bytes = 16"), !ContainsSubstring("TMA mode"));
}

TEST_CASE("tune pads a pitch that camps on a channel", "[gpu]") {
    const GpuTuning tuning =
        tuned_on_gpu("amd-hd5870", "[[streams]]\nsteps = 32\naddress = '=(step * 64 + lane) * 2048'");
    CHECK(tuning.after.counts.channels_used() == 8);
    CHECK(tuning.after.ns() < tuning.before.ns() / 4);
}

TEST_CASE("tune leaves a stream with no conflict alone", "[gpu]") {
    const GpuTuning tuning =
        tuned_on_gpu("amd-hd7970", "[[streams]]\nsteps = 48\naddress = '=(step * 64 + lane) * 4'\n" +
                                       shared_stream("address = '=lane * 4'"));
    CHECK(tuning.arrays.empty());
    CHECK_THAT(tuning_text(tuning), ContainsSubstring("No stream has a conflict"));
}

}  // namespace stripesim::test
