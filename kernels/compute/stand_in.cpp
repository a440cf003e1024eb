// Stands in for a compute kernel: it takes pages, burns cycles and gives pages, whose bytes it leaves alone.
//   runtime_args = [steps, cycles a step, inputs, outputs, [cb, pages, period] for each input, then each
//   output]
// A CB's pages are held for `period` steps: they are waited for, or reserved, before the first of those
// steps, and popped, or pushed, after the last. So a product of K blocks has inputs of period 1 and an output
// of period K.
// Steps are timed by the clock, so the work on the CBs counts toward a step's cycles. Only a wait does not.
#include "api/dataflow/dataflow_api.h"

/// One end of a CB. It does what the `cb_` calls do in about half their time, since it keeps its own count
/// and works out their addresses once. That time is the least that a step can take.
class Operand {
public:
    FORCE_INLINE void set_up(uint32_t index, bool input) {
        cb_ = get_arg_val<uint32_t>(4 + 3 * index);
        pages_ = get_arg_val<uint32_t>(5 + 3 * index);
        period_ = steps_left_ = get_arg_val<uint32_t>(6 + 3 * index);
        LocalCBInterface& cb = get_local_cb_interface(cb_);
        theirs_ = input ? &stripesim::pages_received(cb_) : &stripesim::pages_acked(cb_);
        room_ = cb.fifo_num_pages;
        bytes_ = pages_ * cb.fifo_page_size;
        pointer_ = input ? &cb.fifo_rd_ptr : &cb.fifo_wr_ptr;
        first_ = *pointer_;
        limit_ = cb.fifo_limit;
    }

    /// Starts the step anew if it has to wait. Pages that are held already are simply found again.
    template <bool input>
    FORCE_INLINE void take(uint32_t& step_start) const {
        const uint32_t theirs = *theirs_;
        const auto pages = static_cast<int32_t>(pages_);
        if (__builtin_expect(stripesim::pages_between(input ? given_ : given_ - room_, theirs) >= pages, 1))
            return;
        input ? cb_wait_front(cb_, pages) : cb_reserve_back(cb_, pages);
        step_start = get_timestamp_32b();
    }

    template <bool input>
    FORCE_INLINE void give() {
        if (__builtin_expect(steps_left_ != 1, 0)) return void(--steps_left_);
        constexpr int apart = (stripesim::abi::cb_pages_received(0) - stripesim::abi::cb_pages_acked(0)) / 4;
        volatile uint32_t& ours = theirs_[input ? -apart : apart];
        uint32_t* const pointer = pointer_;
        const uint32_t given = given_ + pages_, next = *pointer + bytes_;
        ours = given;
        given_ = given;
        steps_left_ = period_;
        *pointer = next == limit_ ? first_ : next;
    }

private:
    uint32_t cb_, pages_, period_, steps_left_;
    /// The pages popped or pushed here, and the register that counts those of the other end.
    uint32_t given_;
    volatile uint32_t* theirs_;
    uint32_t room_, bytes_, first_, limit_;
    uint32_t* pointer_;
};

Operand operands[NUM_CIRCULAR_BUFFERS];

void kernel_main() {
    uint32_t step_start = get_timestamp_32b();
    const uint32_t steps = get_arg_val<uint32_t>(0);
    const uint32_t step_cycles = get_arg_val<uint32_t>(1);
    const uint32_t inputs = get_arg_val<uint32_t>(2);
    const uint32_t outputs = get_arg_val<uint32_t>(3);
    if (uint64_t{inputs} + outputs > NUM_CIRCULAR_BUFFERS) {
        return stripesim::assert_failed("the stand-in has no more inputs and outputs than the chip has CBs");
    }
    for (uint32_t i = 0; i < inputs + outputs; ++i) operands[i].set_up(i, i < inputs);
    Operand* const first_output = operands + inputs;
    Operand* const end = first_output + outputs;

    for (uint32_t step = 0; step < steps; ++step) {
        for (const Operand* in = operands; in != first_output; ++in) in->take<true>(step_start);
        for (const Operand* out = first_output; out != end; ++out) out->take<false>(step_start);
        riscv_wait(step_cycles - std::min(get_timestamp_32b() - step_start, step_cycles));
        step_start += step_cycles;
        for (Operand* in = operands; in != first_output; ++in) in->give<true>();
        for (Operand* out = first_output; out != end; ++out) out->give<false>();
    }
}
