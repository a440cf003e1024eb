#pragma once

#include "../tensor/accessor_tuples.hpp"
#include "core_local_mem.hpp"

struct UnicastEndpoint {};
struct MulticastEndpoint {};

enum class AllocatorBankType { L1, DRAM };

template <AllocatorBankType bank_type>
struct AllocatorBank {};

template <class Accessor>
struct PageView {
    const Accessor& accessor;

    constexpr explicit PageView(const Accessor& viewed) : accessor(viewed) {}
    FORCE_INLINE uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return accessor.get_noc_addr(page_id, offset, noc);
    }
};

template <class Accessor>
struct ShardView {
    const Accessor& accessor;

    constexpr explicit ShardView(const Accessor& viewed) : accessor(viewed) {}
    FORCE_INLINE uint64_t get_noc_addr(uint32_t shard_id, uint32_t offset = 0,
                                       uint8_t noc = noc_index) const {
        return accessor.get_shard_noc_addr(shard_id, offset, noc);
    }
};

namespace stripesim::operand {

// The arguments that pick a place in an operand. Each gives its NoC address, whose low word is the local one.

struct PageArgs {
    uint32_t page_id{}, offset_bytes{};

    template <class Accessor>
    FORCE_INLINE uint64_t address_in(const Accessor& accessor, uint8_t noc) const {
        return accessor.get_noc_addr(page_id, offset_bytes, noc);
    }
};

struct ShardArgs {
    uint32_t shard_id{}, offset_bytes{};

    template <class Accessor>
    FORCE_INLINE uint64_t address_in(const ShardView<Accessor>& view, uint8_t noc) const {
        return view.get_noc_addr(shard_id, offset_bytes, noc);
    }
};

struct OffsetArgs {
    uint32_t offset_bytes{};

    FORCE_INLINE uint64_t address_in(const tensor_accessor::Page& page, uint8_t) const {
        return page.noc_addr() + offset_bytes;
    }
};

struct UnicastArgs {
    uint32_t noc_x{}, noc_y{}, addr{};

    FORCE_INLINE uint64_t address_in(UnicastEndpoint, uint8_t) const {
        return get_noc_addr(noc_x, noc_y, addr);
    }
};

struct BankArgs {
    uint32_t bank_id{}, addr{};

    template <AllocatorBankType type>
    FORCE_INLINE uint64_t address_in(AllocatorBank<type>, uint8_t noc) const {
        return get_noc_addr_from_bank_id<type == AllocatorBankType::DRAM>(bank_id, addr, noc);
    }
};

/// An operand with one address for each value of `Args`, as a source and as a destination.
template <class Args>
struct Remote {
    using src_args_type = Args;
    using dst_args_type = Args;

    template <Noc::AddressType type, class Operand>
    static FORCE_INLINE auto src_addr(const Operand& operand, const Noc& noc, const Args& args) {
        using Address = std::conditional_t<type == Noc::AddressType::NOC, uint64_t, uint32_t>;
        return static_cast<Address>(args.address_in(operand, noc.get_noc_id()));
    }

    template <Noc::AddressType type, class Operand>
    static FORCE_INLINE auto dst_addr(const Operand& operand, const Noc& noc, const Args& args) {
        return src_addr<type>(operand, noc, args);
    }
};

template <Noc::AddressType type>
FORCE_INLINE uint32_t local_only(uint32_t address) {
    static_assert(type == Noc::AddressType::LOCAL_L1,
                  "a circular buffer or CoreLocalMem can only be the local end of a transfer");
    return address;
}

/// Data leaves a circular buffer at its read pointer, and arrives at its write pointer.
struct Fifo {
    using src_args_type = OffsetArgs;
    using dst_args_type = OffsetArgs;
    struct dst_args_mcast_type {
        uint32_t noc_x_start{}, noc_y_start{}, noc_x_end{}, noc_y_end{}, offset_bytes{};
    };

    template <Noc::AddressType type, class Buffer>
    static FORCE_INLINE uint32_t src_addr(const Buffer& cb, const Noc&, const OffsetArgs& args) {
        return local_only<type>(cb.get_read_ptr() + args.offset_bytes);
    }

