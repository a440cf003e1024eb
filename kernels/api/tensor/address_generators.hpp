#pragma once

#include <algorithm>

#include "../noc/reads.hpp"
#include "../noc/writes.hpp"

namespace stripesim {

template <bool DRAM>
inline constexpr uint32_t page_alignment = DRAM ? DRAM_ALIGNMENT : L1_ALIGNMENT;

/// tt-metal multiplies by the bank count's reciprocal, where GCC would divide. It is exact for ids below
/// 2^31.
template <uint32_t banks>
FORCE_INLINE uint32_t row_of(uint32_t id) {
    if (is_power_of_2(banks) || __builtin_constant_p(id)) return id / banks;
    if (__builtin_constant_p(id < banks) && id < banks) return 0;
    constexpr int shift = 63 - __builtin_clz(banks);
    constexpr auto reciprocal = static_cast<uint32_t>((uint64_t{1} << shift) / banks + 1);
    // Written in C++, the product would become a 64-bit counter in a loop over pages, which is slower.
    uint32_t high;
    asm("mulhu %0, %1, %2" : "=r"(high) : "r"(id), "r"(reciprocal));
    return high >> (shift - 32);
}

/// Pages go to the banks in turn, and lie `stride` apart within a bank.
template <bool DRAM>
FORCE_INLINE uint64_t interleaved_address(uint32_t id, uint32_t stride, uint32_t base, uint32_t offset,
                                          uint8_t noc) {
    constexpr uint32_t banks = DRAM ? NUM_DRAM_BANKS : NUM_L1_BANKS;
    const uint32_t row = row_of<banks>(id);
    const uint32_t bank = id - row * banks;
    if constexpr (!DRAM) offset += bank_to_l1_offset[bank];
    return get_noc_addr_from_bank_id<DRAM>(bank, base + row * stride + offset, noc);
}

/// As tt-metal's generators reckon it: they take any format that is not listed here for `Bfp8`.
FORCE_INLINE constexpr uint32_t tile_bytes(DataFormat format, uint32_t elements) {
    const uint32_t exponents = elements == 1024 ? 64 : elements == 512 ? 32 : 16;
    switch (format) {
        case DataFormat::Float32:
        case DataFormat::Int32:
        case DataFormat::UInt32: return elements * 4;
        case DataFormat::Float16:
        case DataFormat::Float16_b:
        case DataFormat::UInt16: return elements * 2;
        case DataFormat::UInt8: return elements;
        case DataFormat::Bfp4:
        case DataFormat::Bfp4_b: return elements / 2 + exponents;
        case DataFormat::Bfp2:
        case DataFormat::Bfp2_b: return elements / 4 + exponents;
        default: return elements + exponents;
    }
}

}  // namespace stripesim

/// The members through which kernels of 2024 move pages. A base class would take the first place in the
/// generators' initialiser lists.
#define STRIPESIM_PAGE_MEMBERS(page_bytes)                                                                  \
    FORCE_INLINE void noc_async_read_partial_page(uint32_t id, uint32_t dest_addr, uint32_t size,           \
                                                  uint32_t offset, uint8_t noc = noc_index) const {         \
        noc_async_read(get_noc_addr(id, offset, noc), dest_addr, size, noc);                                \
    }                                                                                                       \
    FORCE_INLINE void noc_async_read_page(uint32_t id, uint32_t dest_addr, uint32_t offset = 0,             \
                                          uint8_t noc = noc_index) const {                                  \
        noc_async_read_partial_page(id, dest_addr, page_bytes, offset, noc);                                \
    }                                                                                                       \
    FORCE_INLINE void noc_async_read_tile(uint32_t id, uint32_t dest_addr, uint32_t offset = 0,             \
                                          uint8_t noc = noc_index) const {                                  \
        noc_async_read_page(id, dest_addr, offset, noc);                                                    \
    }                                                                                                       \
    FORCE_INLINE void noc_async_write_page(uint32_t id, uint32_t src_addr, uint32_t size,                   \
                                           uint32_t offset = 0, uint8_t noc = noc_index) const {            \
        noc_async_write(src_addr, get_noc_addr(id, offset, noc), size, noc);                                \
    }                                                                                                       \
    FORCE_INLINE void noc_async_write_tile(uint32_t id, uint32_t src_addr, uint8_t noc = noc_index) const { \
        noc_async_write_page(id, src_addr, page_bytes, 0, noc);                                             \
    }

