#include "bench.hpp"
#include "dataflow_api.h"

using Accessor = decltype(accessor<l1_source>());
static_assert(has_get_aligned_page_size_v<Accessor> &&
              !has_get_aligned_page_size_v<InterleavedAddrGen<true>>);
static_assert(has_page_size_v<InterleavedAddrGenFast<true>> &&
              !has_page_size_v<InterleavedPow2AddrGen<true>>);
static_assert(has_log_base_2_of_page_size_v<InterleavedPow2AddrGen<true>> &&
              !has_log_base_2_of_page_size_v<Accessor>);
static_assert(has_get_noc_addr_v<const Accessor&> && !has_get_noc_addr_v<uint32_t>);
static_assert(has_required_addrgen_traits_v<Accessor> && !has_required_addrgen_traits_v<PageView<Accessor>>);

/// Each way of reading a page through a generator gives that page of the source.
template <class Generator>
[[gnu::noinline]] bool reads_pages(const Generator& generator, uint32_t bytes = page_bytes) {
    const uint32_t slots = fresh(4 * bytes);
    noc_async_read_page(13, generator, slots);
    noc_async_read_tile(25, generator, slots + bytes);
    noc_async_read(get_noc_addr(30, generator), slots + 2 * bytes, bytes);
    noc_async_read(generator.get_noc_addr(7, 64), slots + 3 * bytes, 64);
    noc_async_read_barrier();
    return holds_page(slots, 13, bytes) && holds_page(slots + bytes, 25, bytes) &&
           holds_page(slots + 2 * bytes, 30, bytes) && counts_from(7 * bytes / 4 + 16, slots + 3 * bytes, 64);
}

void check_reads() {
    const uint32_t dram = address_of(dram_source);
    const uint32_t l1 = address_of(l1_source);
    ASSERT(reads_pages(InterleavedAddrGen<true>{.bank_base_address = dram, .page_size = page_bytes}));
    ASSERT(reads_pages(InterleavedAddrGen<false>{.bank_base_address = l1, .page_size = page_bytes}));
    ASSERT(
        reads_pages(InterleavedPow2AddrGen<true>{.bank_base_address = dram, .log_base_2_of_page_size = 8}));
    ASSERT(reads_pages(
        InterleavedPow2AddrGenFast<false>{.bank_base_address = l1, .log_base_2_of_page_size = 8}));
    const InterleavedAddrGenFast<true> tiles = {.bank_base_address = address_of(tile_source),
                                                .page_size = get_tile_size(scratch_cb),
                                                .data_format = get_dataformat(scratch_cb)};
    ASSERT(reads_pages(tiles, tile_bytes));
    ASSERT(reads_pages(get_interleaved_addr_gen<true, page_bytes>(dram)));
    ASSERT(reads_pages(get_interleaved_addr_gen<true, false>(dram, page_bytes, 0)));
    ASSERT(reads_pages(accessor<l1_source>()));
    ASSERT(holds_page(fetched(get_interleaved_addr_gen<false, true>(l1, 8).get_noc_addr(200)), 200));
    ASSERT(holds_page(fetched(get_dram_noc_addr(21, page_bytes, dram)), 21));
    ASSERT(holds_page(fetched(get_l1_noc_addr(201, page_bytes, l1)), 201));
    ASSERT(holds_page(fetched(get_noc_addr_from_bank_id<true>(3, dram + page_bytes)), NUM_DRAM_BANKS + 3));
    ASSERT(holds_page(fetched(get_noc_addr_from_bank_id<false>(5, l1 + page_bytes)), NUM_L1_BANKS + 5));
    ASSERT(holds_page(
        fetched(get_noc_addr_helper(dram_bank_to_noc_xy[noc_index][1], dram + bank_to_dram_offset[1])), 1));
}

template <class Generator>
uint32_t stride_of(const Generator& generator) {
    return generator.get_noc_addr(Generator::is_dram ? NUM_DRAM_BANKS : NUM_L1_BANKS) -
           generator.get_noc_addr(0);
}

