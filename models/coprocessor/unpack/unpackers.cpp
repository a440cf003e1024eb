#include "models/coprocessor/unpack/unpackers.hpp"

#include <algorithm>
#include <string>

#include "models/coprocessor/unpack/conversion.hpp"
#include "models/coprocessor/unpack/input.hpp"
#include "models/coprocessor/unpack/output.hpp"
#include "models/coprocessor/unpack/settings.hpp"
#include "models/coprocessor/unpack/side_effects.hpp"
#include "models/support/host_simd.hpp"

namespace stripesim::coprocessor {
namespace unpack {
namespace {

/// UNPACR's operands, from tt-llk's ckernel_ops.h. Bit 0, Last, changes no value.
struct Unpacr : Instruction {
    bool flushes_cache() const { return flag(1); }
    bool searches_rows() const { return flag(2); }
    bool counts_contexts() const { return flag(3); }
    bool writes_zeros() const { return flag(4); }
    bool reshapes_src_b() const { return flag(5); }
    bool hands_over() const { return flag(6); }
    bool uses_contexts() const { return flag(7); }
    std::uint32_t counter_set() const { return field(8, 2); }
    std::uint32_t context() const { return field(10, 3); }
    bool only_steps_context() const { return flag(13); }
    bool moves() const { return !flushes_cache() && !only_steps_context(); }
};

std::uint32_t context_after(const Settings& settings, std::uint32_t context) {
    if (settings.has(field::has_plain_context_count)) unmodelled("Context_count_non_log2");
    return context + 1 < 1U << settings(field::context_count_log2) ? context + 1 : 0;
}

void select_context(Settings& settings, Unpacr unpacr, std::uint32_t counter) {
    settings.uses_contexts = true;
    settings.context =
        ((unpacr.counts_contexts() ? counter : unpacr.context()) + settings(field::context_offset)) % 8;
    settings.counter_set = unpacr.counter_set();
    if (settings.unpacker == 1 && settings.context >= 2)
        undefined("context " + std::to_string(settings.context) + " of unpacker 1");
    if (settings.counter_set >= thread_count) undefined("the address counters of a fourth thread");
}

/// Wormhole's rules are the documents'. Blackhole's default, and its doubling for wide datums, are ttsim's.
std::uint32_t speed_of(const State& state, const Settings& settings, bool to_dst) {
    const std::uint32_t bits = bits_of(settings.in_format());
    const std::uint32_t upsampling = settings(field::upsample_log2);
    if (bits == 2 || upsampling > 1) return 1;
    std::uint32_t speed = 1U << settings(field::throttle);
    if (state.is_blackhole() && !settings.has(field::overrides_throttle)) speed = bits == 8 ? 8 : 4;
    if (settings.has(field::tilizes)) speed = 4;
    if (speed == 8 && !state.is_blackhole()) undefined("throttle mode 3");
    if (upsampling == 1 || (to_dst && bits == 4)) return std::min(speed, 2U);
    return state.is_blackhole() && speed == 4 && bits > 8 ? 8 : speed;
}

void refuse_clashing_modes(const Settings& settings, const Input& input, const Output& output) {
    const bool tilizes = settings.has(field::tilizes);
    if ((tilizes || output.transposes()) && !input.starts_on_line())
        undefined("tilizing or transposing from an address that is not a multiple of 16");
    if (tilizes && settings.has(field::upsample_log2)) undefined("upsampling in tilize mode");
    if (tilizes && bits_of(settings.in_format()) < 8) undefined("tilizing datums of less than a byte");
}

UnpackWork move_datums(State& state, const Settings& settings, Unpacr unpacr) {
    Input input(state, settings, unpacr.searches_rows());
    Output output(state, settings);
    refuse_clashing_modes(settings, input, output);

    UnpackWork work;
    work.kind = UnpackWork::Kind::move;
    work.format = settings.in_format();
    work.datum_bits = bits_of(work.format);
    work.datums_read = input.remaining();
    work.speed = speed_of(state, settings, output.is_dst());
    work.tilizes = settings.has(field::tilizes);

    // The LLK writes zeros from wherever its counters were left, and in formats that Src cannot hold.
    const Conversion convert =
        unpacr.writes_zeros() ? Conversion() : Conversion(state, settings, output.is_dst());
    alignas(64) Datums datums{};
    for (std::uint32_t done = 0; done < work.datums_read; done += column_count) {
        const std::uint32_t count = std::min(column_count, work.datums_read - done);
        if (!unpacr.writes_zeros()) input.read(datums, count);
        convert(datums);
        output.write(datums, count);
    }
    input.report(work);
    output.report(work);
    return work;
}

void step_counters(Adc::Channels& channels, Unpacr unpacr) {
    channels[0].z.add(unpacr.field(15, 2));
    channels[0].y.add(unpacr.field(17, 2));
    channels[1].z.add(unpacr.field(19, 2));
    channels[1].y.add(unpacr.field(21, 2));
}

void step_src(Src& src, const Settings& settings, Unpacr unpacr) {
    const std::uint32_t base = settings(field::src_set) * 16;
    std::uint32_t& row = src.unpacker_row[settings.thread];
    if (unpacr.hands_over()) {
        hand_over(src, settings.out_format());
        row = base;
    } else if (settings.has(field::steps_src_row)) {
        row = (row + 16 + base) % Src::row_count;
    }
}

}  // namespace
}  // namespace unpack

SrcNeeds Unpackers::needs(Instruction instruction) const {
    if (instruction.opcode() == Opcode::unpacr_nop) return unpack::nop_needs(state_, instruction);
    if (!unpack::Unpacr{instruction}.moves()) return {};
    // The way to Dst leads through SrcA, so that waits for its bank too.
    return {.unpacking_free = static_cast<std::uint8_t>(1U << unpacker_of(instruction))};
}

UnpackWork Unpackers::execute(Instruction instruction) {
    const std::uint32_t unpacker = unpacker_of(instruction);
    UnpackWork work = instruction.opcode() == Opcode::unpacr_nop
                          ? unpack::execute_nop(state_, instruction, {state_, instruction.thread, unpacker})
                          : execute_unpacr(instruction);
    work.unpacker = unpacker;
    return work;
}

UnpackWork Unpackers::execute_unpacr(Instruction instruction) {
    unpack::Settings settings(state_, instruction.thread, unpacker_of(instruction));
    const unpack::Unpacr unpacr{instruction};
    std::uint32_t& counter = context_counters_[settings.thread][settings.unpacker];
    if (unpacr.only_steps_context()) counter = unpack::context_after(settings, counter);
    if (!unpacr.moves()) return {};
    if (unpacr.reshapes_src_b()) unmodelled(state_.is_blackhole() ? "SrcB's broadcast" : "SrcB's rarefying");
    if (unpacr.uses_contexts()) unpack::select_context(settings, unpacr, counter);

    const UnpackWork work = vectorised([&] { return unpack::move_datums(state_, settings, unpacr); });

    if (unpacr.uses_contexts() && unpacr.counts_contexts())
        counter = unpack::context_after(settings, settings.context);
    unpack::step_counters(state_.adcs[settings.thread].unpackers[settings.unpacker], unpacr);
    if (settings.counter_set != settings.thread)
        unpack::step_counters(state_.adcs[settings.counter_set].unpackers[settings.unpacker], unpacr);
    unpack::step_src(state_.src[settings.unpacker], settings, unpacr);
    return work;
}

void Unpackers::thread_config_written(std::uint32_t thread, std::uint32_t word) {
    if (word != unpack::field::resets_context[0].on(state_.generation).word) return;
    for (std::uint32_t unpacker = 0; unpacker < 2; ++unpacker) {
        const unpack::Settings settings(state_, thread, unpacker);
        std::uint32_t& counter = context_counters_[thread][unpacker];
        if (settings.has(unpack::field::steps_context)) counter = unpack::context_after(settings, counter);
        if (settings.has(unpack::field::resets_context)) counter = 0;
    }
}

}  // namespace stripesim::coprocessor
