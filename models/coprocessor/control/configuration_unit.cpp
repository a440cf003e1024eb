#include "models/coprocessor/control/configuration_unit.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace stripesim::coprocessor {
namespace {

constexpr std::uint32_t state_reset_word = 4;
/// The tile keeps these itself, and only a RISC's stores reach it.
constexpr std::uint32_t wormhole_first_reset_pc = 158;
constexpr std::uint32_t wormhole_last_reset_pc = 163;
constexpr std::uint32_t blackhole_first_scratch = 209;
constexpr std::uint32_t blackhole_dst_access = 220;
/// Each of a thread's own words lies in 16 bytes of its own.
constexpr std::uint32_t thread_word_stride = 4;

}  // namespace

ConfigurationUnit::ConfigurationUnit(State& state, TilePort& tile, std::function<void(std::uint32_t)> seed)
    : state_(state),
      tile_(tile),
      seed_(std::move(seed)),
      map_(state.is_blackhole() ? Map{224, 68, 64, 180, 186, 185} : Map{188, 57, 52, 152, 164, 157}) {}

std::uint32_t ConfigurationUnit::checked(std::uint32_t word) const {
    if (word >= map_.bank_words) undefined("a word beyond the configuration");
    if (!state_.is_blackhole() && word >= wormhole_first_reset_pc && word <= wormhole_last_reset_pc)
        unmodelled("a RISC's reset address");
    return word;
}

void ConfigurationUnit::set(std::uint32_t bank, std::uint32_t word, std::uint32_t value) {
    state_.config.banks[bank][word] = value;
    if (word < map_.first_global) return;
    state_.config.banks[1 - bank][word] = value;
    if (word == map_.prng_seed) seed_(value);
    if (word == map_.invalidate_caches) tile_.invalidate_instruction_caches(value);
    if (word == blackhole_dst_access) {
        state_.dst.swizzles_wide_rows = (value & 1) != 0;
        state_.dst.remaps_rows = (value & 2) != 0;
    }
}

void ConfigurationUnit::write(std::uint32_t bank, std::uint32_t word, std::uint32_t value) {
    if (word != state_reset_word) return set(bank, word, value);
    std::fill_n(state_.config.banks[bank].begin(), map_.first_global, 0);
}

void ConfigurationUnit::write_thcon(std::uint32_t thread, std::uint32_t index, std::uint32_t value) {
    if (map_.first_thcon + index >= map_.first_global) undefined("a word beyond THCON's");
    set(state_.config.bank_of(thread), map_.first_thcon + index, value);
}

void ConfigurationUnit::write_from_gprs(Instruction instruction) {
    const std::uint32_t count = instruction.flag(15) ? 4 : 1;
    const std::uint32_t word = instruction.field(0, 11) & ~(count - 1);
    const std::uint32_t gpr = instruction.field(16, 6) & ~(count - 1);
    for (std::uint32_t each = 0; each < count; ++each) {
        write(state_.config.bank_of(instruction.thread), checked(word + each),
              state_.gprs[instruction.thread][gpr + each]);
    }
}

void ConfigurationUnit::write_byte(Instruction instruction) {
    const int shift = 8 * (static_cast<int>(instruction.opcode()) - static_cast<int>(Opcode::rmwcib0));
    const std::uint32_t bank = state_.config.bank_of(instruction.thread);
    const std::uint32_t word = checked(instruction.field(0, 8));
    const std::uint32_t mask = instruction.field(16, 8) << shift;
    set(bank, word, (state_.config.banks[bank][word] & ~mask) | (instruction.field(8, 8) << shift & mask));
}

void ConfigurationUnit::shift_mask(Instruction instruction) {
    if (!state_.is_blackhole()) undefined("on Wormhole");
    const std::uint32_t bank = state_.config.bank_of(instruction.thread);
    const Config::Bank& words = state_.config.banks[bank];
    const std::uint32_t word = checked(instruction.field(0, 8));
    const std::uint32_t scratch = instruction.field(8, 2) == 3 ? instruction.thread : instruction.field(8, 2);
    const auto rotation = static_cast<int>(instruction.field(10, 5));
    const std::uint32_t mask = std::rotr(~0U >> (31 - instruction.field(15, 5)), rotation);
    const std::uint32_t operand = std::rotr(words[blackhole_first_scratch + scratch], rotation) & mask;
    const std::uint32_t old = instruction.flag(23) ? words[word] : words[word] & ~mask;
    const bool inverts = instruction.flag(22);
    const std::uint32_t bits = inverts ? ~operand : operand;
    const std::array results{old | bits, old & bits, old ^ bits, inverts ? old - operand : old + operand};
    write(bank, word, results[instruction.field(20, 2)]);
}

void ConfigurationUnit::execute(Instruction instruction) {
    const std::uint32_t thread = instruction.thread;
    switch (instruction.opcode()) {
        case Opcode::setc16:
            if (instruction.field(16, 8) >= map_.thread_words) undefined("a word beyond the thread's own");
            state_.config.threads[thread][instruction.field(16, 8)] =
                static_cast<std::uint16_t>(instruction.word);
            return;
        case Opcode::rdcfg:
            state_.gprs[thread][instruction.field(16, 6)] =
                state_.config.banks[state_.config.bank_of(thread)][checked(instruction.field(0, 11))];
            return;
        case Opcode::wrcfg: return write_from_gprs(instruction);
        case Opcode::rmwcib0:
        case Opcode::rmwcib1:
        case Opcode::rmwcib2:
        case Opcode::rmwcib3: return write_byte(instruction);
        case Opcode::cfgshiftmask: return shift_mask(instruction);
        default: unmodelled("");
    }
}

std::optional<std::uint32_t> ConfigurationUnit::load(std::uint32_t word) const {
    if (word < 2 * map_.bank_words)
        return state_.config.banks[word / map_.bank_words][word % map_.bank_words];
    word -= 2 * map_.bank_words;
    const std::uint32_t own = word / thread_word_stride;
    if (word % thread_word_stride != 0 || own >= thread_count * map_.thread_words) return std::nullopt;
    return state_.config.threads[own / map_.thread_words][own % map_.thread_words];
}

void ConfigurationUnit::store(std::uint32_t word, std::uint32_t value) {
    write(word / map_.bank_words, word % map_.bank_words, value);
}

}  // namespace stripesim::coprocessor
