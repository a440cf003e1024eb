#pragma once

#include <systemc>

#include "models/clock/agenda.hpp"
#include "models/memory/device.hpp"
#include "models/niu/command_buffer.hpp"
#include "models/niu/initiator.hpp"
#include "models/niu/target.hpp"

namespace stripesim {

/// A Tensix's interface to one NoC: the registers that its cores drive, an initiator and a target.
class Niu final : public sc_core::sc_module, public Device, private PortClient {
public:
    SC_HAS_PROCESS(Niu);
    Niu(const sc_core::sc_module_name& name, const NiuSite& site);

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override;
    StoreKind store_kind(std::uint32_t offset, std::uint32_t value) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                       Issuer issuer) override;

    /// The listener hears of each register that changes by itself: a counter, or a command buffer that frees.
    void on_change(Counters::Listener listener) { counters_.listen(std::move(listener)); }

    /// For a request that no NoC has brought.
    void apply(Transaction& transaction) { target_.apply(transaction); }

    void forget_timing();
    void carry(Archive& archive);

private:
    enum class Step : std::uint8_t { launch, left, serve, answered };
    struct Task {
        Step step;
        Transaction* transaction;
    };

    void left(const Crossing& crossing) override;
    void arrived(const Crossing& crossing) override;

    std::optional<std::uint32_t> load_status(std::uint32_t offset) const;
    std::uint32_t node_id() const;
    std::uint32_t endpoint_id() const;
    void configure(std::uint32_t offset, std::uint32_t value);

    void run_agenda();
    std::optional<TransferFault> start(std::uint32_t buffer, Issuer issuer, Cycle now);
    void launch(Cycle now);

    NiuSite site_;
    /// The stride of the command buffers is a power of two.
    int buffer_shift_;
    std::array<CommandBuffer, niu::command_buffers> buffers_;
    const niu::Layout& layout_;
    NiuConfiguration configuration_;
    Counters counters_;
    Initiator initiator_;
    Target target_;
    Agenda<Task> agenda_;
    Cycle launch_due_ = never;
};

}  // namespace stripesim
