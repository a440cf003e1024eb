// The expected values are what the functions in tt-metal's api/numeric/ give.
#include "api/numeric/bfloat16.h"
#include "api/numeric/float32.h"
#include "api/numeric/int32.h"

static_assert(NEG_INF_BFLOAT16 == 0xFF80 && POS_INF_BFLOAT16 == 0x7F80 && NAN_BFLOAT16 == 0x7FFF);
static_assert(NEG_INF_FLOAT32 == 0xFF800000 && POS_INF_FLOAT32 == 0x7F800000 && NAN_FLOAT32 == 0x7FFFFFFF);
static_assert(NEG_INF_INT32 == -POS_INF_INT32 - 1 && POS_INF_INT32 == 0x7FFFFFFF);

template <class Bits, class Greater>
void check_ascending(std::initializer_list<Bits> values, Greater greater) {
    for (const Bits& a : values) {
        for (const Bits& b : values) ASSERT(greater(a, b) == (&a > &b));
    }
}

[[gnu::noipa]] float with_bits(uint32_t bits) { return __builtin_bit_cast(float, bits); }

void check_comparisons() {
    check_ascending<uint16_t>({0xFFFF, 0xFF80, 0xC000, 0xBF80, 0x8001, 0x8000, 0, 1, 0x3F80, 0x7F80, 0x7FFF},
                              bfloat16_greater);
    check_ascending<int32_t>({NEG_INF_INT32, -2, -1, 0, 1, POS_INF_INT32}, int32_greater);
    for (const uint32_t zero : {0U, 0x80000000U}) {
        check_ascending<uint32_t>({0xFF800000, 0xC0000000, 0x80000001, zero, 1, 0x3F800000, 0x7F800000},
                                  float32_greater);
        ASSERT(!float32_greater(zero, zero ^ 0x80000000));
    }
    for (const uint32_t nan : {0x7F800001U, 0x7FFFFFFFU, 0xFFC00000U}) {
        for (const uint32_t other : {0U, 0x7F800000U, 0xFF800000U, 0x7FC00000U}) {
            ASSERT(!float32_greater(nan, other) && !float32_greater(other, nan));
        }
    }
}

void check_conversions() {
    ASSERT(fp32_to_bf16_truncate(with_bits(0x3FC0FFFF)) == 0x3FC0 && bf16_to_fp32(0x3FC0) == 1.5F);
    ASSERT(fp32_to_bf16(with_bits(0x3FC08000)) == 0x3FC0 && fp32_to_bf16(with_bits(0x3FC18000)) == 0x3FC2);
    ASSERT(fp32_to_bf16(with_bits(0x3FC08001)) == 0x3FC1);
    ASSERT(fp32_to_bf16(with_bits(0x7F800001)) == 0x7F80 && fp32_to_bf16(with_bits(0x7FFFFFFF)) == 0x8000);
    const FloatBits halves(with_bits(0x3FC01234));
    ASSERT(halves.high16 == 0x3FC0 && halves.low16 == 0x1234);
}

/// How far apart `InterleavedAddrGenFast` takes the pages of a bank to lie.
uint32_t stride_of(DataFormat format) {
    const InterleavedAddrGenFast<true> tiles{0, 0, format};
    return tiles.get_noc_addr(NUM_DRAM_BANKS) - tiles.get_noc_addr(0);
}

void kernel_main() {
    check_comparisons();
    check_conversions();
    ASSERT(stride_of(DataFormat::UInt8) == 1024 && stride_of(DataFormat::Float32) == 4096);
    ASSERT(stride_of(DataFormat::Bfp4_b) == 576 && stride_of(DataFormat::Int8) == 1088);
    DPRINT("done\n");
}
