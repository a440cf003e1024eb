#pragma once

#include <cstddef>

#include "../../abi/page_map.hpp"
#include "../base/arguments.hpp"

namespace tensor_accessor {

inline constexpr size_t UNKNOWN = static_cast<size_t>(-1);
inline constexpr uint32_t MAX_RANK = 8;

/// The first word of a tensor's arguments.
enum ArgFlag : uint32_t {
    Sharded = 1,
    IsDram = 2,
    RuntimeRank = 4,
    RuntimeNumBanks = 8,
    RuntimeTensorShape = 16,
    RuntimeShardShape = 32,
    RuntimeBankCoords = 64,
};

}  // namespace tensor_accessor

/// A tensor's compile-time arguments: flags, the aligned page size (from March 2026 on) and, if it is
/// sharded, rank, bank count, tensor shape, shard shape and bank coordinates. Each of those five whose
/// `Runtime` flag is set is among the common runtime arguments instead, in the same order.
template <size_t CTA_OFFSET, size_t CRTA_OFFSET = tensor_accessor::UNKNOWN>
struct TensorAccessorArgs {
    static constexpr uint32_t flags = get_ct_arg<CTA_OFFSET>();
    static constexpr bool is_sharded = flags & tensor_accessor::Sharded;
    static constexpr bool is_dram = flags & tensor_accessor::IsDram;
    static constexpr bool rank_is_crta = is_sharded && flags & tensor_accessor::RuntimeRank;
    static constexpr bool num_banks_is_crta = is_sharded && flags & tensor_accessor::RuntimeNumBanks;
    static constexpr bool tensor_shape_is_crta = is_sharded && flags & tensor_accessor::RuntimeTensorShape;
    static constexpr bool shard_shape_is_crta = is_sharded && flags & tensor_accessor::RuntimeShardShape;
    static constexpr bool bank_coords_is_crta = is_sharded && flags & tensor_accessor::RuntimeBankCoords;
    static constexpr auto page_map = stripesim::abi::PageMap::from_flags(flags);
    static_assert(flags - page_map.flags() < 128,
                  "this compile-time argument is not the first word of a tensor's accessor(...)");
    static_assert(!rank_is_crta || (tensor_shape_is_crta && shard_shape_is_crta),
                  "a run-time rank needs both shapes at run time");
    static_assert(!num_banks_is_crta || bank_coords_is_crta,
                  "a run-time bank count needs run-time coordinates");

    template <bool present, uint32_t index>
    static constexpr uint32_t word_if() {
        return present ? get_ct_arg < present ? index : CTA_OFFSET > () : 0;
    }

    static constexpr uint32_t AlignedPageSize = word_if<STRIPESIM_ACCESSOR_WORDS == 2, CTA_OFFSET + 1>();
    static constexpr uint32_t RankCTAOffset = CTA_OFFSET + STRIPESIM_ACCESSOR_WORDS;
    static constexpr uint32_t RankCT = word_if < is_sharded && !rank_is_crta, RankCTAOffset > ();
    static constexpr uint32_t NumBanksCTAOffset = RankCTAOffset + (is_sharded && !rank_is_crta);
    static constexpr uint32_t NumBanksCT = word_if < is_sharded && !num_banks_is_crta, NumBanksCTAOffset > ();
    static constexpr uint32_t TensorShapeCTAOffset = NumBanksCTAOffset + (is_sharded && !num_banks_is_crta);
    static constexpr uint32_t ShardShapeCTAOffset =
        TensorShapeCTAOffset + (tensor_shape_is_crta ? 0 : RankCT);
    static constexpr uint32_t BankCoordsCTAOffset = ShardShapeCTAOffset + (shard_shape_is_crta ? 0 : RankCT);
    static constexpr uint32_t EndCTAOffset =
        BankCoordsCTAOffset + (bank_coords_is_crta ? 0 : (NumBanksCT + 1) / 2);
    static_assert(RankCT <= tensor_accessor::MAX_RANK, "a tensor's rank is at most 8");

    constexpr TensorAccessorArgs() = default;
    constexpr explicit TensorAccessorArgs(uint32_t crta_offset) : runtime_offset_(crta_offset) {}

    static constexpr uint32_t get_aligned_page_size() { return AlignedPageSize; }
    static constexpr uint32_t num_compile_time_args() { return EndCTAOffset - CTA_OFFSET; }
    static constexpr uint32_t next_compile_time_args_offset() { return EndCTAOffset; }

    constexpr uint32_t crta_offset() const {
        return CRTA_OFFSET == tensor_accessor::UNKNOWN ? runtime_offset_ : CRTA_OFFSET;
    }
    constexpr uint32_t get_rank() const {
        return rank_is_crta ? get_common_arg_val<uint32_t>(crta_offset()) : RankCT;
    }
    constexpr uint32_t get_num_banks() const {
        return num_banks_is_crta ? get_common_arg_val<uint32_t>(crta_offset() + rank_is_crta) : NumBanksCT;
    }

    constexpr uint32_t tensor_shape_crta_offset() const {
        return crta_offset() + rank_is_crta + num_banks_is_crta;
    }
    constexpr uint32_t shard_shape_crta_offset() const {
        return tensor_shape_crta_offset() + (tensor_shape_is_crta ? get_rank() : 0);
    }
    constexpr uint32_t bank_coords_crta_offset() const {
        return shard_shape_crta_offset() + (shard_shape_is_crta ? get_rank() : 0);
    }
    constexpr uint32_t next_common_runtime_args_offset() const {
        return bank_coords_crta_offset() + (bank_coords_is_crta ? (get_num_banks() + 1) / 2 : 0);
    }
    constexpr uint32_t num_common_runtime_args() const {
        return next_common_runtime_args_offset() - crta_offset();
    }

    constexpr uint32_t tensor_extent(uint32_t dimension) const {
        return tensor_shape_is_crta ? get_common_arg_val<uint32_t>(tensor_shape_crta_offset() + dimension)
                                    : kernel_compile_time_args[TensorShapeCTAOffset + dimension];
    }
    constexpr uint32_t shard_extent(uint32_t dimension) const {
        return shard_shape_is_crta ? get_common_arg_val<uint32_t>(shard_shape_crta_offset() + dimension)
                                   : kernel_compile_time_args[ShardShapeCTAOffset + dimension];
    }

private:
    uint32_t runtime_offset_ = 0;
};

namespace tensor_accessor {

/// What `tensor::name` is: where the tensor's arguments start, and the byte offset of its address among the
/// common runtime arguments.
template <uint32_t CTA_OFFSET, uint32_t ADDR_CRTA_OFFSET>
struct TensorAccessorBindingToken {
    using args_t = TensorAccessorArgs<CTA_OFFSET>;
    static constexpr args_t args{};
    static constexpr uint32_t addr_crta_offset = ADDR_CRTA_OFFSET;
};

template <uint32_t CTA_OFFSET, uint32_t ADDR_CRTA_OFFSET>
using TensorBindingToken = TensorAccessorBindingToken<CTA_OFFSET, ADDR_CRTA_OFFSET>;

}  // namespace tensor_accessor
