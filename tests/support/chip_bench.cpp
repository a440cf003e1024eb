#include "tests/support/chip_bench.hpp"

#include "models/chip/niu_driver.hpp"
#include "models/niu/registers.hpp"
#include "sim/machine/session.hpp"

namespace stripesim::test {

ChipBench::ChipBench(const ChipSpec& spec, Stepping stepping)
    : session_(std::make_unique<Session>(spec, stepping)),
      driver_(std::make_unique<NiuDriver>(session_->host())) {
    session_->chip().add_observer(*this);
}

ChipBench::~ChipBench() = default;

Host& ChipBench::host() { return session_->host(); }

void ChipBench::run(std::vector<Command> commands) {
    std::ranges::stable_sort(commands, {}, &Command::cycle);
    for (const Command& command : commands) {
        session_->chip().advance(command.cycle);
        driver_->issue(0, command.transfer, [this](const std::optional<TransferFault>& refusal) {
            if (refusal) refusals_.push_back(refusal->cause);
        });
    }
    // A deadlocked network would tick for ever.
    constexpr Cycle most_cycles = 5'000'000;
    session_->chip().advance(never, [this] { return session_->now() < most_cycles; });
}

std::uint32_t ChipBench::counter(NocCoord tile, std::uint32_t index) {
    return host().read_word(tile, niu::base_address + niu::first_counter + 4 * index);
}

Cycle ChipBench::last_completion() const { return std::ranges::max(lives_, {}, &Life::completed).completed; }

Loads ChipBench::loads() const { return session_->chip().loads(); }

void ChipBench::issued(const Transfer& transfer) {
    lives_.push_back({transfer.local, transfer.issued, never, {}, never});
}

void ChipBench::sent(const Transfer& transfer, Cycle now) { lives_[transfer.id].sent = now; }

void ChipBench::landed(const Transfer& transfer, NocCoord tile, Cycle now) {
    lives_[transfer.id].landings.emplace_back(tile, now);
}

void ChipBench::completed(const Transfer& transfer, Cycle now) { lives_[transfer.id].completed = now; }

Transfer transfer(TransferKind kind, NocCoord local, NocCoord remote, std::uint32_t bytes) {
    Transfer result;
    result.kind = kind;
    result.local = local;
    result.remote = remote;
    result.local_address = 0x20000;
    result.remote_address = 0x80000;
    result.bytes = bytes;
    return result;
}

}  // namespace stripesim::test
