#include "models/coprocessor/front_end/macro_op.hpp"

namespace stripesim::coprocessor {
namespace {

bool is_plain_nop(std::uint32_t word) { return Instruction{word}.opcode() == Opcode::nop; }

/// Each bit of the mask chooses between a turn's instructions and those that skip it.
void expand_masked_loop(std::uint32_t turns, std::uint32_t mask, const MopConfig& config,
                        std::vector<std::uint32_t>& words) {
    const bool has_b = (config[1] & 1) != 0;
    const int a_count = (config[1] & 2) != 0 ? 4 : 1;
    for (; turns > 0; --turns, mask >>= 1) {
        const bool skips = (mask & 1) != 0;
        const auto* first = &config[skips ? 7 : 3];
        words.insert(words.end(), first, first + (skips ? 1 : a_count));
        if (has_b) words.push_back(config[skips ? 8 : 2]);
    }
}

void expand_nested_loops(const MopConfig& config, std::vector<std::uint32_t>& words) {
    const auto [outer_field, inner_field, start, end, second_end, body, second_body, very_last, last] =
        config;
    const std::uint32_t inner = inner_field % 128;
    std::uint32_t outer = outer_field % 128;
    // An erratum: a single turn of nothing but its end runs 129 times.
    if (outer == 1 && inner == 0 && is_plain_nop(start) && !is_plain_nop(end)) outer = 129;
    for (; outer > 0; --outer) {
        if (!is_plain_nop(start)) words.push_back(start);
        for (std::uint32_t turn = 0; turn < inner; ++turn) {
            words.push_back(body);
            if (!is_plain_nop(second_body)) words.push_back(second_body);
        }
        if (inner > 0) words.back() = outer == 1 ? very_last : last;
        if (is_plain_nop(end)) continue;
        words.push_back(end);
        if (!is_plain_nop(second_end)) words.push_back(second_end);
    }
}

}  // namespace

void expand_macro_op(Instruction mop, const MopConfig& config, std::uint32_t high_mask,
                     std::vector<std::uint32_t>& words) {
    words.clear();
    if (mop.flag(23)) return expand_nested_loops(config, words);
    expand_masked_loop(mop.field(16, 7) + 1, high_mask << 16 | mop.field(0, 16), config, words);
}

}  // namespace stripesim::coprocessor
