#include <fmt/core.h>

#include <set>

#include "sim/report/phrases.hpp"
#include "tests/sim/device/ttnn_user.hpp"

namespace stripesim::test {
namespace {

std::set<std::string> mistakes_in(const nlohmann::json& result) {
    std::set<std::string> mistakes;
    for (const nlohmann::json& finding : result.at("findings")) {
        mistakes.insert(nlohmann::json{finding.at("launch"), finding.at("code"), finding.at("severity"),
                                       finding.at("file"), finding.at("line")}
                            .dump());
    }
    return mistakes;
}

}  // namespace

// The grids are those of tt-metal's core descriptors for each product.
TEST_CASE("ttnn sees the card's grid and banks, and its kernels reach each of them", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const auto [chip, dispatch, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"n150", "tensix", "8x8, 12"},
        {"n300", "tensix", "8x7, 12"},
        {"n300", "ethernet", "8x8, 12"},
        {"p100", "tensix", "11x10, 7"},
        {"p150", "tensix", "11x10, 8"},
        {"p150-140", "tensix", "13x10, 8"},
    }));
    const ProcessResult ran = TtnnUser().exec(*python, chip, "grid.py", {dispatch});
    CAPTURE(chip, dispatch, ran.err);
    CHECK(ran.status == 0);
    CHECK(ran.out == fmt::format("grid {0} banks, whole True\ngrid {0} banks, whole True\n", expected));
}

TEST_CASE("ttnn's ops agree with PyTorch, with no error, and alike alone and untimed", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const std::string chip = GENERATE("n150", "p150");
    TtnnUser user;
    user.options = {"--capture", "captures"};
    const ProcessResult ran = user.exec(*python, chip, "ops.py", {});
    CAPTURE(chip, ran.out, ran.err);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("attention/causal: agrees"));

    const nlohmann::json result = user.result();
    // Each of these has been read in its source, and is a mistake there. docs/exec.md lists them.
    const std::set<std::string> known{
        "reader_bmm_tile_layout_in1_sender_dram_sharded cb-not-held",
        "reader_bmm_tile_layout_in0_sender_dram_sharded overlapping-transfers",
        "reader_pad_dims_rm_interleaved_v2 cb-overrun",
        "reader_writer_tiled_out_1d_mcast_sender_conv_weights_tiled_col_to_rm_blocks exit-in-flight",
        "reader_writer_tiled_out_1d_mcast_sender_conv_weights_tiled_col_to_rm_blocks source-reused"};
    for (const nlohmann::json& finding : result.at("findings")) {
        const std::filesystem::path file = finding.at("file").get<std::string>();
        CAPTURE(finding);
        CHECK(known.contains(file.stem().string() + " " + finding.at("code").get<std::string>()));
    }
    double ns = 0;
    for (const nlohmann::json& launch : result.at("launches")) {
        CAPTURE(launch.at("name"));
        CHECK(launch.at("ns") > 0);
        CHECK(std::ranges::count(launch.at("kernels"), "unknown") == 0);
        ns += launch.at("ns").get<double>();
    }
    CHECK(result.at("ns").get<double>() == Approx(ns));
    check_captures_run_alike(user);

    user.options = {"--untimed"};
    const ProcessResult untimed = user.exec(*python, chip, "ops.py", {});
    CHECK(untimed.out == ran.out);
    CHECK(mistakes_in(user.result()) == mistakes_in(result));
    CHECK_THAT(untimed.err + read_file(user / "out.json"),
               !ContainsSubstring("at cycle") && !ContainsSubstring("\"ns\"") && !ContainsSubstring(" µs"));
    CHECK_THAT(run_stripesim({"compare", "out.json", "out.json"}, user.path()).err,
               ContainsSubstring("--untimed"));
}

TEST_CASE("generic_op runs a user's own kernels, as they are after an edit to a header", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const std::string chip = GENERATE("n150", "p150");
    const TtnnUser user;
    const std::vector<std::string> kernels{user.write("reader.cpp", own_reader),
                                           user.write("writer.cpp", own_writer),
                                           user.write("doubler.cpp", own_doubler)};
    for (const auto& [place, expected] :
         {std::pair{"tile", "[0.0, 2.0, 4.0, 6.0]"}, {"3 - tile", "[6.0, 4.0, 2.0, 0.0]"}}) {
        user.write("place.h", fmt::format("#define PLACE {}\n", place));
        const ProcessResult ran = user.exec(*python, chip, "own_kernels.py", kernels);
        CAPTURE(chip, ran.err);
        CHECK(ran.status == 0);
        CHECK_THAT(ran.out, ContainsSubstring(expected));
        const nlohmann::json launches = user.result().at("launches");
        REQUIRE(launches.size() == 1);
        // As under fast dispatch, all five kernels are set up first, and start within a poll of each other.
        CHECK(launches[0].at("riscs").size() == 5);
        for (const auto& risc : launches[0].at("riscs"))
            CHECK(risc.at("start").get<int>() - launches[0].at("start").get<int>() < 32);
    }
}

