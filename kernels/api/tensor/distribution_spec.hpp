#pragma once

#include <array>

#include "accessor_args.hpp"

namespace tensor_accessor {

/// How an interleaved tensor's pages are dealt out.
template <bool IsDram, uint32_t page_map_flags = 0>
struct InterleavedSpec {
    static constexpr bool is_interleaved = true;
    static constexpr bool is_dram = IsDram;
    static constexpr auto page_map = stripesim::abi::PageMap::from_flags(page_map_flags);
};

/// A sharded tensor's shapes, in pages and outermost dimension first, and what follows from them.
template <uint32_t capacity>
struct Shapes {
    using Shape = std::array<uint32_t, capacity>;

    uint32_t rank = 0;
    uint32_t tensor_volume = 1;
    uint32_t shard_volume = 1;
    uint32_t num_shards = 1;
    Shape tensor{}, shard{}, grid{}, tensor_strides{}, shard_strides{}, grid_strides{};

    template <class Args>
    constexpr explicit Shapes(const Args& args) : rank(args.get_rank()) {
        for (uint32_t i = rank; i-- > 0;) {
            tensor[i] = args.tensor_extent(i);
            shard[i] = args.shard_extent(i);
            grid[i] = (tensor[i] + shard[i] - 1) / shard[i];
            tensor_strides[i] = tensor_volume;
            shard_strides[i] = shard_volume;
            grid_strides[i] = num_shards;
            tensor_volume *= tensor[i];
            shard_volume *= shard[i];
            num_shards *= grid[i];
        }
    }
};

/// How a sharded tensor is cut up. What the compile-time arguments fix costs nothing at run time.
template <class Args>
class DistributionSpec {
    static constexpr bool has_static_shapes = !Args::tensor_shape_is_crta && !Args::shard_shape_is_crta;
    using OwnShapes = Shapes<Args::rank_is_crta ? MAX_RANK : Args::RankCT>;

public:
    static constexpr bool is_interleaved = false;
    static constexpr bool is_dram = Args::is_dram;
    static constexpr bool has_static_rank = !Args::rank_is_crta;
    static constexpr uint32_t rank_ct = Args::RankCT;
    using Shape = typename OwnShapes::Shape;

    constexpr explicit DistributionSpec(const Args& args) : args_(args), shapes_(args) {}

    constexpr uint32_t rank() const { return has_static_rank ? rank_ct : shapes().rank; }
    constexpr uint32_t num_banks() const { return args_.get_num_banks(); }
    constexpr uint32_t tensor_volume() const { return shapes().tensor_volume; }
    constexpr uint32_t shard_volume() const { return shapes().shard_volume; }
    constexpr const Shape& tensor_shape() const { return shapes().tensor; }
    constexpr const Shape& shard_shape() const { return shapes().shard; }
    constexpr const Shape& shard_grid() const { return shapes().grid; }
    constexpr const Shape& tensor_strides() const { return shapes().tensor_strides; }
    constexpr const Shape& shard_strides() const { return shapes().shard_strides; }
    constexpr const Shape& shard_grid_strides() const { return shapes().grid_strides; }

    /// Each bank as `x << 8 | y`. In DRAM, x is the bank's number.
    FORCE_INLINE const uint16_t* packed_xy_coords() const {
        if constexpr (Args::bank_coords_is_crta) {
            return reinterpret_cast<const uint16_t*>(get_common_arg_addr(args_.bank_coords_crta_offset()));
        } else {
            return static_coords.data();
        }
    }

private:
    constexpr const OwnShapes& shapes() const {
        if constexpr (has_static_shapes) {
            return static_shapes;
        } else {
            return shapes_;
        }
    }

    static constexpr auto unpack_coords() {
        std::array<uint16_t, Args::NumBanksCT> coords{};
        for (uint32_t bank = 0; bank < coords.size(); ++bank) {
            coords[bank] = kernel_compile_time_args[Args::BankCoordsCTAOffset + bank / 2] >> 16 * (bank % 2);
        }
        return coords;
    }

    // These two are instantiated only if they are used.
    static constexpr OwnShapes static_shapes{Args{}};
    static constexpr std::array<uint16_t, Args::NumBanksCT> static_coords = unpack_coords();

    Args args_;
    std::conditional_t<has_static_shapes, Args, OwnShapes> shapes_;
};

template <class Args>
using SpecFor = std::conditional_t<Args::is_sharded, DistributionSpec<Args>,
                                   InterleavedSpec<Args::is_dram, Args::page_map.flags()>>;

}  // namespace tensor_accessor
