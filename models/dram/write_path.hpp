#pragma once

#include "models/dram/endpoint_site.hpp"

namespace stripesim {

/// An endpoint's writes. Flits pass through a small buffer to the channels; when it is full, they wait in the
/// NoC.
class WritePath {
public:
    explicit WritePath(const EndpointSite& site);

    /// How many flits it can take in this turn.
    int room(Cycle turn);
    void take_flits(const Crossing& crossing);
    /// Stores a write whose last flit has been taken, and acknowledges it.
    void land(Transaction& write, Cycle now);

    std::uint64_t requests() const { return requests_; }
    std::uint64_t bytes() const { return bytes_; }
    /// Time for which the path into the buffer was in use.
    double busy_cycles() const { return busy_cycles_; }

private:
    /// An access that holds a part of the buffer until its channel has taken it.
    struct Held {
        double until = 0;
        std::uint32_t bytes = 0;
    };

    bool is_interleaved(const Packet& packet) const;
    void write_accesses(Transaction& write, std::uint32_t bytes_taken);

    EndpointSite site_;
    double pace_;
    double interleaved_pace_;
    double path_free_ = 0;
    Fifo<Held> buffer_;
    std::uint32_t bytes_held_ = 0;
    /// The writes whose header has come and whose tail has not.
    std::vector<const Packet*> open_;
    std::uint64_t requests_ = 0;
    std::uint64_t bytes_ = 0;
    double busy_cycles_ = 0;
};

}  // namespace stripesim
