#pragma once

#include <systemc>

#include "models/clock/agenda.hpp"
#include "models/dram/read_path.hpp"
#include "models/dram/write_path.hpp"

namespace stripesim {

/// A DRAM tile's NIU on one NoC: the way in to a group's channels.
class Endpoint final : public sc_core::sc_module, private PortClient {
public:
    SC_HAS_PROCESS(Endpoint);
    /// `position` counts the endpoints of its group.
    Endpoint(const sc_core::sc_module_name& name, const EndpointSite& site, int position);

    const ReadPath& reads() const { return reads_; }
    const WritePath& writes() const { return writes_; }
    void forget_timing();

private:
    void left(const Crossing& crossing) override;
    void arrived(const Crossing& crossing) override;
    int room(Cycle turn) override { return writes_.room(turn); }

    void run_agenda();
    void serve_reads(Cycle now);

    EndpointSite site_;
    ReadPath reads_;
    WritePath writes_;
    /// A request that has arrived in full, or null to look at the reads again.
    Agenda<Transaction*> agenda_;
    Cycle reads_due_ = never;
};

}  // namespace stripesim
