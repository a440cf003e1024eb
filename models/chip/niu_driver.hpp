#pragma once

#include <deque>
#include <functional>
#include <map>
#include <tuple>

#include "models/chip/host.hpp"

namespace stripesim {

/// Starts transfers from outside the chip, through the same NIU registers that a core writes. It is for tiles
/// whose cores do not use those command buffers, and must last for as long as the chip is advanced.
class NiuDriver final : private TransferObserver {
public:
    /// Hears that a command has started, or why its NIU refused it.
    using Started = std::function<void(const std::optional<TransferFault>& refusal)>;

    explicit NiuDriver(Host& host);

    /// Starts the transfer from `transfer.local` on `transfer.noc`: at once if this command buffer is free,
    /// and otherwise when the commands before it have left the buffer.
    void issue(std::uint32_t buffer, const Transfer& transfer, Started started);

private:
    using BufferId = std::tuple<NocCoord, int, std::uint32_t>;

    struct Waiting {
        Transfer transfer;
        Started started;
    };

    std::uint32_t address_of(const BufferId& id) const;
    bool is_busy(const BufferId& id);
    std::optional<TransferFault> start(const BufferId& id, const Transfer& transfer);
    void buffer_freed(NocCoord tile, int noc, std::uint32_t buffer) override;
    void start_waiting();

    Host& host_;
    std::map<BufferId, std::deque<Waiting>> waiting_;
    /// Those that have freed while a command waited for them.
    std::vector<BufferId> freed_;
    sc_core::sc_event due_;
};

}  // namespace stripesim
