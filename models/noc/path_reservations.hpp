#pragma once

#include <cstdint>
#include <vector>

#include "models/noc/multicast_tree.hpp"

namespace stripesim {

/// The VCs that multicasts hold. A multicast takes its whole tree before any data leaves, so two of them can
/// never each hold a part of what the other needs.
class PathReservations {
public:
    /// Fails if another tree holds this VC on any output of this one. A tree may hold its path many times
    /// over.
    bool try_hold(const MulticastTree& tree, std::uint8_t vc);
    void release(const MulticastTree& tree, std::uint8_t vc);

private:
    struct Holder {
        const MulticastTree* tree;
        std::uint8_t vc;
        int holds;
    };

    std::vector<Holder>::iterator find(const MulticastTree& tree, std::uint8_t vc);

    std::vector<Holder> holders_;
};

}  // namespace stripesim
