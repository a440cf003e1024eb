#pragma once

#include <systemc>
#include <utility>
#include <vector>

#include "models/noc/vc_allocator.hpp"
#include "models/support/bits.hpp"

namespace stripesim {

/// One row of a NoC: its routers, and the ports that join them to their tiles. It sleeps while idle.
template <class RouterType>
class Row : public sc_core::sc_module {
public:
    Row(const sc_core::sc_module_name& name, int width, const NocSpec& spec) : sc_module(name) {
        ports_.reserve(static_cast<std::size_t>(width));
        for (int x = 0; x < width; ++x) ports_.emplace_back(activity_, x, spec.vc_flits);
    }

    Port& port(int x) { return ports_[static_cast<std::size_t>(x)]; }
    RouterType& router(int x) { return routers_[static_cast<std::size_t>(x)]; }

    /// Once for each column, in order.
    void add_router(const RouterSite& site) {
        routers_.reserve(ports_.size());
        routers_.emplace_back(site, activity_);
    }

    /// The routers are then to be added again.
    void forget_timing() {
        routers_.clear();
        activity_ = {};
        for (Port& port : ports_) port.forget_timing();
    }

    /// Takes the list of routers to advance. What wakes a router from here on is for the turn after.
    void begin_turn(Cycle turn) {
        for_each_bit(activity_.feeding, [&](std::size_t x) {
            ports_[x].feed(turn, [&](std::size_t vc, Packet* header, CycleMask cycles) {
                routers_[x].inject(vc, header, turn, cycles);
            });
        });
        awake_ = std::exchange(activity_.routing, 0);
    }

    void advance(Cycle turn, Pool<Packet>& packets) {
        for_each_bit(awake_, [&](std::size_t x) { routers_[x].advance(turn); });
        for_each_bit(std::exchange(activity_.reporting, 0),
                     [&](std::size_t x) { ports_[x].report(packets); });
    }

private:
    RowActivity activity_;
    std::uint32_t awake_ = 0;
    std::vector<Port> ports_;
    std::vector<RouterType> routers_;
};

}  // namespace stripesim
