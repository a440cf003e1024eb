#include "sim/scenario/disturb.hpp"

#include <random>

namespace stripesim {

void disturb(Program& program, unsigned seed) {
    constexpr Cycle most_start_disturbance = 31;
    std::mt19937 draw(seed);
    program.chip.dram.refresh_phase = static_cast<double>(draw()) / 0x1p32;
    for (Kernel& kernel : program.kernels) {
        for (KernelCore& core : kernel.cores)
            core.start_delay += static_cast<Cycle>(draw()) % (most_start_disturbance + 1);
    }
}

}  // namespace stripesim
