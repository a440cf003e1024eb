#pragma once

#include <cstddef>

#include "../base/marker.hpp"

namespace tensor_accessor {

class Page {
public:
    constexpr Page(uint64_t noc_addr, uint32_t page_id) : noc_addr_(noc_addr), page_id_(page_id) {}

    constexpr uint64_t noc_addr() const { return noc_addr_; }
    constexpr uint32_t page_id() const { return page_id_; }

private:
    uint64_t noc_addr_;
    uint32_t page_id_;
};

/// Steps through the positions of a `Walk`, which has `page_at(position)` and `holds_page(position)`.
template <class Walk>
class PageIterator {
public:
    using value_type = Page;
    using difference_type = ptrdiff_t;
    using reference = const Page&;
    using pointer = const Page*;

    FORCE_INLINE PageIterator(Walk walk, uint32_t position, uint32_t end)
        : walk_(walk), position_(position), end_(end) {
        *this += 0;
    }

    FORCE_INLINE const Page& operator*() const { return page_ = walk_.page_at(position_); }
    FORCE_INLINE const Page* operator->() const { return &**this; }
    FORCE_INLINE Page operator[](difference_type steps) const { return *(*this + steps); }

    FORCE_INLINE PageIterator& operator+=(difference_type steps) {
        position_ += steps;
        while (position_ < end_ && !walk_.holds_page(position_)) ++position_;
        if (position_ > end_) position_ = end_;
        return *this;
    }
    FORCE_INLINE PageIterator operator+(difference_type steps) const { return PageIterator(*this) += steps; }
    FORCE_INLINE PageIterator& operator++() { return *this += 1; }
    FORCE_INLINE PageIterator operator++(int) {
        const PageIterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(const PageIterator& other) const { return position_ == other.position_; }
    bool operator!=(const PageIterator& other) const { return position_ != other.position_; }
    bool operator<(const PageIterator& other) const { return position_ < other.position_; }

private:
    Walk walk_;
    uint32_t position_;
    uint32_t end_;
    mutable Page page_{0, 0};
};

template <class Walk>
struct PageRange {
    using iterator = PageIterator<Walk>;

    Walk walk;
    uint32_t first;
    uint32_t last;

    FORCE_INLINE iterator begin() const { return {walk, first, last}; }
    FORCE_INLINE iterator end() const { return {walk, last, last}; }
};

/// A tensor's pages in the order of their ids.
template <class Accessor>
struct TensorWalk {
    const Accessor* accessor;
    uint8_t noc;

    static constexpr bool holds_page(uint32_t) { return true; }
    FORCE_INLINE Page page_at(uint32_t id) const { return {accessor->get_noc_addr(id, 0, noc), id}; }
};

/// A shard's pages in the order of their addresses. A shard at the tensor's edge has slots with no page.
template <class Accessor>
struct ShardWalk {
    const Accessor* accessor;
    uint32_t shard;
    uint64_t shard_address;

    FORCE_INLINE bool holds_page(uint32_t slot) const { return id_at(slot) != no_page; }
    FORCE_INLINE Page page_at(uint32_t slot) const {
        return {shard_address + slot * accessor->page_size, id_at(slot)};
    }

private:
    static constexpr uint32_t no_page = -1;

    FORCE_INLINE uint32_t id_at(uint32_t slot) const {
        const auto& spec = accessor->dspec();
        uint32_t id = 0;
        uint32_t outer = shard;
#pragma GCC unroll 8
        for (int i = spec.rank() - 1; i >= 0; --i) {
            const uint32_t extent = spec.shard_shape()[i];
            const uint32_t coordinate = outer % spec.shard_grid()[i] * extent + slot % extent;
            if (coordinate >= spec.tensor_shape()[i]) return no_page;
            id += coordinate * spec.tensor_strides()[i];
            outer /= spec.shard_grid()[i];
            slot /= extent;
        }
        return id;
    }
};

}  // namespace tensor_accessor
