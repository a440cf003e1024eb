#include "sim/scenario/starter/starter.hpp"

#include <fmt/core.h>

#include "sim/support/files.hpp"
#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

Program starter_for(const TempFolder& folder, const std::filesystem::path& kernel) {
    return place_file(folder.write("starter.toml", starter_scenario(kernel, folder.path(), "p150")));
}

}  // namespace

TEST_CASE("init writes a scenario that runs, and does not overwrite one", "[starter]") {
    const TempFolder folder;
    folder.write("my kernels/writer é.cpp", R"(void kernel_main() {
        uint32_t arg = 0;
        const uint32_t dst_addr = get_arg_val<uint32_t>(arg++);
        const uint32_t num_tiles = get_arg_val<uint32_t>(arg++), start_id = get_arg_val<uint32_t>(arg++);
        constexpr uint32_t cb_id = get_named_compile_time_arg_val("out");
        const auto dst = TensorAccessor(TensorAccessorArgs<0>(), dst_addr);
        Noc noc;
        CircularBuffer cb(cb_id);
        for (uint32_t tile = start_id; tile < start_id + num_tiles; ++tile) {
            cb.wait_front(1);
            noc.async_write(cb, dst, cb.get_tile_size(), {}, {.page_id = tile});
            noc.async_write_barrier();
            cb.pop_front(1);
        }
    })");
    CHECK(run_stripesim({"init", "my kernels/writer é.cpp"}, folder.path()).status == 0);
    const Launch result = simulate(place_file(folder / "writer é.toml", {{"cores", "3"}}));
    CHECK_THAT(findings_text(result), Equals(""));
    CHECK(result.traffic.bytes_written == std::uint64_t{3} * 8 * 2048);
    CHECK(result.riscs[0].processor == Processor::brisc);

    folder.write("writer é.toml", "# mine");
    CHECK(run_stripesim({"init", "my kernels/writer é.cpp"}, folder.path()).status == 2);
    CHECK(read_file(folder / "writer é.toml") == "# mine");
}

