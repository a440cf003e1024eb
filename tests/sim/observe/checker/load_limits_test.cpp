#include <fmt/format.h>

#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

std::string findings_on_wormhole(const std::string& body, const std::string& keys = "config = 'reader'") {
    const TempFolder folder;
    folder.write("kernel.cpp", "void kernel_main() {" + body + "}\n");
    return findings_text(simulate(place_file(folder.write(
        "one.toml", "chip.preset = 'n150'\n[[kernels]]\nsource = 'kernel.cpp'\ncores = [[0, 0]]\n" + keys))));
}

}  // namespace

TEST_CASE("Wormhole's NCRISC has 16 KiB for code, and BRISC more", "[checker]") {
    const auto nops = [](int count) {
        return fmt::format(R"(asm volatile(".rept {}\nnop\n.endr");)", count);
    };
    CHECK_THAT(findings_on_wormhole(nops(4100)), ContainsSubstring("instruction RAM holds 16384"));
    CHECK(findings_on_wormhole(nops(4000)).empty());
    CHECK(findings_on_wormhole(nops(4100), "config = 'writer'").empty());
}

TEST_CASE("globals and the stack have only what firmware leaves of local RAM", "[checker]") {
    const auto array = [](const char* kind, int bytes) {
        return fmt::format("{} volatile char table[{}]; table[1] = 1;", kind, bytes);
    };
    CHECK_THAT(findings_on_wormhole(array("static", 2200)), ContainsSubstring("leave it 2160"));
    CHECK(findings_on_wormhole(array("static", 2100)).empty());
    CHECK_THAT(findings_on_wormhole(array("", 2500)), ContainsSubstring("stack-overflow"));
    CHECK(findings_on_wormhole(array("", 2300)).empty());
}

TEST_CASE("runtime arguments and common ones share one limit", "[checker]") {
    const auto arguments = [](int common) {
        const auto list = [](int count) {
            return fmt::format("[{}]", fmt::join(std::vector<int>(static_cast<std::size_t>(count)), ","));
        };
        return fmt::format("config = 'reader'\nruntime_args = {}\ncommon_runtime_args = {}", list(300),
                           list(common));
    };
    CHECK_THAT(findings_on_wormhole("", arguments(42)), ContainsSubstring("341 in all"));
    CHECK(findings_on_wormhole("", arguments(41)).empty());
}

}  // namespace stripesim::test
