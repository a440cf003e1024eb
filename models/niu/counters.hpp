#pragma once

#include <array>
#include <bitset>
#include <functional>

#include "models/niu/registers.hpp"

namespace stripesim {

class Archive;

/// An NIU's status counters, and the one listener that hears when any register of the NIU changes.
class Counters {
public:
    using Listener = std::function<void(std::uint32_t offset)>;

    void listen(Listener listener) { listener_ = std::move(listener); }

    /// The counts by transaction id are eight bits wide.
    std::uint32_t operator[](std::uint32_t counter) const {
        const bool by_id = counter >= niu::first_outstanding && counter < niu::atomic_responses_sent;
        return by_id ? values_[counter] & 0xFFU : values_[counter];
    }

    void add(std::uint32_t counter, int change = 1) {
        values_[counter] += static_cast<std::uint32_t>(change);
        changed(niu::first_counter + 4 * counter);
    }

    void answered(std::uint32_t id) {
        add(niu::first_outstanding + id, -1);
        if ((*this)[niu::first_outstanding + id] == 0) set_ids_returned(ids_returned_ | 1U << id);
    }

    void clear_outstanding(std::uint32_t id) {
        values_[niu::first_outstanding + id] = 0;
        changed(niu::first_counter + 4 * (niu::first_outstanding + id));
    }

    /// A bit for each transaction id whose outstanding count has come back to zero.
    std::uint32_t ids_returned() const { return ids_returned_; }
    void set_ids_returned(std::uint32_t ids) {
        ids_returned_ = ids;
        changed(niu::ids_returned);
    }

    /// Most registers below `niu::status_end` are never loaded, and so nobody waits for them to change.
    void note_load(std::uint32_t offset) const { loaded_[offset / 4] = true; }
    void changed(std::uint32_t offset) const {
        if (loaded_[offset / 4]) announce(offset);
    }
    void announce(std::uint32_t offset) const {
        if (listener_) listener_(offset);
    }

    void carry(Archive& archive);

private:
    std::array<std::uint32_t, niu::counter_count> values_{};
    std::uint32_t ids_returned_ = 0;
    mutable std::bitset<niu::status_end / 4> loaded_;
    Listener listener_;
};

}  // namespace stripesim
