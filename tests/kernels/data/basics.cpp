#include <cmath>
#include <optional>

#include "bench.hpp"

#ifdef ARCH_BLACKHOLE
static_assert(NOC_MAX_BURST_SIZE == 16384 && DRAM_ALIGNMENT == 64 && NUM_DRAM_BANKS == 8 &&
              MEM_L1_SIZE == 1572864);
static_assert(LOG_BASE_2_OF_NUM_DRAM_BANKS == 3 && NOC_XY_ENCODING(1, 2) == (2 << 6 | 1));
#else
static_assert(NOC_MAX_BURST_SIZE == 8192 && DRAM_ALIGNMENT == 32 && NUM_DRAM_BANKS == 12 &&
              MEM_L1_SIZE == 1499136);
static_assert(IS_NOT_POW2_NUM_DRAM_BANKS && NOC_XY_ENCODING(1, 2) == (2 << 10 | 1 << 4));
#endif
static_assert(tt::CBIndex::c_16 == 16 && tt::CB::c_intermed0 == 24 && tt::constants::TILE_HW == 1024);

FORCE_INLINE void check_arguments() {
    ASSERT(get_arg_val<float>(9) == 1.5F);
    ASSERT(get_arg_val<int>(10) == -2);
    ASSERT(words_at(get_arg_addr(8))[2] == 0xFFFFFFFE);
    ASSERT(words_at(get_common_arg_addr(0))[l1_source] == get_common_arg_val<uint32_t>(l1_source));
    ASSERT(get_compile_time_arg_val(0) == 2 && get_compile_time_arg_val(9) == tile_bytes);
    ASSERT(kernel_compile_time_args.size() == 16);
    constexpr uint32_t columns = get_named_compile_time_arg_val("columns");
    ASSERT(columns == 5 && get_named_compile_time_arg_val("rows") == 3);
    [[maybe_unused]] const uint32_t neither_given_nor_used = get_arg_val<uint32_t>(200);
}

void check_coordinates() {
    ASSERT(get_absolute_logical_x() == get_arg_val<uint32_t>(5) &&
           get_absolute_logical_y() == get_arg_val<uint32_t>(6));
    ASSERT(get_relative_logical_x() == get_arg_val<uint32_t>(5) &&
           get_relative_logical_y() == get_arg_val<uint32_t>(6));
    ASSERT(my_x[0] == get_arg_val<uint32_t>(7) && my_y[1] == get_arg_val<uint32_t>(8));
    const uint64_t own = get_noc_addr(0x1234);
    ASSERT(own == (uint64_t{my_y[0]} << 42 | uint64_t{my_x[0]} << 36 | 0x1234));
    ASSERT(NOC_UNICAST_ADDR_X(own) == NOC_X(my_x[0]) && NOC_UNICAST_ADDR_Y(own) == DYNAMIC_NOC_Y(1, my_y[0]));
    ASSERT(NOC_LOCAL_ADDR_OFFSET(own) == 0x1234 &&
           own == get_noc_addr_helper(NOC_XY_ENCODING(my_x[0], my_y[0]), 0x1234));
    ASSERT(get_noc_multicast_addr(1, 2, 3, 4, 5) == (2ULL << 54 | 1ULL << 48 | 4ULL << 42 | 3ULL << 36 | 5));
}

void check_circular_buffer() {
    constexpr uint32_t cb = tt::CBIndex::c_1;
    constexpr uint32_t block_float_tile = get_tile_size(cb);
    ASSERT(block_float_tile == 1088 && get_tile_size(scratch_cb) == 2048);
    ASSERT(get_dataformat(cb) == DataFormat::Bfp8_b && get_tile_hw(cb) == 1024 &&
           get_tile_num_faces(cb) == 4);
    const uint32_t base = get_write_ptr(cb);
    const LocalCBInterface& state = get_local_cb_interface(cb);
    ASSERT(state.fifo_page_size == page_bytes && state.fifo_num_pages == 3 && state.fifo_limit == base + 768);

    ASSERT(!cb_pages_available_at_front(cb, 1));
    cb_reserve_back(cb, 2);
    cb_push_back(cb, 2);
    ASSERT(get_write_ptr(cb) == base + 512 && get_read_ptr(cb) == base);
    ASSERT(cb_pages_reservable_at_back(cb, 1) && !cb_pages_reservable_at_back(cb, 2));
    ASSERT(cb_pages_available_at_front(cb, 2) && !cb_pages_available_at_front(cb, 3));
    cb_wait_front(cb, 2);
    cb_pop_front(cb, 2);
    ASSERT(get_read_ptr(cb) == base + 512 && !cb_pages_available_at_front(cb, 1));
    cb_reserve_back(cb, 1);
    cb_push_back(cb, 1);
    ASSERT(get_write_ptr(cb) == base);
}

void check_time() {
    const uint64_t before = get_timestamp();
    riscv_wait(1000);
    const uint32_t waited = get_timestamp_32b() - static_cast<uint32_t>(before);
    ASSERT(waited >= 1000 && waited < 1030);
    ASSERT(c_tensix_core::read_wall_clock() > before + waited);
}

void check_arithmetic() {
    const auto one_and_a_half = get_arg_val<float>(9);
    ASSERT(align(get_arg_val<int>(10) + 35, 16) == 48 && align_power_of_2(64, 64) == 64 && !is_power_of_2(0));
    ASSERT(std::floor(one_and_a_half) == 1 && std::sqrt(one_and_a_half * 6) == 3);
    std::array<uint32_t, 3> values{get_arg_val<uint32_t>(10), 7, get_arg_val<uint32_t>(9)};
    std::sort(values.begin(), values.end());
    ASSERT(std::optional(values[0]).value() == 7);
}

void kernel_main() {
    check_arguments();
    check_coordinates();
    check_circular_buffer();
    check_time();
    check_arithmetic();
    DPRINT("done\n");
}
