#include "sim/study/tune/layout.hpp"

namespace stripesim {

Layout layout_of(const Program& program) {
    Layout layout;
    for (const Kernel& kernel : program.kernels) {
        for (const KernelCore& risc : kernel.cores)
            layout.push_back({risc.core, kernel.noc, risc.bank, risc.ports});
    }
    return layout;
}

}  // namespace stripesim
