#include <csignal>
#include <thread>

#include "tests/sim/device/ttnn_user.hpp"

namespace stripesim::test {

TEST_CASE("a layer that repeats takes its first time, within 5%, unless its data steer it", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const std::string chip = GENERATE("n150", "p150");
    constexpr std::size_t launches_in_a_layer = 4;
    TtnnUser user;
    const ProcessResult reusing = user.exec(*python, chip, "layers.py", {"6", "256"});
    const nlohmann::json reused = user.result().at("launches");
    user.options = {"--no-reuse"};
    const ProcessResult timing = user.exec(*python, chip, "layers.py", {"6", "256"});
    const nlohmann::json timed = user.result().at("launches");

    CAPTURE(chip, reusing.err);
    CHECK(reusing.status == 0);
    CHECK(reusing.out == timing.out);
    CHECK_THAT(reusing.err, ContainsSubstring("in ttnn.matmul, time reused from launch"));
    REQUIRE(reused.size() == 6 * launches_in_a_layer);
    REQUIRE(timed.size() == reused.size());
    for (std::size_t index = 0; index < reused.size(); ++index) {
        const nlohmann::json& launch = reused[index];
        const std::string op = launch.at("op").at("name");
        CAPTURE(index, op);
        CHECK_FALSE(timed[index].contains("reused_from"));
        CHECK(launch.at("ns").get<double>() == Approx(timed[index].at("ns").get<double>()).epsilon(0.05));
        // Its reader takes its addresses from the tokens.
        if (op == "ttnn.embedding") CHECK_FALSE(launch.contains("reused_from"));
        if ((op != "ttnn.matmul" && op != "ttnn.layer_norm") || index < 2 * launches_in_a_layer) continue;
        const auto original = launch.at("reused_from").get<std::size_t>();
        CHECK(original % launches_in_a_layer == index % launches_in_a_layer);
        CHECK(launch.at("cycles") == reused.at(original).at("cycles"));
    }
}

TEST_CASE("untimed, a signal still comes after what its receiver does at once", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    TtnnUser user;
    user.options = {"--untimed"};
    // Its reducer clears a semaphore as it starts, and nothing but time keeps the other cores' signals back.
    const std::string script = user.write("argmax.py", R"(import torch, ttnn
device = ttnn.open_device(device_id=0)
row = ttnn.from_torch(torch.eye(2000)[None, None, 1234:1235], ttnn.bfloat16, device=device)
print(ttnn.to_torch(ttnn.argmax(row, dim=-1, use_multicore=True)).item())
)");
    const ProcessResult ran = user.exec(*python, "n150", script, {});
    CAPTURE(ran.err);
    CHECK(ran.out == "1234\n");
    CHECK_THAT(ran.err, ContainsSubstring("semaphore-missed"));
}

TEST_CASE("a long launch shows its op, and Ctrl-C leaves it in the results", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const TtnnUser user;
    const std::string reader = user.write("endless.cpp", R"(#include "dataflow_api.h"
void kernel_main() {
    const InterleavedAddrGen<true> tensor{get_arg_val<uint32_t>(0), 2048};
    for (uint32_t turn = 0; turn < 1000000000; ++turn) {
        noc_async_read(tensor.get_noc_addr(turn % 2), get_write_ptr(0) + turn % 2 * 2048, 2048);
        if (turn % 2 == 1) noc_async_read_barrier();
    }
}
)");
    user.write("log", "");
    Process exec(
        {.program = "/bin/sh",
         .arguments = {"-c", R"(exec "$@" 2>log)", "sh", program(), "exec", "--json", "out.json", "--",
                       *python, data_folder() / "tests/sim/device/data/own_kernels.py", reader},
         .folder = user.path(),
         .environment = user.environment});
    while (read_file(user / "log").find("launch 0 (ttnn.generic_op) is still running") == std::string::npos) {
        if (exec.poll()) FAIL(read_file(user / "log"));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    kill(exec.id(), SIGINT);
    CHECK(exec.wait().status == 128 + SIGINT);
    const nlohmann::json launches = user.result().at("launches");
    REQUIRE(launches.size() == 1);
    CHECK(launches[0].at("riscs").at(0).at("returned") == false);
    CHECK(launches[0].at("reads") > 0);
}

TEST_CASE("a layer of MiniLM, with its real weights, agrees with PyTorch", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const TtnnUser user;
    const ProcessResult ran =
        user.exec(*python, "n150", data_folder() / "scenarios/ttnn/minilm.py", {"--layers", "1"});
    if (ran.err.find("from Hugging Face") != std::string::npos) return skip_for_want_of("Hugging Face's hub");
    CAPTURE(ran.err);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("agree with PyTorch's: PCC 0.99"));
    CHECK(user.result().at("launches").size() == 11);
}

}  // namespace stripesim::test
