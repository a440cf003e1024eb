#include "models/coprocessor/control/misc_unit.hpp"

namespace stripesim::coprocessor {
namespace {

constexpr std::array<ThreadField, 2> src_set_bases{{{{3, 0, 2}, {5, 0, 2}}, {{4, 0, 2}, {6, 0, 2}}}};

Adc::Channels& channels_of(Adc& adc, std::uint32_t unit) {
    return unit < 2 ? adc.unpackers[unit] : adc.packers;
}

template <class Change>
void change_counter(AdcChannel& channel, std::uint32_t axis, Change change) {
    switch (axis) {
        case 0: return change(channel.x);
        case 1: return change(channel.y);
        case 2: return change(channel.z);
        default: return change(channel.w);
    }
}

/// `thread_override` is one more than the thread whose counters are meant, or 0 for the instruction's own.
template <class Change>
void for_each_chosen_unit(State& state, Instruction instruction, std::uint32_t thread_override,
                          Change change) {
    Adc& adc = state.adcs[thread_override == 0 ? instruction.thread : thread_override - 1];
    for (std::uint32_t unit = 0; unit < 3; ++unit) {
        if ((instruction.field(21, 3) >> unit & 1) != 0) change(channels_of(adc, unit));
    }
}

/// Six instructions have three bits each for two axes of both channels.
template <class Change>
void change_two_axes(State& state, Instruction instruction, std::uint32_t first_axis, std::uint32_t chosen,
                     Change change) {
    for_each_chosen_unit(state, instruction, instruction.field(18, 2), [&](Adc::Channels& channels) {
        for (std::uint32_t place = 0; place < 4; ++place) {
            if ((chosen >> place & 1) == 0) continue;
            const std::uint32_t operand = instruction.field(6, 12) >> 3 * place & 7;
            change_counter(channels[place / 2], first_axis + place % 2,
                           [&](auto& counter) { change(counter, operand); });
        }
    });
}

void hand_banks_to_matrix_unit(State& state, Instruction instruction) {
    for (std::uint32_t side = 0; side < 2; ++side) {
        if ((instruction.word >> side & 1) == 0) continue;
        Src& src = state.src[side];
        src.unpacking().is_valid = true;
        src.unpacker_bank ^= 1;
        src.unpacker_row[instruction.thread] = 16 * state.config_of(instruction.thread)(src_set_bases[side]);
    }
}

}  // namespace

void execute_misc(State& state, Instruction instruction) {
    const auto set = [](auto& counter, std::uint32_t to) { counter.set(to); };
    const auto add = [](auto& counter, std::uint32_t step) { counter.add(step); };
    const auto add_to_margin = [](auto& counter, std::uint32_t step) { counter.add_to_margin(step); };
    const std::uint32_t chosen = instruction.field(0, 4);
    switch (instruction.opcode()) {
        case Opcode::setadc:
            return for_each_chosen_unit(
                state, instruction, instruction.field(16, 2), [&](Adc::Channels& both) {
                    change_counter(both[instruction.field(20, 1)], instruction.field(18, 2),
                                   [&](auto& counter) { counter.set(instruction.field(0, 18)); });
                });
        case Opcode::setadcxx:
            return for_each_chosen_unit(state, instruction, 0, [&](Adc::Channels& both) {
                both[0].x.set(instruction.field(0, 10));
                both[1].x.set(instruction.field(10, 11));
            });
        case Opcode::setadcxy: return change_two_axes(state, instruction, 0, chosen, set);
        case Opcode::setadczw: return change_two_axes(state, instruction, 2, chosen, set);
        case Opcode::incadcxy: return change_two_axes(state, instruction, 0, 0xF, add);
        case Opcode::incadczw: return change_two_axes(state, instruction, 2, 0xF, add);
        case Opcode::addrcrxy: return change_two_axes(state, instruction, 0, chosen, add_to_margin);
        case Opcode::addrcrzw: return change_two_axes(state, instruction, 2, chosen, add_to_margin);
        default: return hand_banks_to_matrix_unit(state, instruction);
    }
}

void move_gpr_to_counter(State& state, Instruction instruction) {
    const std::uint32_t thread = instruction.flag(20) ? instruction.field(16, 2) : instruction.thread;
    const std::uint32_t unit = instruction.field(9, 2);
    if (thread == 3 || unit == 3) return;
    const std::uint32_t bytes = 8U >> instruction.field(22, 2);
    const std::uint32_t first_byte = instruction.field(18, 2);
    std::uint32_t value = 0;
    if (bytes <= 4 && first_byte % bytes == 0)
        value = state.gprs[instruction.thread][instruction.field(0, 6)] >> 8 * first_byte &
                ~0U >> (32 - 8 * bytes);
    change_counter(channels_of(state.adcs[thread], unit)[instruction.field(11, 1)], instruction.field(6, 2),
                   [&](auto& counter) {
                       (instruction.flag(8) ? counter.margin : counter.value) = value & counter.mask;
                   });
}

}  // namespace stripesim::coprocessor
