#pragma once

#include <systemc>

#include "models/clock/agenda.hpp"
#include "models/niu/command_buffer.hpp"
#include "models/niu/initiator.hpp"
#include "models/niu/niu_registers.hpp"
#include "models/niu/target.hpp"

namespace stripesim {

/// A Tensix's interface to one NoC: the registers that its cores drive, an initiator and a target.
class Niu final : public sc_core::sc_module, public NiuRegisters, private PortClient {
public:
    SC_HAS_PROCESS(Niu);
    Niu(const sc_core::sc_module_name& name, const NiuSite& site);

    std::uint32_t load(std::uint32_t offset) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Issuer issuer) override;
    bool store_is_timed(std::uint32_t offset) const override;
    void on_change(std::function<void(std::uint32_t offset)> listener) override;

    /// What filling in a command buffer and starting it does, for a driver that is not a core.
    std::optional<TransferFault> submit(std::uint32_t buffer, const Transfer& transfer);
    bool busy(std::uint32_t buffer) const { return initiator_.busy(buffer); }
    const Counters& counters() const { return counters_; }

private:
    enum class Step : std::uint8_t { launch, left, serve, answered };
    struct Task {
        Step step;
        Transaction* transaction;
    };

    void left(const Crossing& crossing) override;
    void arrived(const Crossing& crossing) override;

    void run_agenda();
    void launch(Cycle now);

    NiuSite site_;
    /// The stride of the command buffers is a power of two.
    int buffer_shift_;
    std::array<CommandBuffer, niu::command_buffers> buffers_;
    Counters counters_;
    Initiator initiator_;
    Target target_;
    Agenda<Task> agenda_;
    Cycle launch_due_ = never;
};

}  // namespace stripesim
