// Stands in for a compute kernel: it takes pages, burns cycles and gives pages, whose bytes it leaves alone.
//   runtime_args = [steps, cycles a step, inputs, outputs, [cb, pages, period] for each input, then each
//   output]
// A CB's pages are held for `period` steps: they are waited for, or reserved, before the first of those
// steps, and popped, or pushed, after the last. So a product of K blocks has inputs of period 1 and an output
// of period K.
#include "api/dataflow/dataflow_api.h"

struct Operand {
    uint32_t cb, pages, period;

    explicit Operand(uint32_t index)
        : cb(get_arg_val<uint32_t>(4 + 3 * index)),
          pages(get_arg_val<uint32_t>(5 + 3 * index)),
          period(get_arg_val<uint32_t>(6 + 3 * index)) {}

    bool changes_before(uint32_t step) const { return period == 1 || step % period == 0; }
};

void kernel_main() {
    const uint32_t steps = get_arg_val<uint32_t>(0);
    const uint32_t step_cycles = get_arg_val<uint32_t>(1);
    const uint32_t inputs = get_arg_val<uint32_t>(2);
    const uint32_t operands = inputs + get_arg_val<uint32_t>(3);

    for (uint32_t step = 0; step < steps; ++step) {
        for (uint32_t i = 0; i < operands; ++i) {
            const Operand operand(i);
            if (!operand.changes_before(step)) continue;
            i < inputs ? cb_wait_front(operand.cb, operand.pages)
                       : cb_reserve_back(operand.cb, operand.pages);
        }
        riscv_wait(step_cycles);
        for (uint32_t i = 0; i < operands; ++i) {
            const Operand operand(i);
            if (!operand.changes_before(step + 1)) continue;
            i < inputs ? cb_pop_front(operand.cb, operand.pages) : cb_push_back(operand.cb, operand.pages);
        }
    }
}
