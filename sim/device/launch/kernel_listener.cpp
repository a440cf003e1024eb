#include "sim/device/launch/kernel_listener.hpp"

#include <algorithm>

#include "models/tensix/risc.hpp"
#include "sim/device/launch/waits.hpp"

namespace stripesim {
namespace {

constexpr std::uint8_t return_address_register = 1;
constexpr std::uint8_t result_register = 10;

bool is_return(const Instruction& instruction) {
    return instruction.op == Op::jalr && instruction.rd == sink_register &&
           instruction.rs1 == return_address_register;
}

/// The instructions up to a return that restore registers and set the result. Each takes a cycle.
std::uint32_t epilogue_length(const Code& code, std::uint32_t return_pc) {
    const auto is_epilogue = [](const Instruction& instruction) {
        return instruction.op == Op::add_sp ||
               (instruction.op == Op::lw && instruction.rs1 == stack_pointer) ||
               (instruction.op == Op::add && instruction.rd == result_register);
    };
    std::uint32_t first = code.index_of(return_pc);
    while (first > 0 && is_epilogue(code.instructions()[first - 1])) --first;
    return code.index_of(return_pc) - first + 1;
}

}  // namespace

KernelListener::KernelListener(LaunchedRisc& risc, const Mailboxes& mailboxes, Cycle origin,
                               std::size_t most_spans)
    : risc_(risc), mailboxes_(mailboxes), origin_(origin), ledger_(most_spans) {
    watch.code = {mailboxes.end, ~0U - mailboxes.end};
}

/// On Wormhole, BRISC starts NCRISC's kernel by resetting it into its instruction RAM.
void KernelListener::left_reset(std::uint32_t pc) {
    if (pc < local_ram_address || entry_) return;
    entry_ = pc;
    hears_loads = true;
}

/// Firmware makes no other call through a pointer.
void KernelListener::jumped(const FarJump& jump) {
    last_jump_ = jump;
    const Code* code = risc_.code_at(jump.from);
    if (code == nullptr) return;
    const Instruction& instruction = code->instructions()[code->index_of(jump.from)];
    if (!entry_ && instruction.op == Op::jalr && instruction.rd == return_address_register) {
        entry_ = jump.to;
        hears_loads = true;
    } else if (in_kernel() && is_return(instruction) && is_kernels(jump.from) && !is_kernels(jump.to)) {
        const std::uint32_t epilogue = epilogue_length(*code, jump.from);
        end_ = jump.cycle - origin_ - epilogue;
        instructions_at_end_ = risc_.model->hart()->instructions() - epilogue;
        kernel_returned(jump.from, jump.cycle);
    }
}

void KernelListener::loaded(const Access& access, std::uint32_t value) {
    if ((access.address & ~3U) != mailboxes_.go_message || access.put_in(0, value) >> 24U != go_signal::go)
        return;
    hears_loads = false;
    start_ = access.cycle - origin_;
    instructions_at_start_ = risc_.model->hart()->instructions();
    ledger_.begin({});
}

void KernelListener::waited(const Access& poll, Cycle end) {
    if (risc_.timed && in_kernel() && poll.cycle - origin_ > start_)
        ledger_.add_wait(poll.pc, activity_waiting_on(poll.address), poll.cycle - origin_, end - origin_);
}

RiscResult KernelListener::result(Cycle stop, bool itemised) const {
    const Hart& hart = *risc_.model->hart();
    RiscResult result;
    result.core = risc_.core;
    result.tile = risc_.tile;
    result.processor = risc_.processor;
    result.kernel = risc_.kernel;
    result.source = risc_.source;
    result.itemised = itemised;
    result.returned = end_ != never;
    result.end = result.returned ? end_ : stop;
    result.start = std::min(start_, result.end);
    if (result.start == result.end || !risc_.timed) return result;
    result.instructions =
        (result.returned ? instructions_at_end_ : hart.instructions()) - instructions_at_start_;

    TimeLedger ledger = ledger_;
    if (const auto polled = risc_.model->polled(); in_kernel() && !polled.empty()) {
        const Access& poll = polled.front().access;
        ledger.add_wait(poll.pc, activity_waiting_on(poll.address), std::max(poll.cycle - origin_, start_),
                        stop);
    }
    // Start-up code has no line, so whatever the lines do not account for goes to no line.
    Profile profile = itemised ? hart.profile() : Profile{};
    std::erase_if(profile, [&](const auto& at) { return risc_.place(at.first).where.file.empty(); });
    Cycle accounted = result.start;
    for (const auto& [pc, cycles] : profile) accounted += cycles;
    ledger.close({&risc_, 0, accounted}, profile, result);
    return result;
}

}  // namespace stripesim
