#include "sim/scenario/compile/include_paths.hpp"

#include "tests/sim/scenario/compile/one_kernel.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

TEST_CASE("a kernel saved on Windows compiles with every header that kernels include", "[compile]") {
    std::string source = "\xEF\xBB\xBF";
    for (const ForwardingHeader& header : forwarding_headers())
        source += "#include \"" + header.path + "\"\r\n";
    for (const char* header :
         {"tt_metal/tools/profiler/kernel_profiler.hpp", "tt_metal/hw/inc/api/dataflow/dataflow_api.h",
          "tt_metal/api/tt-metalium/constants.hpp",
          "tt_metal/hostdevcommon/api/hostdevcommon/common_values.hpp", "stdint.h", "stdio.h", "limits.h",
          "cassert", "cmath", "cstdlib", "numeric", "optional", "vector"}) {
        source += std::string("#include <") + header + ">\r\n";
    }
    source +=
        "struct Size { int n; };\r\ntemplate <Size size> constexpr int twice = 2 * size.n;\r\n"
        "void kernel_main() { static_assert(twice<Size{2}> == 4 && LIMIT == 3); DPRINT << HEX() << "
        "bf16_to_fp32(0); }";
    OneKernel one(source);
    // A tt-metal checkout gives its helpers, and not its own API.
    one.kernel().include_paths = {one.folder.write("tt-metal/dataflow_api.h", "#error").parent_path()};
    one.kernel().defines = {{"SIZE_OF_IT", "4 \\"}, {"LIMIT", "3"}};
    CHECK_THAT(one.error(), Equals(""));
}

TEST_CASE("a kernel that is older than the objects may use their names for itself", "[compile]") {
    const OneKernel one(R"(struct Semaphore { uint32_t address; };
        void kernel_main() { noc_async_read_tile<true>(0, InterleavedAddrGenFast<true>{}, Semaphore{64}.address); })");
    CHECK_THAT(one.error(), Equals(""));
}

}  // namespace stripesim::test
