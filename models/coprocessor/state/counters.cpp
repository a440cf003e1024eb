#include "models/coprocessor/state/counters.hpp"

namespace stripesim::coprocessor {
namespace {

constexpr ThreadField modifier_base{{2, 0, 1}, {}};
/// Wormhole has these in every other word.
constexpr ThreadField wormhole_src_modifiers{{7, 0, 16}, {}};
constexpr ThreadField blackhole_src_modifiers{{}, {12, 0, 16}};
constexpr ThreadField dst_modifiers{{23, 0, 16}, {28, 0, 16}};
/// Blackhole's instructions name all eight modifiers themselves.
constexpr ThreadField bias_modifiers{{48, 0, 5}, {}};

}  // namespace

void Rwc::modify(const ConfigView& config, std::uint32_t modifier, bool with_fidelity) {
    if (upper_modifiers || config(modifier_base) != 0) modifier |= 4;
    const Instruction src{config(wormhole_src_modifiers, 2 * modifier) |
                          config(blackhole_src_modifiers, modifier)};
    src_a.modify(src.field(0, 6), src.flag(6), src.flag(7));
    src_b.modify(src.field(8, 6), src.flag(14), src.flag(15));

    const Instruction rows{config(dst_modifiers, modifier)};
    if (rows.flag(12) && !rows.flag(11)) {
        dst.set(dst.value + rows.field(0, 10));
    } else {
        dst.modify(rows.field(0, 10), rows.flag(10), rows.flag(11));
    }
    if (with_fidelity) fidelity_phase = rows.flag(15) ? 0 : (fidelity_phase + rows.field(13, 2)) % 4;

    const Instruction bias{config(bias_modifiers, modifier)};
    upper_modifiers = bias.field(0, 2) != 0 ? !upper_modifiers : upper_modifiers && !bias.flag(4);
}

}  // namespace stripesim::coprocessor
