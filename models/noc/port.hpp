#pragma once

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "models/noc/l1_conflicts.hpp"
#include "models/noc/packet.hpp"
#include "models/noc/turn.hpp"
#include "models/support/fifo.hpp"
#include "models/support/pool.hpp"

namespace stripesim {

/// Some flits of one packet that crossed between an NIU and its router during a turn.
struct Crossing {
    Packet* packet = nullptr;
    int flits = 0;
    bool tail = false;
    /// When the last of them crossed. A turn is worked out at its start, so this may lie a few cycles ahead.
    Cycle cycle = 0;
};

/// What stands behind a port: a Tensix's NIU or a DRAM endpoint.
class PortClient {
public:
    virtual ~PortClient() = default;

    virtual void left(const Crossing& crossing) = 0;
    /// After the tail, the packet is gone.
    virtual void arrived(const Crossing& crossing) = 0;
    /// How many flits it can take in the turn that starts at this cycle. Only a streaming client is asked.
    virtual int room(Cycle /*turn*/) { return turn_cycles; }
};

/// Which tiles of a row have something to do in the next turn, a bit for each column.
struct RowActivity {
    std::uint32_t feeding = 0;
    std::uint32_t routing = 0;
    std::uint32_t reporting = 0;
};

/// The two links between a tile and its router.
class Port {
public:
    /// Flits that can leave from `ready` on, no faster than one in `pace` cycles.
    struct Supply {
        Cycle ready = 0;
        int flits = 0;
        double pace = 1;
    };

    Port(RowActivity& row, int column, int buffer_flits);

    /// A streaming client hears of every flit and can slow their arrival. Any other hears only of tails.
    void attach(PortClient& client, int queue_places, bool streaming);
    void share_l1(L1Conflicts& conflicts) { l1_ = L1Share(conflicts); }

    /// Queues a packet from `Noc::new_packet`, with its first flits. Any others must be supplied before the
    /// next packet on this VC is sent.
    void send(Packet& packet, const Supply& supply);
    void supply(std::uint8_t vc, const Supply& supply);
    void free_queue_place();
    void forget_timing();

    std::uint64_t flits_sent() const { return flits_sent_; }
    std::uint64_t flits_received() const { return flits_received_; }
    /// Time for which flits were ready and the router had no room for them.
    Cycle blocked_cycles() const { return blocked_cycles_; }

    // The rest is the router's side. Masks count from the start of the turn.

    /// Calls `inject(vc, header or null, cycles)` for the flits that reach the router in this turn.
    template <class Inject>
    void feed(Cycle turn, Inject inject);
    void drain(std::size_t vc, Cycle turn, CycleMask cycles, bool tail);

    bool streaming() const { return streaming_; }
    bool has_queue_place() const { return queue_places_ > 0; }
    void take_queue_place() { --queue_places_; }
    /// The cycles of this turn in which the client takes a flit.
    CycleMask accepting(Cycle turn) const {
        return streaming_ ? whole_turn & ~(whole_turn >> client_->room(turn)) : whole_turn;
    }
    void deliver(Packet& packet, Cycle turn, CycleMask cycles, bool tail);

    /// Tells the client of this turn's crossings, in time order.
    void report(Pool<Packet>& packets);

private:
    struct Piece {
        Supply supply;
        Packet* header = nullptr;
    };
    struct Stream {
        Fifo<Piece> pieces;
        Fifo<Packet*> packets;
        int buffered = 0;
    };

    void queue(std::uint8_t vc, const Piece& piece);
    void note(std::vector<Crossing>& crossings, const Crossing& crossing);
    template <class Inject>
    bool feed_stream(std::size_t vc, Cycle turn, Inject inject);

    RowActivity* row_;
    std::uint32_t column_bit_;
    int buffer_flits_;
    PortClient* client_ = nullptr;
    bool streaming_ = false;
    int queue_places_ = 0;

    std::uint8_t supplied_vcs_ = 0;
    int first_vc_ = 0;
    double link_free_ = 0;
    L1Share l1_;
    std::uint64_t flits_sent_ = 0;
    std::uint64_t flits_received_ = 0;
    Cycle blocked_cycles_ = 0;
    std::vector<Crossing> departures_;
    std::vector<Crossing> arrivals_;
    std::vector<Stream> streams_;
};

template <class Inject>
void Port::feed(Cycle turn, Inject inject) {
    link_free_ += l1_.delay_before(turn, (supplied_vcs_ >> response_vc & 1U) != 0);
    const int first_vc = first_vc_;
    bool fed = false;
    for (unsigned vcs = std::rotr(supplied_vcs_, first_vc); vcs != 0; vcs &= vcs - 1) {
        const int vc = (first_vc + std::countr_zero(vcs)) % dateline_bit;
        if (feed_stream(static_cast<std::size_t>(vc), turn, inject) && !fed) {
            fed = true;
            first_vc_ = (vc + 1) % dateline_bit;
        }
    }
    if (fed) row_->routing |= column_bit_;
    if (supplied_vcs_ == 0) row_->feeding &= ~column_bit_;
}

template <class Inject>
bool Port::feed_stream(std::size_t vc, Cycle turn, Inject inject) {
    Stream& stream = streams_[vc];
    const int buffered_before = stream.buffered;
    while (!stream.pieces.empty()) {
        auto& [supply, header] = stream.pieces.front();
        const double start = std::max(link_free_, static_cast<double>(std::max(turn, supply.ready)));
        const double offset = start - static_cast<double>(turn);
        if (offset >= turn_cycles) break;
        if (stream.buffered == buffer_flits_) {
            blocked_cycles_ += turn_cycles - static_cast<int>(offset);
            if (vc == response_vc) l1_.stalled(turn_cycles - offset);
            break;
        }
        const int in_time = static_cast<int>((turn_cycles - offset) / supply.pace - 1e-6) + 1;
        const int flits = std::min({supply.flits, buffer_flits_ - stream.buffered, in_time});
        inject(vc, header, first_cycles(flits) << static_cast<int>(offset));
        header = nullptr;
        link_free_ = start + flits * supply.pace;
        stream.buffered += flits;
        supply.flits -= flits;
        if (supply.flits == 0) stream.pieces.pop();
    }
    if (stream.pieces.empty()) supplied_vcs_ &= static_cast<std::uint8_t>(~(1U << vc));
    return stream.buffered != buffered_before;
}

inline void Port::drain(std::size_t vc, Cycle turn, CycleMask cycles, bool tail) {
    Stream& stream = streams_[vc];
    const int flits = std::popcount(cycles);
    stream.buffered -= flits;
    flits_sent_ += static_cast<std::uint64_t>(flits);
    if (stream.packets.front()->flits > 1) l1_.read(flits);
    if (tail || streaming_)
        note(departures_, {stream.packets.front(), flits, tail, turn + last_cycle(cycles)});
    if (tail) stream.packets.pop();
}

inline void Port::deliver(Packet& packet, Cycle turn, CycleMask cycles, bool tail) {
    const int flits = std::popcount(cycles);
    flits_received_ += static_cast<std::uint64_t>(flits);
    if (packet.flits > 1) l1_.written(flits);
    if (tail || streaming_) note(arrivals_, {&packet, flits, tail, turn + last_cycle(cycles)});
}

}  // namespace stripesim
