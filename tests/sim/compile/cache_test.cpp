#include <algorithm>

#include "sim/compile/toolchain.hpp"
#include "sim/support/files.hpp"
#include "tests/sim/compile/one_kernel.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

/// A kernel with a global of `WORDS` words, which a header sets, and a compiler that counts its builds.
struct CountedKernel : OneKernel {
    ScopedVariable compiler{"STRIPESIM_KERNEL_COMPILER", write_counting_compiler()};

    CountedKernel()
        : OneKernel(R"(#include "size.hpp"
            __attribute__((externally_visible)) volatile uint32_t table[WORDS];
            void kernel_main() { table[0] = 1; })",
                    "my kernels/é #1 $x.cpp") {
        kernel().include_paths = {folder.write("my headers/size.hpp", "#define WORDS 1").parent_path()};
    }

    std::string write_counting_compiler() const {
        std::filesystem::create_symlink(find_compiler(), folder / "real-g++");
        const auto script = folder.write("counting-g++", R"script(#!/bin/sh
            here=$(dirname "$0")
            case " $* " in *" -c "*) printf x >> "$here/builds" ;; esac
            exec "$(readlink "$here/real-g++")" "$@")script");
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
        return script;
    }

    std::uint32_t words() const { return compile()->symbol("table").value_or(Symbol{}).size / 4; }
    std::size_t builds() const { return read_file(folder / "builds").size(); }
    std::filesystem::path entry() const {
        return *std::filesystem::directory_iterator(folder / "cache/stripesim");
    }
};

}  // namespace

TEST_CASE("a kernel is built again only when something that it is made from changes", "[compile]") {
    CountedKernel one;
    one.program.kernels.push_back(one.kernel());
    CHECK(one.words() == 1);
    one.kernel().common_runtime_args = {7};
    CHECK(one.words() == 1);
    CHECK(one.builds() == 1);
    one.program.kernels.pop_back();

    one.folder.write("my headers/size.hpp", "#define WORDS 2");
    CHECK(one.words() == 2);
    one.folder.write("my kernels/size.hpp", "#define WORDS get_compile_time_arg_val(0)");
    CHECK_THAT(one.error(), ContainsSubstring("compile-time arguments"));
    one.kernel().compile_time_args = {4};
    CHECK(one.words() == 4);
}

TEST_CASE("a damaged cache entry is replaced", "[compile]") {
    const CountedKernel one;
    one.compile();
    std::string bytes = read_file(one.entry());
    bytes[bytes.size() / 2] ^= 1;
    write_file(one.entry(), bytes);
    CHECK(one.words() == 1);
    CHECK(one.words() == 1);
    CHECK(one.builds() == 2);
}

TEST_CASE("a cache that cannot be written costs only time", "[compile]") {
    const CountedKernel one;
    one.folder.write("cache", "a file where the folder should be");
    CHECK(one.words() == 1);
}

TEST_CASE("a missing compiler is one sentence with the command that installs it", "[compile]") {
    const OneKernel one("void kernel_main() {}");
    {
        const ScopedVariable path("PATH", one.folder.path());
        CHECK_THAT(one.error(), ContainsSubstring("apt-get install gcc-riscv64-unknown-elf"));
        CHECK(std::ranges::count(one.error(), '\n') == 0);
    }
    const ScopedVariable compiler("STRIPESIM_KERNEL_COMPILER", "no-such-g++");
    CHECK_THAT(one.error(), ContainsSubstring("STRIPESIM_KERNEL_COMPILER is \"no-such-g++\""));
}

TEST_CASE("a compile that takes too long is stopped", "[compile]") {
    const OneKernel one("void kernel_main() {}");
    const auto script =
        one.folder.write("slow-g++", "#!/bin/sh\ncase $1 in -print*) echo /lib ;; *) sleep 30 ;; esac");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    const ScopedVariable compiler("STRIPESIM_KERNEL_COMPILER", script);
    const ScopedVariable limit("STRIPESIM_COMPILE_SECONDS", "1");
    CHECK_THAT(one.error(), ContainsSubstring("kernel.cpp: compiling took longer than the limit of 1 s"));
}

}  // namespace stripesim::test
