#pragma once

#include "address_generators.hpp"
#include "distribution_spec.hpp"
#include "pages.hpp"

namespace stripesim {
/// Kernels declare their accessors `const`. GCC 12 keeps such an object in memory, and reloads it for every
/// transfer, unless it has a `mutable` member.
struct KeepsOwnerInRegisters {};
}  // namespace stripesim

/// Finds the pages of a sharded tensor. Shards go to the banks in turn and lie one after another, each at its
/// full size even at the tensor's edge.
template <class DSpecT>
struct TensorAccessor {
    using DSpec = DSpecT;
    static constexpr bool is_dram = DSpec::is_dram;

    struct PageMapping {
        size_t bank_id;
        size_t bank_page_offset;
    };

    uint32_t bank_base_address;
    uint32_t page_size;

    template <size_t CTA, size_t CRTA>
    FORCE_INLINE constexpr TensorAccessor(
        const TensorAccessorArgs<CTA, CRTA>& args, size_t address,
        uint32_t page_bytes = TensorAccessorArgs<CTA, CRTA>::AlignedPageSize)
        : bank_base_address(address), page_size(page_bytes), spec_(args) {}

    template <uint32_t CTA, uint32_t ADDRESS>
    FORCE_INLINE TensorAccessor(tensor_accessor::TensorAccessorBindingToken<CTA, ADDRESS> token)
        : TensorAccessor(token.args, get_common_arg_val<uint32_t>(ADDRESS / 4)) {}

    constexpr const DSpec& dspec() const { return spec_; }
    constexpr uint32_t get_aligned_page_size() const { return page_size; }
    constexpr uint32_t get_bank_base_address() const { return bank_base_address; }

    FORCE_INLINE PageMapping get_bank_and_offset(uint32_t page_id) const {
        typename DSpec::Shape coordinates{};
#pragma GCC unroll 8
        for (int i = spec_.rank() - 1; i > 0; --i) {
            coordinates[i] = page_id % spec_.tensor_shape()[i];
            page_id /= spec_.tensor_shape()[i];
        }
        coordinates[0] = page_id;
        return get_bank_and_offset(coordinates);
    }

    template <class Coordinates, class = decltype(std::declval<const Coordinates&>()[0])>
    FORCE_INLINE PageMapping get_bank_and_offset(const Coordinates& page_coord) const {
        uint32_t shard = 0;
        uint32_t slot = 0;
#pragma GCC unroll 8
        for (int i = spec_.rank() - 1; i >= 0; --i) {
            shard += page_coord[i] / spec_.shard_shape()[i] * spec_.shard_grid_strides()[i];
            slot += page_coord[i] % spec_.shard_shape()[i] * spec_.shard_strides()[i];
        }
        return locate(shard, slot);
    }

    FORCE_INLINE uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return address_of(get_bank_and_offset(page_id), offset, noc);
    }

    template <class Coordinates, class = decltype(std::declval<const Coordinates&>()[0])>
    FORCE_INLINE uint64_t get_noc_addr(const Coordinates& page_coord, uint32_t offset = 0,
                                       uint8_t noc = noc_index) const {
        return address_of(get_bank_and_offset(page_coord), offset, noc);
    }

    FORCE_INLINE uint64_t get_shard_noc_addr(uint32_t shard_id, uint32_t offset = 0,
                                             uint8_t noc = noc_index) const {
        return address_of(locate(shard_id, 0), offset, noc);
    }

    FORCE_INLINE bool is_local_bank(uint32_t x, uint32_t y, uint8_t noc = noc_index) const {
        return stripesim::is_this_core(x, y, noc);
    }
    FORCE_INLINE bool is_local_addr(uint64_t noc_addr, uint8_t noc = noc_index) const {
        return stripesim::is_in_this_core(noc_addr, noc);
    }
    FORCE_INLINE bool is_local_page(uint32_t page_id, uint8_t noc = noc_index) const {
        return is_local_addr(get_noc_addr(page_id, 0, noc), noc);
    }
    FORCE_INLINE bool is_local_shard(uint32_t shard_id, uint8_t noc = noc_index) const {
        return is_local_addr(get_shard_noc_addr(shard_id, 0, noc), noc);
    }

    /// An end of 0 means all.
    FORCE_INLINE tensor_accessor::PageRange<tensor_accessor::TensorWalk<TensorAccessor>> pages(
        uint32_t start_page_id = 0, uint32_t end_page_id = 0, uint8_t noc = noc_index) const {
        return {{this, noc}, start_page_id, end_page_id != 0 ? end_page_id : spec_.tensor_volume()};
    }

    FORCE_INLINE tensor_accessor::PageRange<tensor_accessor::ShardWalk<TensorAccessor>> shard_pages(
        uint32_t shard_id, uint32_t start_page_offset = 0, uint32_t end_page_offset = 0,
        uint8_t noc = noc_index) const {
        return {{this, shard_id, get_shard_noc_addr(shard_id, 0, noc)},
                start_page_offset,
                end_page_offset != 0 ? end_page_offset : spec_.shard_volume()};
    }

