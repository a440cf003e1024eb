#pragma once

#include "models/dram/endpoint_site.hpp"

namespace stripesim {

/// An endpoint's reads. It takes requests in order at a fixed rate, and fetches only a fixed amount ahead of
/// what the NoC has taken, so a blocked response holds up those behind it and then the requests in the
/// network.
class ReadPath {
public:
    explicit ReadPath(const EndpointSite& site);

    void queue(Transaction& read, Cycle now);
    void flits_left(int flits) { flits_ahead_ -= flits; }
    /// Fetches what it can. Returns when to call again, or `never` if it waits for a request or for the NoC.
    Cycle serve(Cycle now);

    std::uint64_t requests() const { return requests_; }
    std::uint64_t bytes() const { return bytes_; }
    /// Time for which it had more to fetch and no room to fetch it into.
    Cycle full_cycles(Cycle now) const { return full_cycles_ + std::max<Cycle>(0, now - full_since_); }

private:
    struct Request {
        Transaction* read = nullptr;
        Cycle arrival = 0;
    };

    void fetch(Transaction& read, Cycle now);

    EndpointSite site_;
    double latency_;
    double pace_;
    int most_flits_ahead_;
    Fifo<Request> queue_;
    double next_request_ = 0;
    /// How far the first request in the queue has got.
    std::uint32_t bytes_fetched_ = 0;
    int flits_fetched_ = 0;
    int flits_ahead_ = 0;
    std::uint64_t requests_ = 0;
    std::uint64_t bytes_ = 0;
    Cycle full_since_ = never;
    Cycle full_cycles_ = 0;
};

}  // namespace stripesim