TEST_CASE("a starter has the arguments, CBs, semaphores, defines and include paths that the source shows",
          "[starter]") {
    const TempFolder folder;
    folder.write("ttnn/cpp/ttnn/kernel/helper.hpp", "#define FROM_HELPER 1");
    const Program program = starter_for(folder, folder.write("ttnn/cpp/op/reader.cpp", R"(
        #include "ttnn/kernel/helper.hpp"
        void kernel_main() {
            // get_arg_val<uint32_t>(9)
            const uint32_t b_addr = get_arg_val<uint32_t>(2), in_addr = get_arg_val<uint32_t>(0);
            constexpr uint32_t cb_in = get_compile_time_arg_val(0), LOCAL = FROM_HELPER + FROM_HOST;
            constexpr auto a_args = TensorAccessorArgs<1>();
            constexpr auto b_args = TensorAccessorArgs<a_args.next_compile_time_args_offset()>();
            const uint32_t flag = get_semaphore(get_compile_time_arg_val(b_args.next_compile_time_args_offset() + 1));
            const auto a = TensorAccessor(a_args, in_addr, 64);
            const auto b = TensorAccessor(b_args, b_addr, 64);
            cb_reserve_back(cb_in, LOCAL);
            noc_async_read_page(0, a, get_write_ptr(tt::CBIndex::c_0));
            get_semaphore(0);
        #ifdef OPTIONAL
        #endif
        })"));
    const Kernel& kernel = program.kernels.at(0);
    REQUIRE(program.buffers.size() == 2);
    CHECK(kernel.compile_time_args == std::vector<std::uint32_t>{1, 2, 2048, 2, 2048, 0, 1});
    CHECK(kernel.cores[0].runtime_args ==
          std::vector{program.buffers[0].address, 0U, program.buffers[1].address});
    CHECK(program.cbs.size() == 2);
    CHECK(program.semaphores.size() == 2);
    CHECK(kernel.defines == decltype(kernel.defines){{"FROM_HOST", "1"}});
    CHECK(std::filesystem::equivalent(kernel.include_paths.at(0), folder / "ttnn/cpp"));
    CHECK(kernel.processor == Processor::ncrisc);
}

TEST_CASE("angle includes are followed as quoted ones are", "[starter]") {
    const TempFolder folder;
    folder.write("ttnn/cpp/ttnn/my_circular_buffer.h", "#define FROM_HELPER 1");
    folder.write("ttnn/cpp/op/args.hpp", "constexpr uint32_t third = get_compile_time_arg_val(2);");
    const Program program = starter_for(folder, folder.write("ttnn/cpp/op/reader.cpp", R"(
        #include <api/dataflow/dataflow_api.h>
        #include <sys/types.h>
        #include <ttnn/my_circular_buffer.h>
        #include <args.hpp>
        #include <other/helper.hpp>
        void kernel_main() { riscv_wait(FROM_HELPER); })"));
    const Kernel& kernel = program.kernels.at(0);
    CHECK(kernel.defines.empty());
    CHECK(kernel.compile_time_args.size() == 3);
    CHECK(std::filesystem::equivalent(kernel.include_paths.at(0), folder / "ttnn/cpp"));
    CHECK_THAT(read_file(folder / "starter.toml"),
               ContainsSubstring("\"other/helper.hpp\" was not found") && !ContainsSubstring("types.h"));
}

TEST_CASE("a starter has the arguments of the branches that its defines select", "[starter]") {
    const TempFolder folder;
    folder.write("reader.cpp", R"(
        #ifndef ROWS
        #error the host doesn't define ROWS
        #endif
        #ifdef COMPILE_FOR_TRISC
        #include "api/compute/common.h"
        #endif
        enum class Mode { ADD, MULTIPLY };
        void kernel_main() {
            uint32_t arg = 0;
        #if !SHARDED && \
            (defined(ARCH_BLACKHOLE) or ROWS >= 1)
            const uint32_t num_tiles = get_arg_val<uint32_t>(arg++);
        #elif defined FUSED
            const uint32_t scale = get_arg_val<uint32_t>(arg++) * SCALE, shift = get_arg_val<uint32_t>(arg++);
        #endif
            const uint32_t offset = get_arg_val<uint32_t>(arg++);
            const uint32_t order[2] = ORDER;
            if constexpr (SHARDED) riscv_wait(order[1]);
        })");
    const auto starter = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"init", "reader.cpp", "--force"});
        REQUIRE(run_stripesim(arguments, folder.path()).status == 0);
        return place_file(folder / "reader.toml");
    };
    using Defines = std::map<std::string, std::string>;
    const auto defines = [](const Program& program) {
        return Defines(program.kernels.at(0).defines.begin(), program.kernels.at(0).defines.end());
    };

    const Program plain = starter({});
    CHECK(plain.kernels.at(0).cores.at(0).runtime_args == std::vector<std::uint32_t>{8, 0});
    CHECK(defines(plain) == Defines{{"ORDER", "{0}"}, {"ROWS", "1"}, {"SHARDED", "0"}});
    CHECK_THAT(read_file(folder / "reader.toml"), !ContainsSubstring("compute/common.h"));
    CHECK_THAT(findings_text(simulate(plain)), Equals(""));

    const Program fused = starter({"-D", "SHARDED", "--define", "FUSED", "-DROWS=4"});
    CHECK(fused.kernels.at(0).cores.at(0).runtime_args == std::vector<std::uint32_t>{1, 1, 0});
    CHECK(defines(fused) ==
          Defines{{"FUSED", "1"}, {"ORDER", "{0}"}, {"ROWS", "4"}, {"SCALE", "1"}, {"SHARDED", "1"}});
    CHECK_THAT(run_stripesim({"init", "reader.cpp", "-D", "=1"}, folder.path()).err,
               ContainsSubstring("NAME=VALUE"));
}

TEST_CASE("a kernel's conditions are read alike with any line ends", "[starter]") {
    const TempFolder folder;
    const std::string source = fmt::format(
        "#if 0 // no{0}#error don't{0}#elif 1 && \\{0}0{0}int a = get_compile_time_arg_val(5);{0}#endif{0}"
        "void kernel_main() {{ get_compile_time_arg_val(1); }}",
        GENERATE("\n", "\r\n", "\r"));
    CHECK(starter_for(folder, folder.write("k.cpp", source)).kernels.at(0).compile_time_args.size() == 2);
}

TEST_CASE("a kernel whose literal indices leave one word for an accessor gets the older layout",
          "[starter]") {
    const TempFolder folder;
    const Program program = starter_for(folder, folder.write("old.cpp", R"(void kernel_main() {
        constexpr auto src_args = TensorAccessorArgs<0>();
        constexpr uint32_t page_bytes = get_compile_time_arg_val(1);
    })"));
    CHECK(program.kernels.at(0).compile_time_args == std::vector<std::uint32_t>{2, 2048});
}

TEST_CASE("every kernel in the tree gets a starter that can be placed", "[starter]") {
    for (const auto& top : {data_folder() / "kernels", kernel_data()}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
            if (entry.path().extension() != ".cpp" || entry.path().parent_path().filename() == "runtime")
                continue;
            CAPTURE(entry.path());
            CHECK_NOTHROW(starter_for(TempFolder(), entry));
        }
    }
}

TEST_CASE("a file that is not a kernel is refused", "[starter]") {
    const TempFolder folder;
    const std::string text = GENERATE("", "int main() {}", "/* kernel_main", "\"kernel_main\\");
    CHECK_THROWS_WITH(starter_for(folder, folder.write("other.cpp", text)),
                      ContainsSubstring("found no kernel_main"));
}

}  // namespace stripesim::test
