#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim {
namespace {

constexpr std::uint64_t memory_cap = std::uint64_t{4} << 30;

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int k = 0; k < times; ++k) all += text;
    return all;
}

}  // namespace

TEST_CASE("input past a limit is refused by that limit, within 4 GiB of memory", "[scenario][memory_cap]") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {repeated("a.", 100'000) + "a = 1", "limit of 20000"},
        {"title = " + repeated("{ a = ", 40) + "1" + repeated(" }", 40), "limit of 32 levels"},
        {"buffers.t = { page_size = '1 GiB', pages = 4_000_000_000 }",
         "the limit for all buffers is 4278190080"},
        {"buffers.t = { page_size = 64, layout = 'block_sharded', tensor_shape = [4e9, 4e9, 4e9] }",
         "limit of 4294967295 pages"},
        {"buffers.t = { page_size = 64, file = 'huge.bin' }", "limit of 1 GiB"},
        {"buffers.t = { page_size = 64, file = '/dev/zero' }", "not a regular file"},
        {"buffers.t = { page_size = 64, size = '8 GiB' }\nexpect = [{ buffer = 't', equals = 't' }]",
         "to dump or compare are past the limit of 1 GiB"},
        {"max_cycles = 1e12", "from 1 to 100000000000"},
        {"max_cycles = '=local t = {} for k = 1, 1e9 do t[k] = {} end return 1'", "limit of 64 MiB"},
        {"max_cycles = '=list(1e9, function(k) return k end)'", "it passed the limit"},
        {"cbs = [" + repeated("{ buffer_index = 0, total_size = 2048, cores = [] }, ", 20'000) + "]",
         "limit of 10000"},
    }));
    const test::ScenarioFolder folder;
    std::filesystem::resize_file(folder.write("huge.bin", ""), std::uint64_t{8} << 30);
    folder.write("s.toml", test::ScenarioFolder::with_kernel(text));
    const ProcessResult ran = run_process({.program = test::program(),
                                           .arguments = {"run", "s.toml"},
                                           .folder = folder.path(),
                                           .memory_limit_bytes = memory_cap});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring(message));
}

}  // namespace stripesim
