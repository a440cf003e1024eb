#include "models/coprocessor/vector/registers.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

/// A shift register, fed with the inverted parity of its bits 31, 21, 1 and 0.
constexpr std::uint32_t next_random(std::uint32_t x) {
    return (~(x ^ x << 10 ^ x << 30 ^ x << 31) & sign_bit) | x >> 1;
}

}  // namespace

Registers::Registers(bool blackhole) : is_blackhole(blackhole) {
    lregs[8].fill(0x3F56594B);  // 0.8373
    lregs[10].fill(bits_of(1));
    for (std::uint32_t n = 0; n < default_constants.size(); ++n) lregs[11 + n].fill(default_constants[n]);
    lregs[15] = generate([](std::uint32_t lane) { return 2 * lane; });
}

void Registers::write(std::uint32_t lreg, const Lanes& value, LaneMask lanes) {
    if (!is_writable(lreg) || lanes == 0) return;
    if (held_writes != nullptr) return held_writes->push_back({lreg, lanes, value});
    lregs[lreg] = lanes == all_lanes ? value : select(lanes, value, lregs[lreg]);
}

// The documents do not say how a seed reaches the lanes. In ttsim, lane 31 is 34 steps on from it, and each
// lower lane two more.
void Registers::seed(std::uint32_t value) {
    for (std::uint32_t step = 1; step <= 96; ++step) {
        value = next_random(value);
        if (step > 32) random[(96 - step) / 2] = value;
    }
}

Lanes Registers::draw() {
    const Lanes drawn = random;
    random = select(enabled(), each([](std::uint32_t x) { return next_random(x); }, drawn), drawn);
    return drawn;
}

}  // namespace stripesim::coprocessor::sfpu
