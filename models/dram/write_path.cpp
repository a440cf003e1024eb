#include "models/dram/write_path.hpp"

#include <algorithm>
#include <cmath>

namespace stripesim {

WritePath::WritePath(const EndpointSite& site)
    : site_(site),
      pace_(site.flit_pace(site.spec.write_gbps)),
      interleaved_pace_(std::max(pace_, site.flit_pace(site.spec.interleaved_write_gbps))) {}

int WritePath::room(Cycle turn) {
    const auto now = static_cast<double>(turn);
    for (; !buffer_.empty() && buffer_.front().until <= now; buffer_.pop())
        bytes_held_ -= buffer_.front().bytes;
    if (bytes_held_ >= site_.spec.write_buffer_bytes) return 0;
    // The path may be up to a turn behind, since flits that came late in the last turn are still on it.
    const double spare = now + 2 * turn_cycles - std::max(path_free_, now);
    return std::clamp(static_cast<int>(std::ceil(spare / pace_)), 0, turn_cycles);
}

/// Packets on different VCs arrive interleaved, which breaks up the bursts to the controller. Writes on one
/// static VC from all over the chip are measured at the full rate, so the dateline bit does not count.
bool WritePath::is_interleaved(const Packet& packet) const {
    return std::ranges::any_of(open_, [&](const Packet* other) {
        return other != &packet && (other->dynamic_vc || packet.dynamic_vc || other->vc != packet.vc);
    });
}

void WritePath::take_flits(const Crossing& crossing) {
    Transaction& write = *crossing.packet->transaction;
    if (write.flits_taken == 0) open_.push_back(crossing.packet);
    const double cycles = crossing.flits * (is_interleaved(*crossing.packet) ? interleaved_pace_ : pace_);
    if (crossing.tail) std::erase(open_, crossing.packet);
    path_free_ = std::max(path_free_, static_cast<double>(crossing.cycle + 1 - crossing.flits)) + cycles;
    busy_cycles_ += cycles;

    write.flits_taken += crossing.flits;
    const auto data_flits = static_cast<std::uint32_t>(write.flits_taken - 1);
    write_accesses(write, std::min(write.transfer.bytes, data_flits * site_.noc.spec().flit_bytes));
}

void WritePath::write_accesses(Transaction& write, std::uint32_t bytes_taken) {
    while (write.bytes_written < bytes_taken) {
        const std::uint64_t address = write.transfer.remote_address + write.bytes_written;
        const std::uint32_t bytes =
            site_.group.access_length(address, write.transfer.bytes - write.bytes_written);
        if (write.bytes_written + bytes > bytes_taken) return;
        const double done = site_.group.serve(path_free_, address, bytes, true);
        write.bytes_written += bytes;
        write.written = std::max(write.written, done);
        write.buffered = path_free_;
        buffer_.push({done, bytes});
        bytes_held_ += bytes;
    }
}

void WritePath::land(Transaction& write, Cycle now) {
    ++requests_;
    bytes_ += write.transfer.bytes;
    write.write_to(site_.group.memory());
    if (!write.transfer.posted) {
        const double cycles_per_ns = site_.clock.cycles_per_ns();
        const double stored = std::max({static_cast<double>(now), write.buffered,
                                        write.written - site_.spec.early_ack_ns * cycles_per_ns});
        const auto ready = static_cast<Cycle>(stored + site_.spec.write_latency_ns * cycles_per_ns);
        site_.port.send(site_.noc.new_packet(response_to(write, 0)), {ready, 1});
    }
    site_.transactions.landed(write, site_.tile, now);
}

}  // namespace stripesim
