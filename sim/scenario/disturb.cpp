#include "sim/scenario/disturb.hpp"

#include <random>

namespace stripesim {

double drawn_refresh_phase(unsigned seed) { return static_cast<double>(std::mt19937(seed)()) / 0x1p32; }

void disturb(Program& program, unsigned seed) {
    constexpr Cycle most_start_disturbance = 31;
    std::mt19937 draw(seed);
    program.chip.dram.refresh_phase = drawn_refresh_phase(seed);
    draw.discard(1);
    for (Kernel& kernel : program.kernels) {
        for (KernelCore& core : kernel.cores)
            core.start_delay += static_cast<Cycle>(draw()) % (most_start_disturbance + 1);
    }
}

}  // namespace stripesim
