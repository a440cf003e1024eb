#pragma once

#include "models/niu/niu_site.hpp"

namespace stripesim {

/// The half of an NIU that serves other tiles' requests from this tile's memory, in the order of their
/// arrival.
class Target {
public:
    explicit Target(const NiuSite& site) : site_(site) {}

    /// The cycle at which to `serve` a request whose tail arrives at `arrival`.
    Cycle admit(const Transfer& transfer, Cycle arrival);
    void serve(Transaction& transaction, Cycle now);

private:
    void read(Transaction& transaction, Cycle now);
    void store(const Transaction& transaction);

    NiuSite site_;
    Cycle free_ = 0;
};

}  // namespace stripesim