private:
    FORCE_INLINE PageMapping locate(uint32_t shard, uint32_t slot) const {
        const uint32_t banks = spec_.num_banks();
        return {shard % banks, shard / banks * spec_.shard_volume() + slot};
    }

    FORCE_INLINE uint64_t address_of(PageMapping page, uint32_t offset, uint8_t noc) const {
        const uint32_t xy = spec_.packed_xy_coords()[page.bank_id];
        const uint32_t address = bank_base_address + page.bank_page_offset * page_size + offset;
        return is_dram ? get_noc_addr_from_bank_id<true>(xy >> 8, address, noc)
                       : NOC_XY_ADDR(xy >> 8, xy & 0xFF, address);
    }

    DSpec spec_;
    [[no_unique_address]] mutable stripesim::KeepsOwnerInRegisters unused_{};
};

template <bool IsDram, uint32_t page_map_flags>
struct TensorAccessor<tensor_accessor::InterleavedSpec<IsDram, page_map_flags>> : InterleavedAddrGen<IsDram> {
    using DSpec = tensor_accessor::InterleavedSpec<IsDram, page_map_flags>;

    template <size_t CTA, size_t CRTA>
    FORCE_INLINE constexpr TensorAccessor(
        const TensorAccessorArgs<CTA, CRTA>&, uint32_t address,
        uint32_t page_bytes = TensorAccessorArgs<CTA, CRTA>::AlignedPageSize)
        : InterleavedAddrGen<IsDram>{address, page_bytes} {}

    template <uint32_t CTA, uint32_t ADDRESS>
    FORCE_INLINE TensorAccessor(tensor_accessor::TensorAccessorBindingToken<CTA, ADDRESS> token)
        : TensorAccessor(token.args, get_common_arg_val<uint32_t>(ADDRESS / 4)) {}

    /// As in tt-metal, this is the constructor's page size, and not rounded up.
    constexpr uint32_t get_aligned_page_size() const { return this->page_size; }
    constexpr uint32_t get_bank_base_address() const { return this->bank_base_address; }

    FORCE_INLINE uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return InterleavedAddrGen<IsDram>::get_noc_addr(DSpec::page_map.slot_of(page_id), offset, noc);
    }

    FORCE_INLINE tensor_accessor::PageRange<tensor_accessor::TensorWalk<TensorAccessor>> pages(
        uint32_t start_page_id, uint32_t end_page_id, uint8_t noc = noc_index) const {
        return {{this, noc}, start_page_id, end_page_id};
    }

private:
    [[no_unique_address]] mutable stripesim::KeepsOwnerInRegisters unused_{};
};

template <size_t CTA, size_t CRTA, class... AddressAndPageSize>
TensorAccessor(const TensorAccessorArgs<CTA, CRTA>&, AddressAndPageSize...)
    -> TensorAccessor<tensor_accessor::SpecFor<TensorAccessorArgs<CTA, CRTA>>>;

template <uint32_t CTA, uint32_t ADDRESS>
TensorAccessor(tensor_accessor::TensorAccessorBindingToken<CTA, ADDRESS>)
    -> TensorAccessor<tensor_accessor::SpecFor<TensorAccessorArgs<CTA>>>;