template <bool DRAM>
struct InterleavedAddrGen {
    static constexpr bool is_dram = DRAM;
    uint32_t bank_base_address;
    uint32_t page_size;
    uint32_t aligned_page_size = align_power_of_2(page_size, stripesim::page_alignment<DRAM>);

    FORCE_INLINE uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return stripesim::interleaved_address<DRAM>(id, aligned_page_size, bank_base_address, offset, noc);
    }

    STRIPESIM_PAGE_MEMBERS(page_size)
};

/// Pages lie a tile apart, whatever `page_size` says.
template <bool DRAM, uint32_t tile_hw = 1024>
struct InterleavedAddrGenFast {
    static constexpr bool is_dram = DRAM;
    uint32_t bank_base_address;
    uint32_t page_size;
    DataFormat data_format;

    FORCE_INLINE uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        const uint32_t stride = stripesim::tile_bytes(data_format, tile_hw);
        return stripesim::interleaved_address<DRAM>(id, stride, bank_base_address, offset, noc);
    }

    STRIPESIM_PAGE_MEMBERS(page_size)
};

template <bool DRAM>
struct InterleavedPow2AddrGen {
    static constexpr bool is_dram = DRAM;
    uint32_t bank_base_address;
    uint32_t log_base_2_of_page_size;

    FORCE_INLINE uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        const uint32_t stride =
            std::max(uint32_t{1} << log_base_2_of_page_size, stripesim::page_alignment<DRAM>);
        return stripesim::interleaved_address<DRAM>(id, stride, bank_base_address, offset, noc);
    }

    STRIPESIM_PAGE_MEMBERS(1 << log_base_2_of_page_size)
};

/// A type of its own, because helpers overload on it.
template <bool DRAM>
struct InterleavedPow2AddrGenFast {
    static constexpr bool is_dram = DRAM;
    uint32_t bank_base_address;
    uint32_t log_base_2_of_page_size;

    FORCE_INLINE uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return InterleavedPow2AddrGen<DRAM>{bank_base_address, log_base_2_of_page_size}.get_noc_addr(
            id, offset, noc);
    }

    STRIPESIM_PAGE_MEMBERS(1 << log_base_2_of_page_size)
};

template <bool DRAM, bool is_size_pow2>
FORCE_INLINE auto get_interleaved_addr_gen(uint32_t base_addr, uint32_t page_size, uint32_t log2_page_size) {
    if constexpr (is_size_pow2) {
        return InterleavedPow2AddrGen<DRAM>{base_addr, log2_page_size};
    } else {
        return InterleavedAddrGen<DRAM>{base_addr, page_size};
    }
}

/// `size` is the logarithm if the page size is a power of two.
template <bool DRAM, bool is_size_pow2>
FORCE_INLINE auto get_interleaved_addr_gen(uint32_t base_addr, uint32_t size) {
    return get_interleaved_addr_gen<DRAM, is_size_pow2>(base_addr, size, size);
}

template <bool DRAM, uint32_t page_size>
FORCE_INLINE auto get_interleaved_addr_gen(uint32_t base_addr) {
    return get_interleaved_addr_gen<DRAM, is_power_of_2(page_size)>(base_addr, page_size,
                                                                    __builtin_ctz(page_size));
}

FORCE_INLINE uint64_t get_dram_noc_addr(uint32_t id, uint32_t page_size, uint32_t bank_base_address,
                                        uint32_t offset = 0, uint8_t noc = noc_index) {
    return InterleavedAddrGen<true>{bank_base_address, page_size}.get_noc_addr(id, offset, noc);
}

FORCE_INLINE uint64_t get_l1_noc_addr(uint32_t id, uint32_t page_size, uint32_t bank_base_address,
                                      uint32_t offset = 0, uint8_t noc = noc_index) {
    return InterleavedAddrGen<false>{bank_base_address, page_size}.get_noc_addr(id, offset, noc);
}
