#include <set>

#include "kernels/abi/abi.hpp"
#include "tests/sim/scenario/compile/one_kernel.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

TEST_CASE("a binary knows the user's line, function and call for each instruction", "[compile]") {
    OneKernel one(R"(#include "helper.hpp"
        void kernel_main() {
            DeviceZoneScopedN("whole");
            fetch(get_arg_val<uint32_t>(0));
            Noc().async_read_barrier();
        })");
    one.folder.write("helper.hpp",
                     "inline void fetch(uint32_t size) {\n noc_async_read(get_noc_addr(64), 128, size);\n}");
    one.kernel().processor = Processor::ncrisc;
    one.kernel().opt_level = GENERATE("O2", "O0");
    const auto binary = one.compile();

    std::set<std::string> places;
    std::set<std::string_view> labels;
    for (std::uint32_t offset = 0; offset < binary->code().bytes.size(); offset += 4) {
        const CodePlace& place = binary->place(binary->code().address + offset);
        const SourceLocation where{std::filesystem::path(place.where.file).filename(), place.where.line};
        places.insert(to_string(where) + " " + place.function + " " + place.api_call);
        labels.insert(binary->label(binary->code().address + offset));
    }
    CAPTURE(places);
    CHECK(places.contains("helper.hpp:2 fetch noc_async_read"));
    CHECK(places.contains("kernel.cpp:4 kernel_main get_arg_val"));
    CHECK(places.contains("kernel.cpp:5 kernel_main async_read_barrier"));
    CHECK(labels == std::set<std::string_view>{"", "whole"});
    CHECK(binary->entry() == abi::code_base(1));
    CHECK(binary->symbol("my_x").value_or(Symbol{}).size == 2);
    CHECK_FALSE(binary->symbol("l1_bank_to_noc_xy"));
}

TEST_CASE("bytes that are not an executable are refused", "[compile]") {
    CHECK_THROWS_AS(Binary(""), InputError);
    CHECK_THROWS_AS(Binary("\177ELF and nothing more"), InputError);
}

}  // namespace stripesim::test
