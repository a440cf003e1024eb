#include "sim/observe/printer.hpp"

#include "tests/support/catch.hpp"

namespace stripesim {

TEST_CASE("a format that does not fit its values shows in the text", "[launch]") {
    const auto [format, text] = GENERATE(table<std::string, std::string>({
        {"{} {}", "255 {no value}"},
        {"{7}", "{no value}"},
        {"{:s}", "{bad format :s}"},
        {"{:99999999}", "{bad format :99999999}"},
        {"{{{0:#x}}} {", "{0xff} {"},
    }));
    Printer printer;
    printer.add_argument({abi::Printed::unsigned_integer, 255, ""});
    CHECK(printer.format(format) == text);
}

}  // namespace stripesim
