#include <fmt/core.h>

#include "tests/sim/scenario/compile/one_kernel.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

TEST_CASE("a loop unrolled by a template parameter is the code of one unrolled by that number", "[compile]") {
    const auto loops = [](std::string_view head, std::string_view rows, std::string_view columns) {
        return fmt::format(R"({0}(uint32_t count) {{
            #pragma GCC unroll({1})
            for (int row = 0; row < {1}; ++row) {{
                if (count > 1'000)
                    #pragma GCC unroll {2}
                    for (uint32_t i = 0; i < count; ++i) if (i % 2) port = '}}'; else port = i;
                else port = row;
            }}
            port = 7;
        }})",
                           head, rows, columns);
    };
    const auto code = [](const std::string& functions, std::string_view first, std::string_view second) {
        const OneKernel one(fmt::format(R"(volatile uint32_t port;
            {}
            void kernel_main() {{ {}(port); {}(port); }})",
                                        functions, first, second));
        return one.compile()->code().bytes;
    };
    CHECK(code(loops("template <int rows, int columns> FORCE_INLINE void fill", "rows", "columns") +
                   loops("template <int n> void unused", "n", "n"),
               "fill<9, 2>", "fill<3, 4>") ==
          code(loops("FORCE_INLINE void tall", "9", "2") + loops("FORCE_INLINE void wide", "3", "4"), "tall",
               "wide"));
}

TEST_CASE("lines in and after a loop unrolled by a template parameter keep their numbers", "[compile]") {
    const std::string error = OneKernel(R"(void inside(); void after();
        template <int n> void repeat() {
            #pragma GCC unroll n
            for (int i = 0; i < n; ++i) {
                inside();
            }
        }
        void kernel_main() { repeat<2>(); repeat<1>();
            after(); })")
                                  .error();
    CHECK_THAT(error, ContainsSubstring("kernel.cpp:5: undefined reference to `inside()'"));
    CHECK_THAT(error, ContainsSubstring("kernel.cpp:9: undefined reference to `after()'"));
}

}  // namespace stripesim::test
