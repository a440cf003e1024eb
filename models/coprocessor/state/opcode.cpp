#include "models/coprocessor/state/opcode.hpp"

#include <array>
#include <cctype>

namespace stripesim::coprocessor {
namespace {

struct OpcodeRow {
    const char* name = nullptr;
    Unit unit = Unit::unknown;
};

constexpr auto opcode_rows = [] {
    std::array<OpcodeRow, 256> rows{};
#define STRIPESIM_ROW(name, number, unit) rows[number] = {#name, Unit::unit};
    STRIPESIM_TENSIX_OPCODES(STRIPESIM_ROW)
#undef STRIPESIM_ROW
    return rows;
}();

}  // namespace

Unit unit_of(Opcode opcode) { return opcode_rows[static_cast<std::size_t>(opcode)].unit; }

std::string name_of(Opcode opcode) {
    const char* known = opcode_rows[static_cast<std::size_t>(opcode)].name;
    if (known == nullptr) return "opcode " + std::to_string(static_cast<int>(opcode));
    std::string name = known;
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
    return name;
}

}  // namespace stripesim::coprocessor
