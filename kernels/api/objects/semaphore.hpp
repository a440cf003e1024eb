#pragma once

#include "noc.hpp"

template <ProgrammableCoreType core_type = ProgrammableCoreType::TENSIX>
class Semaphore {
public:
    FORCE_INLINE explicit Semaphore(uint32_t semaphore_id)
        : address_(get_semaphore<core_type>(semaphore_id)) {}

    FORCE_INLINE void wait(uint32_t value) const { noc_semaphore_wait(word(), value); }
    FORCE_INLINE void wait_min(uint32_t value) const { noc_semaphore_wait_min(word(), value); }
    FORCE_INLINE void set(uint32_t value) const { noc_semaphore_set(word(), value); }

    /// Local, and not atomic.
    FORCE_INLINE void up(uint32_t value) const {
        stripesim::mark<stripesim::Marker::sync>();
        set(*word() + value);
    }

    FORCE_INLINE void down(uint32_t value) const {
        wait_min(value);
        up(-value);
    }

    FORCE_INLINE void up(const Noc& noc, uint32_t noc_x, uint32_t noc_y, uint32_t value,
                         uint8_t vc = NOC_UNICAST_WRITE_VC) const {
        noc_semaphore_inc(get_noc_addr(noc_x, noc_y, address_), value, noc.get_noc_id(), vc);
    }

    FORCE_INLINE void inc_multicast(const Noc& noc, uint32_t x_start, uint32_t y_start, uint32_t x_end,
                                    uint32_t y_end, uint32_t value, uint32_t num_dests) const {
        const uint64_t to = get_noc_multicast_addr(x_start, y_start, x_end, y_end, address_);
        noc_semaphore_inc_multicast(to, value, num_dests, noc.get_noc_id());
    }

    /// Writes this semaphore's value into `dst_sem` on another core.
    FORCE_INLINE void relay_unicast(const Noc& noc, const Semaphore& dst_sem, uint32_t noc_x,
                                    uint32_t noc_y) const {
        noc_semaphore_set_remote(address_, get_noc_addr(noc_x, noc_y, dst_sem.address_), noc.get_noc_id());
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    FORCE_INLINE void relay_multicast(const Noc& noc, const Semaphore& dst_sem, uint32_t x_start,
                                      uint32_t y_start, uint32_t x_end, uint32_t y_end, uint32_t num_dests,
                                      bool linked = false) const {
        const uint64_t to = get_noc_multicast_addr(x_start, y_start, x_end, y_end, dst_sem.address_);
        stripesim::niu::send_multicast<4>(
            {noc.get_noc_id(), num_dests, linked, has_flag(opts, NocOptions::MCAST_INCL_SRC)},
            write_reg_cmd_buf, address_, to, 4);
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    FORCE_INLINE void set_multicast(const Noc& noc, uint32_t x_start, uint32_t y_start, uint32_t x_end,
                                    uint32_t y_end, uint32_t num_dests, bool linked = false) const {
        relay_multicast<opts>(noc, *this, x_start, y_start, x_end, y_end, num_dests, linked);
    }

    template <Noc::McastMode mcast_mode, class... Arguments>
    FORCE_INLINE void set_multicast(const Noc& noc, Arguments... arguments) const {
        set_multicast<Noc::option(mcast_mode)>(noc, arguments...);
    }

private:
    FORCE_INLINE volatile uint32_t* word() const { return &stripesim::word_at(address_); }

    uint32_t address_;
};
