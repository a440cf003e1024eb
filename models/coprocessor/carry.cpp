// What a coprocessor keeps from one launch to the next.

#include <algorithm>

#include "models/coprocessor/coprocessor.hpp"
#include "models/coprocessor/pack/blackhole_packer.hpp"
#include "models/coprocessor/pack/wormhole_packers.hpp"
#include "models/support/archive.hpp"
#include "models/support/rebuild.hpp"

namespace stripesim::coprocessor {

void Dst::carry(Archive& archive) {
    for (std::uint32_t row = 0; row < row_count; ++row) {
        bool undefined = is_undefined[row];
        archive(undefined);
        is_undefined[row] = undefined;
    }
    archive(remaps_rows, swizzles_wide_rows, narrow_rows_are_high_halves);
    // The low half of a wide row has no mark of its own.
    for (std::uint32_t row = 0; row < row_count; ++row) {
        if (is_undefined[row] && is_undefined[row & ~8U]) rows_[row] = {};
    }
    archive(rows_);
}

/// What is left in a bank of Src that was given back, or in a cleared row of Dst, is nobody's: it becomes
/// zeros, which keeps a saved tile small.
void State::carry(Archive& archive) {
    archive(config, adcs, gprs, unmoved_columns);
    for (Rwc& rwc : rwcs) archive(rwc.src_a, rwc.src_b, rwc.dst, rwc.fidelity_phase, rwc.upper_modifiers);
    for (Src& side : src) {
        archive(side.unpacker_bank, side.matrix_bank, side.unpacker_row);
        for (Src::Bank& bank : side.banks) {
            if (!bank.is_valid) bank.rows = {};
            archive(bank.is_valid, bank.format, bank.rows);
        }
    }
    dst.carry(archive);
}

void SyncUnit::carry(Archive& archive) {
    archive(semaphores_);
    for (auto& holder : holders_) archive(holder);
}

void Unpackers::carry(Archive& archive) { archive(context_counters_); }
void MatrixUnit::carry(Archive& archive) { archive(last_src_a_row_); }

void pack::Stream::carry(Archive& archive) { archive(address_, waiting_, waiting_count_); }

void pack::Output::carry(Archive& archive) {
    archive(is_open_, datum_count_, format_, block_, block_count_);
    data_.carry(archive);
    exponents_.carry(archive);
}

void pack::BlackholePacker::carry(Archive& archive) {
    output_.carry(archive);
    archive(has_packed_, next_context_, tile_context_, tile_offset_, tile_row_, plane_, earlier_datums_);
}

void pack::WormholePackers::carry(Archive& archive) {
    for (Output& output : outputs_) output.carry(archive);
    archive(positions_);
}

void Backend::carry(Archive& archive) {
    state.carry(archive);
    sync.carry(archive);
    unpackers_.carry(archive);
    matrix_.carry(archive);
    vector_.carry(archive);
    packers_.carry(archive);
    note_hand_overs(0);
}

void FrontEnd::carry(Archive& archive) { archive(mop_config, high_mask_, recorded_); }

void WaitGate::carry(Archive& archive) {
    archive(blocked_, blocks_semaphore_waits_, semaphore_wait_, bank_wait_);
}

void Mover::carry(Archive& archive) { archive(parameters_, clock_gating_); }

void DebugRegisters::carry(Archive& archive) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> words(words_.begin(), words_.end());
    archive.length(words);
    for (auto& [offset, value] : words) archive(offset, value);
    words_ = {words.begin(), words.end()};
}

void Mailboxes::carry(Archive& archive) {
    for (std::vector<Letter>& letters : sent_) {
        archive.length(letters);
        for (Letter& letter : letters) archive(letter.to, letter.word);
    }
}

bool Coprocessor::is_at_rest() const {
    const auto is_empty = [](const Thread& thread) { return thread.front_end.is_empty(); };
    return !is_busy() && !backend_.has_macros() && std::ranges::all_of(threads_, is_empty);
}

void Coprocessor::renew(const CoprocessorSpec& spec, L1Use& use) {
    const std::span<std::uint8_t> l1 = backend_.state.l1;
    wake_.cancel();
    const bool is_timed = backend_.is_timed;
    rebuild(backend_, spec, l1, tile_);
    backend_.is_timed = is_timed;
    backend_.state.l1_use = &use;
    for (std::uint32_t thread = 0; thread < thread_count; ++thread)
        threads_[thread] = {FrontEnd(spec, thread)};
    rebuild(mover_, l1, tile_, spec.mover_bytes_per_cycle);
    mover_.l1_use = &use;
    rebuild(debug_, backend_.state, backend_.configuration);
    mailboxes_ = Mailboxes(spec.mailbox_words);
    stalls_ = {};
    mutex_released_ = mover_announced_ = 0;
}

void Coprocessor::carry(Archive& archive) {
    backend_.carry(archive);
    for (Thread& thread : threads_) {
        thread.front_end.carry(archive);
        thread.gate.carry(archive);
    }
    mover_.carry(archive);
    debug_.carry(archive);
    mailboxes_.carry(archive);
}

}  // namespace stripesim::coprocessor
