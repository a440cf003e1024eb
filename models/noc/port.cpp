#include "models/noc/port.hpp"

#include <algorithm>

namespace stripesim {

Port::Port(RowActivity& row, int column, int buffer_flits)
    : row_(&row), column_bit_(1U << column), buffer_flits_(buffer_flits) {}

void Port::attach(PortClient& client, int queue_places, bool streaming) {
    client_ = &client;
    queue_places_ = queue_places;
    streaming_ = streaming;
}

void Port::forget_timing() {
    Port fresh(*row_, std::countr_zero(column_bit_), buffer_flits_);
    if (client_ != nullptr) fresh.attach(*client_, queue_places_, streaming_);
    fresh.l1_ = l1_.fresh();
    *this = std::move(fresh);
}

void Port::send(Packet& packet, const Supply& supply) {
    streams_.resize(dateline_bit);
    streams_[packet.vc].packets.push(&packet);
    queue(packet.vc, {supply, &packet});
}

void Port::supply(std::uint8_t vc, const Supply& supply) { queue(vc, {supply, nullptr}); }

void Port::queue(std::uint8_t vc, const Piece& piece) {
    streams_[vc].pieces.push(piece);
    supplied_vcs_ |= static_cast<std::uint8_t>(1U << vc);
    row_->feeding |= column_bit_;
}

void Port::free_queue_place() {
    if (queue_places_++ == 0) row_->routing |= column_bit_;
}

/// One entry a packet, in time order, however the router happened to cut up the turn.
void Port::note(std::vector<Crossing>& crossings, const Crossing& crossing) {
    row_->reporting |= column_bit_;
    Crossing merged = crossing;
    if (const auto earlier = std::ranges::find(crossings, crossing.packet, &Crossing::packet);
        earlier != crossings.end()) {
        merged.flits += earlier->flits;
        crossings.erase(earlier);
    }
    crossings.push_back(merged);
    for (auto at = crossings.end() - 1; at != crossings.begin() && at[-1].cycle > at->cycle; --at) {
        std::iter_swap(at - 1, at);
    }
}

void Port::report(Pool<Packet>& packets) {
    for (const Crossing& crossing : departures_) client_->left(crossing);
    departures_.clear();
    for (const Crossing& crossing : arrivals_) {
        client_->arrived(crossing);
        if (crossing.tail) packets.release(*crossing.packet);
    }
    arrivals_.clear();
}

}  // namespace stripesim
