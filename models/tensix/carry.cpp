// What a Tensix keeps from one launch to the next, besides L1 and its NIUs.

#include <algorithm>

#include "models/support/archive.hpp"
#include "models/tensix/coprocessor_bay.hpp"
#include "models/tensix/tensix.hpp"

namespace stripesim {

void ResetPcs::carry(Archive& archive) { archive(words_); }
void SoftReset::carry(Archive& archive) { archive(value_); }

void CoprocessorBay::carry(Archive& archive) {
    if (archive.loads()) {
        noc_sample_ = {};
        unit_.renew(tile_.site().spec.coprocessor, tile_.l1_use());
    }
    archive.match(instruction_ram_.size());
    archive.bytes(instruction_ram_);
    unit_.carry(archive);
}

/// A core that polled or was stalled goes on from the access that it was about to make.
void Risc::carry(Archive& archive) {
    archive.match(local_ram_.size());
    archive.bytes(local_ram_);
    bool runs = state_ == State::running || state_ == State::asleep || state_ == State::stalled;
    Hart::Place place = runs ? run_->hart.place() : Hart::Place{};
    archive(runs, place);
    if (!archive.loads()) return;
    hold();
    run_.reset();
    if (!runs) return;
    release(place.pc, site_.clock.now());
    run_->hart.take_values(place);
}

bool Tensix::is_at_rest() const { return !bay_ || bay_->unit().is_at_rest(); }

void Tensix::carry(Archive& archive) {
    for (int processor = 0; processor < processor_count; ++processor) risc(static_cast<Processor>(processor));
    if (archive.loads()) {
        std::ranges::sort(riscs_, {}, &Risc::processor);
        code_ranges_.clear();
        fetched_ = {};
    }
    archive.match(l1().size());
    reset_pcs_.carry(archive);
    soft_reset_.carry(archive);
    memory_.overlay().carry(archive);
    bay().carry(archive);
    for (int processor = 0; processor < processor_count; ++processor)
        risc(static_cast<Processor>(processor)).carry(archive);
}

}  // namespace stripesim
