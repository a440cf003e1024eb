#include "tests/support/chip_bench.hpp"

#include <deque>
#include <map>

#include "models/chip/chip.hpp"
#include "models/clock/simulation_scope.hpp"
#include "models/niu/niu.hpp"

namespace stripesim::test {
namespace {

class Driver : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Driver);
    Driver(const sc_core::sc_module_name& name, const Clock& clock, Niu& niu)
        : sc_module(name), clock_(clock), niu_(niu) {
        SC_METHOD(issue);
        sensitive << due_;
        niu.on_change([this](std::uint32_t /*offset*/) { due_.notify(sc_core::SC_ZERO_TIME); });
    }

    void add(const Command& command) { commands_.push_back(command); }

private:
    void issue() {
        for (; !commands_.empty() && !niu_.busy(0); commands_.pop_front()) {
            if (commands_.front().cycle > clock_.now()) return clock_.wake_at(due_, commands_.front().cycle);
            if (niu_.submit(0, commands_.front().transfer))
                throw std::logic_error("the NIU refused a command");
        }
    }

    const Clock& clock_;
    Niu& niu_;
    std::deque<Command> commands_;
    sc_core::sc_event due_;
};

}  // namespace

ChipBench::ChipBench(const ChipSpec& spec, Stepping stepping)
    : scope_(std::make_unique<SimulationScope>()), chip_(std::make_unique<Chip>("chip", spec, stepping)) {
    chip_->add_observer(*this);
}

ChipBench::~ChipBench() = default;

void ChipBench::run(const std::vector<Command>& commands) {
    std::map<std::pair<NocCoord, int>, std::unique_ptr<Driver>> drivers;
    for (const Command& command : commands) {
        const Transfer& transfer = command.transfer;
        auto& driver = drivers[{transfer.local, transfer.noc}];
        if (!driver) {
            driver = std::make_unique<Driver>(sc_core::sc_gen_unique_name("driver"), chip_->clock(),
                                              chip_->niu(transfer.local, transfer.noc));
        }
        driver->add(command);
    }
    // A deadlocked network would tick for ever.
    constexpr Cycle most_cycles = 5'000'000;
    sc_core::sc_start(chip_->clock().duration(most_cycles), sc_core::SC_EXIT_ON_STARVATION);
}

Cycle ChipBench::last_completion() const { return std::ranges::max(lives_, {}, &Life::completed).completed; }

Loads ChipBench::loads() const { return chip_->loads(); }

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
