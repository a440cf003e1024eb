#include <algorithm>

#include "tests/sim/scenario/compile/one_kernel.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

TEST_CASE("each compile error starts with the user's own line, even if it arises in the API", "[compile]") {
    const std::string error = OneKernel(R"(void kernel_main() {
        constexpr uint32_t cb = get_compile_time_arg_val(3);
        noc_async_read(cb);
        cb_push_back(cb, PAGES);
    })")
                                  .error();
    CAPTURE(error);
    CHECK(error.starts_with("kernel.cpp:2: "));
    CHECK_THAT(error,
               ContainsSubstring("more compile-time arguments than its compile_time_args lists\n"
                                 "    2 |         constexpr uint32_t cb = get_compile_time_arg_val(3);"));
    CHECK_THAT(error, ContainsSubstring("\nkernel.cpp:3: no matching function for call to 'noc_async_read"));
    CHECK_THAT(error, ContainsSubstring("\nkernel.cpp:4: 'PAGES' was not declared"));
    CHECK_THAT(error, ContainsSubstring("add it to the kernel's defines"));
    CHECK(std::ranges::count(error, '\n') < 12);
}

TEST_CASE("a kernel that cannot be built is told why in one sentence", "[compile]") {
    using namespace std::string_literals;
    const auto [source, start] = GENERATE(table<std::string, std::string>({
        {"\n#include \"compute_kernel_api/eltwise_binary.h\"",
         "kernel.cpp:2: compute_kernel_api/eltwise_binary.h: this dataflow kernel uses the compute headers"},
        {"#include \"tt_metal/fabric/hw/inc/tt_fabric_api.h\"",
         "kernel.cpp:1: tt_metal/fabric/hw/inc/tt_fabric_api.h: Ethernet, the fabric and sockets are not"},
        {"void kernel_main() {\n typo();\n eth_send_bytes(0, 0, 16);\n}",
         "kernel.cpp:3: eth_send_bytes: Ethernet"},
        {"#include <internal/tt-2xx/quasar/overlay.h>",
         "kernel.cpp:1: internal/tt-2xx/quasar/overlay.h: Quasar is not"},
        {"int main() {}", "kernel.cpp: the kernel does not define `void kernel_main()`"},
        {"\xFF\xFEv\0o\0i\0d\0"s, "kernel.cpp: this file is UTF-16"},
        {"volatile char big[9000];\nvoid kernel_main() { big[1] = 1; }", "kernel.cpp: the kernel has 90"},
    }));
    const std::string error = OneKernel(source).error();
    CHECK(error.substr(0, start.size()) == start);
    CHECK(std::ranges::count(error, '\n') == 0);
}

TEST_CASE("only a compute kernel is told to use the stand-in", "[compile]") {
    OneKernel one(GENERATE("#include <ckernel.h>", "void kernel_main() { tile_regs_acquire(); }"));
    CHECK_THAT(one.error(), ContainsSubstring("dataflow kernel") && !ContainsSubstring("stand_in"));
    one.kernel().processor = Processor::trisc0;
    CHECK_THAT(one.error(), ContainsSubstring("stand_in.cpp"));
}

TEST_CASE("a kernel in a folder named like the compiler's has its errors at its own lines", "[compile]") {
    CHECK(OneKernel("\nvoid kernel_main() { typo; }", "lib/gcc/kernel.cpp")
              .error()
              .starts_with("lib/gcc/kernel.cpp:2: "));
}

TEST_CASE("an unclosed brace is reported in the kernel, and not in the code that follows it", "[compile]") {
    CHECK(
        OneKernel("void kernel_main() {\n if (VALID) {\n").error().starts_with("kernel.cpp:2: expected '}'"));
}

TEST_CASE("a missing header or function is reported at its use", "[compile]") {
    CHECK_THAT(OneKernel("\n#include \"ttnn/helper.hpp\"").error(),
               ContainsSubstring("kernel.cpp:2: ttnn/helper.hpp: No such file or directory (add the folder"));
    CHECK_THAT(OneKernel("void helper();\nvoid kernel_main() {\n helper();\n}").error(),
               ContainsSubstring("kernel.cpp:3: undefined reference to `helper()'"));
}

}  // namespace stripesim::test