    template <Noc::AddressType type, class Buffer>
    static FORCE_INLINE uint32_t dst_addr(const Buffer& cb, const Noc&, const OffsetArgs& args) {
        return local_only<type>(cb.get_write_ptr() + args.offset_bytes);
    }

    template <Noc::AddressType type, class Buffer>
    static FORCE_INLINE uint64_t dst_addr_mcast(const Buffer& cb, const Noc&,
                                                const dst_args_mcast_type& args) {
        return get_noc_multicast_addr(args.noc_x_start, args.noc_y_start, args.noc_x_end, args.noc_y_end,
                                      cb.get_write_ptr() + args.offset_bytes);
    }
};

}  // namespace stripesim::operand

namespace experimental {

template <class DSpec>
struct noc_traits_t<TensorAccessor<DSpec>> : stripesim::operand::Remote<stripesim::operand::PageArgs> {};
template <bool DRAM>
struct noc_traits_t<InterleavedAddrGen<DRAM>> : stripesim::operand::Remote<stripesim::operand::PageArgs> {};
template <bool DRAM, uint32_t tile_hw>
struct noc_traits_t<InterleavedAddrGenFast<DRAM, tile_hw>>
    : stripesim::operand::Remote<stripesim::operand::PageArgs> {};
template <class Accessor>
struct noc_traits_t<PageView<Accessor>> : stripesim::operand::Remote<stripesim::operand::PageArgs> {};
template <>
struct noc_traits_t<AbstractTensorAccessorWrapper>
    : stripesim::operand::Remote<stripesim::operand::PageArgs> {};
template <class Accessor>
struct noc_traits_t<ShardView<Accessor>> : stripesim::operand::Remote<stripesim::operand::ShardArgs> {};
template <>
struct noc_traits_t<tensor_accessor::Page> : stripesim::operand::Remote<stripesim::operand::OffsetArgs> {};
template <>
struct noc_traits_t<UnicastEndpoint> : stripesim::operand::Remote<stripesim::operand::UnicastArgs> {};
template <AllocatorBankType bank_type>
struct noc_traits_t<AllocatorBank<bank_type>> : stripesim::operand::Remote<stripesim::operand::BankArgs> {};
template <>
struct noc_traits_t<CircularBuffer> : stripesim::operand::Fifo {};
template <>
struct noc_traits_t<DataflowBuffer> : stripesim::operand::Fifo {};
template <CircularBuffer::AddrSelector selector>
struct noc_traits_t<CircularBufferView<selector>> : stripesim::operand::Fifo {};

template <class T, class AddressType>
struct noc_traits_t<CoreLocalMem<T, AddressType>> {
    using src_args_type = stripesim::operand::OffsetArgs;
    using dst_args_type = stripesim::operand::OffsetArgs;

    template <Noc::AddressType type>
    static FORCE_INLINE uint32_t src_addr(const CoreLocalMem<T, AddressType>& memory, const Noc&,
                                          const src_args_type& args) {
        return stripesim::operand::local_only<type>(memory.get_address() + args.offset_bytes);
    }

    template <Noc::AddressType type>
    static FORCE_INLINE uint32_t dst_addr(const CoreLocalMem<T, AddressType>& memory, const Noc& noc,
                                          const dst_args_type& args) {
        return src_addr<type>(memory, noc, args);
    }
};

template <>
struct noc_traits_t<MulticastEndpoint> {
    struct dst_args_mcast_type {
        uint32_t noc_x_start{}, noc_y_start{}, noc_x_end{}, noc_y_end{}, addr{};
    };

    template <Noc::AddressType type>
    static FORCE_INLINE uint64_t dst_addr_mcast(MulticastEndpoint, const Noc&,
                                                const dst_args_mcast_type& args) {
        return get_noc_multicast_addr(args.noc_x_start, args.noc_y_start, args.noc_x_end, args.noc_y_end,
                                      args.addr);
    }
};

}  // namespace experimental
