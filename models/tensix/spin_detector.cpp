#include "models/tensix/spin_detector.hpp"

#include <algorithm>

namespace stripesim {
namespace {

constexpr std::uint64_t longest_turn = 256;
/// A polling loop's registers and branch predictions settle within this many turns.
constexpr int most_turns = 5;

}  // namespace

SpinDetector::Verdict SpinDetector::arrive(const Access& access, const Hart& hart) {
    if (!active()) return Verdict::none;
    if (hart.side_effects() != side_effects_ || hart.instructions() - instructions_ > longest_turn) {
        reset();
        return Verdict::none;
    }
    const auto is_same_load = [&](const Load& load) {
        return load.access.pc == access.pc && load.access.address == access.address;
    };
    if (is_same_load(loads_[0])) {
        turn_ended_ = true;
        if (same_state(hart)) return Verdict::repeating;
        if (access.timed) return Verdict::waiting;
        if (++turns_ > most_turns) reset();
    } else if (std::ranges::any_of(loads(), is_same_load) || (access.timed && !loads_[0].access.timed)) {
        // The first load came before the loop.
        turn_ended_ = true;
    } else if (count_ == loads_.size()) {
        reset();
    }
    return Verdict::none;
}

void SpinDetector::record(const Access& access, std::uint32_t value, const Hart& hart) {
    if (!active()) turns_ = 0;
    if (!active() || turn_ended_) {
        count_ = 0;
        turn_ended_ = false;
        registers_ = hart.registers();
        instructions_ = hart.instructions();
        side_effects_ = hart.side_effects();
        predictor_updates_ = hart.predictor_updates();
    }
    loads_[count_++] = {access, value};
}

bool SpinDetector::same_state(const Hart& hart) const {
    Hart::Registers registers = hart.registers();
    // What the load is about to overwrite does not matter.
    for (const std::uint8_t dead : {hart.instruction().rd, sink_register}) registers[dead] = registers_[dead];
    return registers == registers_ && hart.predictor_updates() == predictor_updates_;
}

}  // namespace stripesim