void check_strides() {
    for (const volatile uint32_t id : {119U, 120U, 0x7FFFFFF7U, 0x7FFFFFFFU}) {
        ASSERT(get_l1_noc_addr(id, 16, 0) ==
               get_noc_addr_from_bank_id<false>(id % NUM_L1_BANKS, id / NUM_L1_BANKS * 16));
    }
    ASSERT(stride_of(InterleavedAddrGen<true>{0, 130}) == 128 + DRAM_ALIGNMENT);
    ASSERT(stride_of(InterleavedAddrGen<false>{0, 130}) == 144);
    ASSERT(stride_of(InterleavedPow2AddrGen<true>{0, 2}) == DRAM_ALIGNMENT);
    ASSERT(stride_of(InterleavedAddrGenFast<true>{0, 64, DataFormat::Bfp4_b}) == 576);
    ASSERT((stride_of(InterleavedAddrGenFast<true, 512>{0, 64, DataFormat::Bfp8_b}) == 544));
    const auto odd = TensorAccessor(TensorAccessorArgs<0>(), 64, 130);
    ASSERT(stride_of(odd) == 128 + DRAM_ALIGNMENT && odd.get_aligned_page_size() == 130 &&
           odd.bank_base_address == 64);
}

void check_writes_and_members() {
    const auto target = accessor<dram_target>();
    const InterleavedAddrGen<true> old{address_of(dram_target), page_bytes};
    noc_async_write_page(14, target, counting(100));
    noc_async_write_page(15, target, counting(200), 32, 64);
    noc_async_write_tile(16, old, counting(300));
    old.noc_async_write_tile(17, counting(400));
    old.noc_async_write_page(18, counting(500), 64);
    noc_async_write_barrier();
    ASSERT(arrived(100, target.get_noc_addr(14)) && arrived(200, target.get_noc_addr(15, 64), 32));
    ASSERT(*words_at(fetched(target.get_noc_addr(15, 96), 4)) == 0);

    const uint32_t slots = fresh(3 * page_bytes);
    old.noc_async_read_tile(16, slots);
    old.noc_async_read_page(17, slots + page_bytes);
    old.noc_async_read_partial_page(18, slots + 2 * page_bytes, 64, 0);
    noc_async_read_barrier();
    ASSERT(counts_from(300, slots) && counts_from(400, slots + page_bytes) &&
           counts_from(500, slots + 2 * page_bytes, 64));
}

void check_accessor_chains() {
    constexpr auto first = TensorAccessorArgs<0, 0>();
    constexpr auto second =
        TensorAccessorArgs<first.next_compile_time_args_offset(), first.next_common_runtime_args_offset()>();
    ASSERT(first.is_dram && !second.is_dram && !second.is_sharded && second.num_compile_time_args() == 2);
    const auto source = TensorAccessor(second, address_of(l1_source));
    uint32_t expected = 9;
    for (const auto& page : source.pages(9, 12)) {
        ASSERT(page.page_id() == expected && holds_page(fetched(page.noc_addr()), expected));
        ++expected;
    }
    ASSERT(expected == 12);

    // The first runtime arguments serve as addresses.
    const auto tuple = make_tensor_accessor_tuple(make_tensor_accessor_args_tuple<2, 0>(), 1);
    const auto wrappers = make_abstract_tensor_accessor_wrappers(tuple);
    ASSERT(wrappers[0].get_noc_addr(9) == get_dram_noc_addr(9, page_bytes, get_arg_val<uint32_t>(1)));
    ASSERT(wrappers[1].get_noc_addr(9) == get_l1_noc_addr(9, page_bytes, get_arg_val<uint32_t>(2)));
}

void kernel_main() {
    check_reads();
    check_strides();
    check_writes_and_members();
    check_accessor_chains();
    DPRINT("done\n");
}
