#pragma once

#include "../base/circular_buffers.hpp"
#include "noc.hpp"

namespace stripesim {

/// What `scoped_lock` returns. On a card it only informs a debugging tool.
struct ScopedLock {
    ~ScopedLock() {}
};

/// What `CircularBuffer` and `DataflowBuffer` share: on these chips both are a CB.
class CircularBufferHandle {
public:
    constexpr explicit CircularBufferHandle(uint32_t id) : id_(id) {}

    FORCE_INLINE void reserve_back(int32_t num_pages) const { cb_reserve_back(id_, num_pages); }
    FORCE_INLINE void push_back(int32_t num_pages) const { cb_push_back(id_, num_pages); }
    FORCE_INLINE void wait_front(int32_t num_pages) const { cb_wait_front(id_, num_pages); }
    FORCE_INLINE void pop_front(int32_t num_pages) const { cb_pop_front(id_, num_pages); }
    FORCE_INLINE bool pages_reservable_at_back(int32_t num_pages) const {
        return cb_pages_reservable_at_back(id_, num_pages);
    }
    FORCE_INLINE bool pages_available_at_front(int32_t num_pages) const {
        return cb_pages_available_at_front(id_, num_pages);
    }
    FORCE_INLINE uint32_t get_write_ptr() const { return ::get_write_ptr(id_); }
    FORCE_INLINE uint32_t get_read_ptr() const { return ::get_read_ptr(id_); }

    constexpr uint32_t get_tile_size() const { return ::get_tile_size(id_); }
    constexpr uint32_t get_tile_hw() const { return ::get_tile_hw(id_); }
    constexpr uint32_t get_tile_num_faces() const { return ::get_tile_num_faces(id_); }
    constexpr DataFormat get_dataformat() const { return ::get_dataformat(id_); }
    ScopedLock scoped_lock() const { return {}; }

protected:
    uint32_t id_;
};

}  // namespace stripesim

class CircularBuffer : public stripesim::CircularBufferHandle {
public:
    enum class AddrSelector { WRITE_PTR, READ_PTR };

    constexpr explicit CircularBuffer(uint32_t cb_id) : CircularBufferHandle(cb_id) {}

    constexpr uint32_t get_cb_id() const { return id_; }
};

/// What `dfb::name` is.
struct DFBAccessor {
    uint16_t id;

    constexpr explicit DFBAccessor(uint16_t dfb_id) : id(dfb_id) {}
    constexpr operator uint32_t() const { return id; }
};

class DataflowBuffer : public stripesim::CircularBufferHandle {
public:
    constexpr DataflowBuffer(uint16_t id) : CircularBufferHandle(id) {}
    constexpr DataflowBuffer(DFBAccessor accessor) : CircularBufferHandle(accessor.id) {}

    constexpr uint16_t get_id() const { return id_; }
    FORCE_INLINE uint32_t get_entry_size() const { return get_local_cb_interface(id_).fifo_page_size; }
    FORCE_INLINE uint32_t get_stride_size() const { return get_entry_size(); }
    FORCE_INLINE void write_barrier(const Noc& noc) const { noc.async_write_barrier(); }
    void finish() const {}
};

/// A circular buffer whose chosen pointer serves as a source and as a destination alike.
template <CircularBuffer::AddrSelector selector>
struct CircularBufferView {
    stripesim::CircularBufferHandle cb;

    FORCE_INLINE uint32_t get_read_ptr() const {
        return selector == CircularBuffer::AddrSelector::READ_PTR ? cb.get_read_ptr() : cb.get_write_ptr();
    }
    FORCE_INLINE uint32_t get_write_ptr() const { return get_read_ptr(); }
};

template <CircularBuffer::AddrSelector selector>
constexpr CircularBufferView<selector> use(const stripesim::CircularBufferHandle& cb) {
    return {cb};
}
