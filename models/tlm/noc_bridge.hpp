#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <deque>

#include "models/chip/niu_driver.hpp"

namespace stripesim {

/// A host that lets a TLM-2.0 initiator take the place of one Tensix's cores on one NoC. Each read or write
/// becomes NoC requests from that tile, and `b_transport` returns when the last response has arrived. Calls
/// from several threads overlap. The data passes through the tile's L1, so no kernel may run there.
class NocBridge final : public sc_core::sc_module, private TransferObserver {
public:
    static constexpr std::uint32_t most_payload_bytes = 32 * 1024;

    NocBridge(const sc_core::sc_module_name& name, Chip& chip, NocCoord tile, int noc);

    tlm_utils::simple_target_socket<NocBridge> socket{"socket"};

private:
    /// The part of L1 that one call uses.
    struct Slot {
        std::uint32_t address = 0;
        bool taken = false;
        std::uint32_t bytes_due = 0;
        sc_core::sc_event done;
    };

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    tlm::tlm_response_status carry(tlm::tlm_generic_payload& payload, NocCoord remote, Slot& slot);
    Slot& take_slot();
    void completed(const Transfer& transfer, Cycle now) override;

    Host host_;
    NiuDriver driver_;
    NocCoord tile_;
    int noc_;
    std::deque<Slot> slots_;
    sc_core::sc_event slot_freed_;
};

}  // namespace stripesim
