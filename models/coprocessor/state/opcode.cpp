#include "models/coprocessor/state/opcode.hpp"

#include <array>
#include <cctype>

namespace stripesim::coprocessor {
namespace {

constexpr auto opcode_names = [] {
    std::array<const char*, 256> names{};
#define STRIPESIM_NAME(name, number, unit) names[number] = #name;
    STRIPESIM_TENSIX_OPCODES(STRIPESIM_NAME)
#undef STRIPESIM_NAME
    return names;
}();

}  // namespace

std::string name_of(Opcode opcode) {
    const char* known = opcode_names[static_cast<std::size_t>(opcode)];
    if (known == nullptr) return "opcode " + std::to_string(static_cast<int>(opcode));
    std::string name = known;
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
    return name;
}

}  // namespace stripesim::coprocessor
