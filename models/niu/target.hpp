#pragma once

#include "models/niu/counters.hpp"
#include "models/niu/niu_site.hpp"

namespace stripesim {

/// The half of an NIU that serves other tiles' requests from this tile's memory, in the order of their
/// arrival.
class Target {
public:
    Target(const NiuSite& site, Counters& counters) : site_(site), counters_(counters) {}

    /// The cycle at which to `serve` a request whose tail arrives at `arrival`.
    Cycle admit(const Transfer& transfer, Cycle arrival);
    void serve(Transaction& transaction, Cycle now);
    /// What a request does to this tile's memory and counters.
    void apply(Transaction& transaction);

private:
    void read(Transaction& transaction);
    void send_data(Transaction& transaction, Cycle now);
    void write(Transaction& transaction);
    void operate(Transaction& transaction);

    NiuSite site_;
    Counters& counters_;
    Cycle free_ = 0;
};

}  // namespace stripesim
