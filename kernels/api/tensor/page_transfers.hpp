#pragma once

#include "tensor_accessor.hpp"

// These take any type with `get_noc_addr(id, offset, noc)`, the user's own address generators included.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, not expressions
#define STRIPESIM_TRAIT(name, member)   \
    template <class T, class = void>    \
    inline constexpr bool name = false; \
    template <class T>                  \
    inline constexpr bool name<T, std::void_t<decltype(std::declval<T>().member)>> = true
// NOLINTEND(bugprone-macro-parentheses)

STRIPESIM_TRAIT(has_get_noc_addr_v, get_noc_addr(uint32_t{}, uint32_t{}, uint8_t{}));
STRIPESIM_TRAIT(has_get_aligned_page_size_v, get_aligned_page_size());
STRIPESIM_TRAIT(has_page_size_v, page_size);
STRIPESIM_TRAIT(has_log_base_2_of_page_size_v, log_base_2_of_page_size);

template <class T>
inline constexpr bool has_required_addrgen_traits_v = has_get_noc_addr_v<T> &&
                                                      (has_get_aligned_page_size_v<T> || has_page_size_v<T> ||
                                                       has_log_base_2_of_page_size_v<T>);

namespace stripesim {

template <class AddrGen>
FORCE_INLINE uint32_t page_bytes(const AddrGen& generator) {
    if constexpr (has_get_aligned_page_size_v<AddrGen>) {
        return generator.get_aligned_page_size();
    } else if constexpr (has_page_size_v<AddrGen>) {
        return generator.page_size;
    } else {
        return 1 << generator.log_base_2_of_page_size;
    }
}

}  // namespace stripesim

template <class AddrGen, class = std::enable_if_t<has_get_noc_addr_v<AddrGen>>>
FORCE_INLINE uint64_t get_noc_addr(uint32_t id, const AddrGen& addrgen, uint32_t offset = 0,
                                   uint8_t noc = noc_index) {
    return addrgen.get_noc_addr(id, offset, noc);
}

/// For older kernels that spell out the kind of memory.
template <bool DRAM, class AddrGen, class = std::enable_if_t<has_get_noc_addr_v<AddrGen>>>
FORCE_INLINE uint64_t get_noc_addr(uint32_t id, const AddrGen& addrgen, uint32_t offset = 0,
                                   uint8_t noc = noc_index) {
    return addrgen.get_noc_addr(id, offset, noc);
}

/// Reads a whole page's length, even from an offset.
template <class AddrGen, bool enable_noc_tracing = true>
FORCE_INLINE void noc_async_read_page(uint32_t id, const AddrGen& addrgen, uint32_t dst_local_l1_addr,
                                      uint32_t offset = 0, uint8_t noc = noc_index) {
    noc_async_read(addrgen.get_noc_addr(id, offset, noc), dst_local_l1_addr, stripesim::page_bytes(addrgen),
                   noc);
}

template <class AddrGen>
FORCE_INLINE void noc_async_read_tile(uint32_t id, const AddrGen& addrgen, uint32_t dst_local_l1_addr,
                                      uint32_t offset = 0, uint8_t noc = noc_index) {
    noc_async_read_page(id, addrgen, dst_local_l1_addr, offset, noc);
}

/// A size of 0 means one page.
template <class AddrGen, bool enable_noc_tracing = true, bool posted = false>
FORCE_INLINE void noc_async_write_page(uint32_t id, const AddrGen& addrgen, uint32_t src_local_l1_addr,
                                       uint32_t size = 0, uint32_t offset = 0, uint8_t noc = noc_index) {
    noc_async_write<stripesim::niu::any_size, true, posted>(
        src_local_l1_addr, addrgen.get_noc_addr(id, offset, noc),
        size != 0 ? size : stripesim::page_bytes(addrgen), noc);
}

template <class AddrGen>
FORCE_INLINE void noc_async_write_tile(uint32_t id, const AddrGen& addrgen, uint32_t src_local_l1_addr,
                                       uint8_t noc = noc_index) {
    noc_async_write_page(id, addrgen, src_local_l1_addr, 0, 0, noc);
}

// In 2025 these two took the generator's template arguments.

template <bool DRAM, uint32_t tile_hw>
FORCE_INLINE void noc_async_read_tile(uint32_t id, const InterleavedAddrGenFast<DRAM, tile_hw>& addrgen,
                                      uint32_t dst_local_l1_addr, uint32_t offset = 0,
                                      uint8_t noc = noc_index) {
    addrgen.noc_async_read_tile(id, dst_local_l1_addr, offset, noc);
}

template <bool DRAM, uint32_t tile_hw>
FORCE_INLINE void noc_async_write_tile(uint32_t id, const InterleavedAddrGenFast<DRAM, tile_hw>& addrgen,
                                       uint32_t src_local_l1_addr, uint8_t noc = noc_index) {
    addrgen.noc_async_write_tile(id, src_local_l1_addr, noc);
}

template <class DSpec>
FORCE_INLINE void noc_async_read_shard(uint32_t shard_id, const TensorAccessor<DSpec>& s,
                                       uint32_t dst_local_l1_addr, uint8_t noc = noc_index) {
    noc_async_read(s.get_shard_noc_addr(shard_id, 0, noc), dst_local_l1_addr,
                   s.dspec().shard_volume() * s.page_size, noc);
}

template <class DSpec, bool posted = false>
FORCE_INLINE void noc_async_write_shard(uint32_t shard_id, const TensorAccessor<DSpec>& s,
                                        uint32_t src_local_l1_addr, uint8_t noc = noc_index) {
    noc_async_write<stripesim::niu::any_size, true, posted>(src_local_l1_addr,
                                                            s.get_shard_noc_addr(shard_id, 0, noc),
                                                            s.dspec().shard_volume() * s.page_size, noc);
}
