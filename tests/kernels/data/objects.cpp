#include "api/core_local_mem.h"
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_buffer.h"
#include "api/dataflow/endpoints.h"
#include "api/dataflow/noc.h"
#include "api/tensor/noc_traits.h"
#include "bench.hpp"

using Words = CoreLocalMem<volatile uint32_t>;
const Noc noc;

/// An operand of the user's own: one page of the DRAM source.
struct NinthPage {};

template <>
struct noc_traits_t<NinthPage> {
    struct src_args_type {};

    template <Noc::AddressType>
    static uint64_t src_addr(const NinthPage&, const Noc& via, const src_args_type&) {
        return accessor<dram_source>().get_noc_addr(9, 0, via.get_noc_id());
    }
};

void check_buffers() {
    const auto source = accessor<dram_source>();
    const auto target = accessor<dram_target>();
    CircularBuffer cb(small_cb);
    ASSERT(cb.get_cb_id() == small_cb && cb.get_tile_size() == 1088 &&
           cb.get_dataformat() == DataFormat::Bfp8_b);
    cb.reserve_back(2);
    noc.async_read(source, cb, page_bytes, {.page_id = 11}, {});
    noc.async_read(PageView(source), cb, 64, {.page_id = 12, .offset_bytes = 64},
                   {.offset_bytes = page_bytes});
    noc.async_read_barrier();
    cb.push_back(2);
    ASSERT(cb.pages_available_at_front(2) && !cb.pages_reservable_at_back(2));

    DataflowBuffer same(small_cb);
    ASSERT(same.get_entry_size() == page_bytes && same.get_write_ptr() == cb.get_read_ptr() + 2 * page_bytes);
    cb.wait_front(2);
    noc.async_write(cb, target, page_bytes, {}, {.page_id = 1});
    noc.async_write(same, target, 64, {.offset_bytes = page_bytes}, {.page_id = 2});
    noc.async_writes_flushed();
    same.pop_front(2);
    noc.async_write_barrier();
    ASSERT(holds_page(fetched(target.get_noc_addr(1)), 11) &&
           arrived(12 * 64 + 16, target.get_noc_addr(2), 64));

    cb.reserve_back(1);
    *words_at(cb.get_write_ptr()) = 77;
    *words_at(cb.get_write_ptr());
    noc.async_write(use<CircularBuffer::AddrSelector::WRITE_PTR>(cb), target, 4, {}, {.page_id = 1});
    same.write_barrier(noc);
    ASSERT(arrived(77, target.get_noc_addr(1), 4));

    noc.async_write_zeros(cb, page_bytes);
    noc.write_zeros_l1_barrier();
    cb.push_back(1);
    cb.wait_front(1);
    noc.async_write_zeros(target, page_bytes, {.page_id = 1}, cb);
    noc.write_zeros_dram_barrier();
    const Words zeroed(fetched(target.get_noc_addr(1)));
    ASSERT(zeroed[0] == 0 && zeroed[63] == 0);
}

void check_operands() {
    const Words bank(fresh()), own(fresh()), custom(fresh()), paged(fresh());
    const auto source = accessor<l1_source>();
    noc.async_read(AllocatorBank<AllocatorBankType::DRAM>{}, bank, page_bytes,
                   {.bank_id = 3, .addr = address_of(dram_source)}, {});
    noc.async_read(UnicastEndpoint{}, own, page_bytes,
                   {.noc_x = my_x[noc.get_noc_id()], .noc_y = my_y[noc.get_noc_id()], .addr = counting(50)},
                   {});
    noc.async_read(NinthPage{}, custom, page_bytes, {}, {});
    for (const auto& page : source.pages(4, 5)) noc.async_read(page, paged, page_bytes, {}, {});
    noc.async_full_barrier();
    ASSERT(holds_page(bank.get_address(), 3) && holds_page(custom.get_address(), 9) &&
           holds_page(paged.get_address(), 4));
    ASSERT(noc.get_noc_id() == noc_index && Noc(1).get_noc_id() == 1);
    ASSERT(noc.is_local_addr(get_noc_addr(0)) && !noc.is_local_bank(my_x[0] + 1, my_y[0]));

    Words cursor = own + 3;
    ASSERT(*cursor++ == 53 && cursor[1] == 55 && cursor - own == 4 && own < cursor && *--cursor == 53);
    ASSERT(cursor.get_unsafe_ptr() == words_at(own.get_address() + 12));
}

void check_state_and_options() {
    const auto source = accessor<dram_source>();
    const auto target = accessor<l1_target>();
    const Words first(fresh()), whole(fresh(long_bytes)), tagged(fresh());
    noc.set_async_read_state<NocOptions::CUSTOM_VC, page_bytes>(source, page_bytes, {.page_id = 2},
                                                                {.vc = 1});
    noc.async_read_with_state<NocOptions::DEFAULT, page_bytes>(source, first, 0,
                                                               {.page_id = 2 + NUM_DRAM_BANKS}, {});
    noc.set_async_read_state(accessor<long_source>(), long_bytes, {});
    noc.async_read_with_state(accessor<long_source>(), whole, long_bytes, {}, {});
    noc.async_read<NocOptions::TXN_ID>(source, tagged, page_bytes, {.page_id = 5}, {}, {.trid = 4});
    ASSERT(!noc.is_read_trid_flushed(4));
    noc.async_read_barrier<NocOptions::TXN_ID>({.trid = 4});
    ASSERT(holds_page(tagged.get_address(), 5));
    noc.async_read_barrier();
    ASSERT(holds_page(first.get_address(), 2 + NUM_DRAM_BANKS) &&
           counts_from(0, whole.get_address(), long_bytes));

    noc.set_async_write_state<NocOptions::DEFAULT, page_bytes>(target, page_bytes, {.page_id = 1});
    noc.async_write_with_state<NocOptions::DEFAULT, page_bytes>(Words(counting(100)), target, 0, {},
                                                                {.page_id = 1});
    noc.async_write<NocOptions::POSTED>(Words(counting(200)), target, page_bytes, {}, {.page_id = 2});
    noc.async_writes_flushed<NocOptions::POSTED>();
    noc.inline_dw_write<NocOptions::INLINE_L1>(target, 300, {.page_id = 3});
    noc.async_write<NocOptions::TXN_ID | NocOptions::CUSTOM_VC>(Words(counting(400)), target, page_bytes, {},
                                                                {.page_id = 4}, {.vc = 2, .trid = 5});
    noc.async_write_barrier<NocOptions::TXN_ID>({.trid = 5});
    ASSERT(arrived(400, target.get_noc_addr(4)) &&
           NOC_STATUS_READ_REG(noc_index, NIU_MST_POSTED_WR_REQ_SENT) == 1);
    noc.async_write_barrier();
    noc_async_write_set_trid();
    ASSERT(arrived(100, target.get_noc_addr(1)) && arrived(200, target.get_noc_addr(2)) &&
           arrived(300, target.get_noc_addr(3), 4));
}

void kernel_main() {
    check_buffers();
    check_operands();
    check_state_and_options();
    DPRINT("done\n");
}
