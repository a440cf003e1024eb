#include "models/coprocessor/control/sync_unit.hpp"

#include "models/support/bits.hpp"

namespace stripesim::coprocessor {

void SyncUnit::post(std::uint32_t semaphore) {
    if (semaphores_[semaphore].value < 15) ++semaphores_[semaphore].value;
}

void SyncUnit::get(std::uint32_t semaphore) {
    if (semaphores_[semaphore].value > 0) --semaphores_[semaphore].value;
}

std::optional<std::uint32_t>& SyncUnit::holder_of(Instruction instruction) {
    const std::uint32_t mutex = instruction.field(0, 16);
    if (mutex == 1 || mutex > last_mutex_) undefined("a mutex that the chip lacks");
    return holders_[mutex];
}

void SyncUnit::execute(Instruction instruction) {
    const auto for_each_semaphore = [instruction](auto change) {
        for_each_bit(instruction.field(2, 8),
                     [&](std::size_t semaphore) { change(static_cast<std::uint32_t>(semaphore)); });
    };
    switch (instruction.opcode()) {
        case Opcode::atgetm: holder_of(instruction) = instruction.thread; return;
        case Opcode::atrelm:
            if (holder_of(instruction) == instruction.thread) holder_of(instruction).reset();
            return;
        case Opcode::seminit:
            return for_each_semaphore([&](std::uint32_t semaphore) {
                semaphores_[semaphore] = {instruction.field(16, 4), instruction.field(20, 4)};
            });
        case Opcode::sempost: return for_each_semaphore([this](std::uint32_t each) { post(each); });
        case Opcode::semget: return for_each_semaphore([this](std::uint32_t each) { get(each); });
        default: unmodelled("");
    }
}

bool SyncUnit::must_wait(Instruction instruction) const {
    const std::uint32_t mutex = instruction.field(0, 16);
    return instruction.opcode() == Opcode::atgetm && mutex <= last_mutex_ &&
           holders_[mutex].value_or(instruction.thread) != instruction.thread;
}

bool SyncUnit::satisfies(Instruction semaphore_wait) const {
    bool waits = false;
    for_each_bit(semaphore_wait.field(2, 8), [&](std::size_t index) {
        const Semaphore& semaphore = semaphores_[index];
        waits |= semaphore_wait.flag(0) && semaphore.value == 0;
        waits |= semaphore_wait.flag(1) && semaphore.value >= semaphore.most;
    });
    return !waits;
}

}  // namespace stripesim::coprocessor