TEST_CASE("the checker finds each mistake in kernels that tt-metal has built, on its line", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    // A hang ends the program, so each chip has one, last.
    const auto [chip, hang, hang_code, words] =
        GENERATE(table<std::string, std::string, std::string, std::string>(
            {{"n150", "receivers_miscounted", "multicast-count", "because of the multicast-count error"},
             {"p150", "dst_never_released", "hang",
              "stuck behind it: TRISC of core (0,0), in copy_tile at compute.cpp:14"}}));
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"push_before_barrier", "published-before-landed"},
        {"page_past_the_end", "buffer-overrun"},
        {"argument_not_given", "arg-out-of-range"},
        {"pop_before_flush", "source-reused"},
        {"unpack_without_wait", "cb-not-held"},
        {"pack_without_reserve", "cb-not-held"},
        {"math_without_acquire", "dst-not-held"},
        {"pack_without_wait", "dst-not-held"},
        {"unpack_in_another_format", "cb-format"},
        {"pack_in_another_format", "cb-format"},
        {hang, hang_code}};
    std::vector<std::string> arguments{"none"};
    for (const auto& [mistake, code] : mistakes) arguments.push_back(mistake);
    TtnnUser user;
    if (GENERATE(false, true)) user.options = {"--untimed"};
    const ProcessResult ran = user.exec(*python, chip, "mistakes.py", arguments);
    CAPTURE(chip, user.options, ran.err);
    CHECK(ran.status == 1);
    const nlohmann::json launches = user.result().at("launches");
    REQUIRE(launches.size() == arguments.size());
    CHECK(launches[0].at("findings").empty());
    for (std::size_t launch = 1; const auto& [mistake, code] : mistakes) {
        const nlohmann::json& findings = launches[launch++].at("findings");
        INFO(mistake);
        REQUIRE_FALSE(findings.empty());
        CHECK(findings[0].at("code") == code);
        CHECK(findings[0].at("severity") == "error");
        CHECK_THAT(source_line({findings[0].at("file"), findings[0].at("line")}, 200),
                   ContainsSubstring(" " + mistake));
    }
    CHECK_THAT(ran.err, ContainsSubstring("in ttnn.generic_op, called at") && ContainsSubstring(words));
}

TEST_CASE("DPRINT gives every line in order, though they are many times its buffer", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const std::string chip = GENERATE("n150", "p150");
    TtnnUser user;
    user.environment.insert(
        {{"TT_METAL_DPRINT_CORES", "0,0"}, {"TT_METAL_DPRINT_PREPEND_DEVICE_CORE_RISC", "0"}});
    const std::string printer = user.write("printer.cpp", R"(#include "debug/dprint.h"
void kernel_main() {
    for (uint32_t n = 0; n < 100; ++n) DPRINT << "square " << n * n << ENDL();
}
)");
    std::string expected;
    for (int n = 0; n < 100; ++n) expected += fmt::format("square {}\n", n * n);

    const ProcessResult ran = user.exec(*python, chip, "own_kernels.py", {printer});
    CAPTURE(chip, ran.err);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring(expected));
}

TEST_CASE("a compute kernel's fault or hang is named with its line", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const auto [statement, expected] = GENERATE(table<std::string, std::string>({
        {"TTI_ATCAS(0, 0, 0, 0, 0, 0)", "ATCAS (0x64000000), which stripesim does not model"},
        {"TTI_MVMUL(0, 0, 0, 0)", "has its MVMUL wait for the unpackers to fill SrcA and SrcB"},
    }));
    const TtnnUser user;
    const std::string idle = user.write("idle.cpp", "void kernel_main() {}\n");
    const std::string compute =
        user.write("compute.cpp", fmt::format(R"(#include "compute_kernel_api/common.h"
namespace NAMESPACE {{ void MAIN {{
#ifdef TRISC_MATH
    {};
#endif
}} }}
)",
                                              statement));
    const ProcessResult ran = user.exec(*python, "n150", "own_kernels.py", {idle, idle, compute});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring("compute.cpp:4: error") && ContainsSubstring(expected));
}

TEST_CASE("a kernel that hangs ends the program with a finding, and keeps what was printed", "[exec][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    TtnnUser user;
    user.environment["TT_METAL_DPRINT_CORES"] = "0,0";
    const std::string waiter = user.write("waiter.cpp", R"(#include "debug/dprint.h"
void kernel_main() {
    DPRINT << "last words" << ENDL();
    cb_wait_front(16, 1);
}
)");
    const ProcessResult ran = user.exec(*python, "n150", "own_kernels.py", {waiter});
    CAPTURE(ran.err);
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, ContainsSubstring("launching") && ContainsSubstring("last words") &&
                            !ContainsSubstring("output"));
    CHECK_THAT(ran.err, ContainsSubstring("waiter.cpp:4"));
    CHECK(user.result().at("findings").size() == 1);
}

}  // namespace stripesim::test
