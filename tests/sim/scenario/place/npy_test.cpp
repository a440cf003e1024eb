#include "sim/scenario/place/npy.hpp"

#include "sim/support/files.hpp"
#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim {
namespace {

/// As `numpy.save` writes it.
std::string saved_array(const std::string& dtype, const std::string& order, const std::string& shape,
                        const std::string& data) {
    std::string header = "{'descr': " + dtype + ", 'fortran_order': " + order + ", 'shape': " + shape + ", }";
    header.resize(117, ' ');
    return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + "\n" + data;
}

}  // namespace

TEST_CASE("an array gives a buffer its pages, and is dumped with its type and shape", "[npy]") {
    const test::ScenarioFolder folder;
    folder.write("k.cpp", "void kernel_main() {}");
    folder.write("in.NPY", saved_array("'<f2'", "False", "(2, 3)", "abcdefghijkl"));
    const Program program = folder.placed(
        "[buffers]\nin = { file = 'in.NPY' }\nwords = { page_size = 8, pages = 3, fill = 'index' }\n"
        "typed = { page_size = 8, pages = 3, dtype = 'int16', shape = [5] }");
    CHECK(program.buffers.at(0).page_size == 6);
    CHECK(program.buffers.at(0).pages == 2);

    REQUIRE(test::run_stripesim(
                {"run", "s.toml", "--dump", "in=a.npy", "--dump", "words=b.npy", "--dump", "typed=c.npy"},
                folder.path())
                .status == 0);
    CHECK(read_file(folder / "a.npy") == saved_array("'<f2'", "False", "(2, 3)", "abcdefghijkl"));
    CHECK_THAT(read_file(folder / "b.npy"),
               ContainsSubstring("{'descr': '<u4', 'fortran_order': False, 'shape': (3, 2), }"));
    CHECK(read_file(folder / "c.npy") == saved_array("'<i2'", "False", "(5,)", std::string(10, '\0')));
}

TEST_CASE("an array whose bytes would be misread is refused", "[npy]") {
    const auto [file, message] = GENERATE(table<std::string, std::string>({
        {"raw bytes, with the wrong name", "not in the .npy format"},
        {saved_array("'>u2'", "False", "(1,)", "ab"), "big-endian"},
        {saved_array("'<u2'", "True", "(2, 2)", "abcdefgh"), "Fortran order"},
        {saved_array("'|O'", "False", "(1,)", "ab"), "its dtype is '|O'"},
        {saved_array("[('a', '<u2')]", "False", "(1,)", "ab"), "it holds records"},
        {saved_array("'<u2'", "False", "(3,)", "ab"), "it holds 2 bytes of data, but its header promises 6"},
        {saved_array("'<u2'", "False", "(4294967296, 4294967296)", ""), "header is damaged"},
        {saved_array("'<u2'", "False", "(-1,)", ""), "header is damaged"},
        {saved_array("'<u2'", "False", "(1,)", "").substr(0, 40), "header is damaged"},
    }));
    CHECK_THROWS_WITH(parse_npy(file), ContainsSubstring(message));
}

}  // namespace stripesim
