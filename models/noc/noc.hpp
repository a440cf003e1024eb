#pragma once

#include <map>
#include <memory>
#include <systemc>
#include <vector>

#include "models/clock/clock.hpp"
#include "models/floor_plan/floor_plan.hpp"
#include "models/noc/noc_spec.hpp"
#include "models/noc/path_reservations.hpp"
#include "models/noc/port.hpp"
#include "models/noc/switch_priority.hpp"

namespace stripesim {

/// One of the two networks. It wakes once a turn while it holds a packet, and advances the rows that have
/// work: a process for each row would cost more than the routers do.
class Noc : public sc_core::sc_module {
public:
    static std::unique_ptr<Noc> make(const Clock& clock, const FloorPlan& floor_plan, const NocSpec& spec,
                                     int index, Stepping stepping);

    int index() const { return index_; }
    const NocSpec& spec() const { return spec_; }
    const Routes& routes() const { return routes_; }

    virtual Port& port(NocCoord tile) = 0;
    virtual LinkFlits link_flits(const Link& link) = 0;
    /// It must hold no packet.
    virtual void forget_timing() = 0;

    /// A copy of `header` that lives until its tail arrives. Pass it to a port's `send`.
    Packet& new_packet(const Packet& header);
    int data_flits(std::uint32_t bytes) const {
        return static_cast<int>((bytes + spec_.flit_bytes - 1) / spec_.flit_bytes);
    }

    const MulticastTree& multicast_tree(MulticastReach reach);
    void set_takes_broadcasts(NocCoord tile, bool takes);
    PathReservations& reservations() { return reservations_; }

protected:
    SC_HAS_PROCESS(Noc);
    Noc(const sc_core::sc_module_name& name, const Clock& clock, const FloorPlan& floor_plan,
        const NocSpec& spec, int index);

    virtual void advance(Cycle turn) = 0;

    const FloorPlan& floor_plan_;
    Pool<Packet> packets_;

private:
    void take_turn();

    const Clock& clock_;
    NocSpec spec_;
    int index_;
    Routes routes_;
    std::map<MulticastReach, MulticastTree> trees_;
    std::vector<NocCoord> opted_out_;
    PathReservations reservations_;
    sc_core::sc_event turn_due_;
    Cycle next_turn_ = 0;
    bool awake_ = false;
};

}  // namespace stripesim
