#pragma once

#include <vector>

#include "sim/observe/checker/context.hpp"

namespace stripesim {

/// A core's stores to L1 and to its NIU go separate ways, so a command can overtake the data that it is to
/// send. Only a later load from L1 shows that they have landed. From tt-isa-documentation:
/// BabyRISCV/MemoryOrdering.md.
class StoreOrder {
public:
    explicit StoreOrder(CheckContext& context) : context_(context), stores_(context.roster.all().size()) {}

    void touched(const Use& use);
    /// The source of a transfer, in its own RISC's L1.
    void sent(const Use& source);

private:
    CheckContext& context_;
    /// By RISC, its latest stores that no load has followed.
    std::vector<std::vector<Use>> stores_;
};

}  // namespace stripesim
