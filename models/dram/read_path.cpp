#include "models/dram/read_path.hpp"

namespace stripesim {

ReadPath::ReadPath(const EndpointSite& site)
    : site_(site),
      latency_(site.spec.read_latency_ns * site.clock.cycles_per_ns()),
      pace_(site.flit_pace(site.spec.read_gbps)),
      most_flits_ahead_(std::max(1, site.noc.data_flits(site.spec.read_ahead_bytes))) {}

void ReadPath::queue(Transaction& read, Cycle now) { queue_.push({&read, now}); }

Cycle ReadPath::serve(Cycle now) {
    full_cycles_ = full_cycles(now);
    full_since_ = never;
    while (!queue_.empty()) {
        if (flits_ahead_ >= most_flits_ahead_) {
            full_since_ = now;
            break;
        }
        const auto [read, arrival] = queue_.front();
        if (flits_fetched_ == 0) {
            const Cycle due = std::max(arrival, static_cast<Cycle>(next_request_));
            if (due > now) return due;
            next_request_ = std::max(next_request_, static_cast<double>(now)) + site_.spec.request_cycles;
        }
        fetch(*read, now);
    }
    return never;
}

void ReadPath::fetch(Transaction& read, Cycle now) {
    const Transfer& transfer = read.transfer;
    const std::uint64_t address = transfer.remote_address + bytes_fetched_;
    const std::uint32_t bytes = site_.group.access_length(address, transfer.bytes - bytes_fetched_);
    const double done = site_.group.serve(static_cast<double>(now), address, bytes, false);
    bytes_fetched_ += bytes;

    const int flits = 1 + site_.noc.data_flits(bytes_fetched_) - flits_fetched_;
    const Port::Supply supply{static_cast<Cycle>(done + latency_), flits, pace_};
    if (flits_fetched_ == 0) {
        read.read_from(site_.group.memory());
        site_.port.send(site_.noc.new_packet(response_to(read, site_.noc.data_flits(transfer.bytes))),
                        supply);
    } else if (flits > 0) {
        site_.port.supply(data_response_vc, supply);
    }
    flits_fetched_ += flits;
    flits_ahead_ += flits;

    if (bytes_fetched_ == transfer.bytes) {
        ++requests_;
        bytes_ += transfer.bytes;
        bytes_fetched_ = 0;
        flits_fetched_ = 0;
        queue_.pop();
        site_.port.free_queue_place();
    }
}

}  // namespace stripesim
