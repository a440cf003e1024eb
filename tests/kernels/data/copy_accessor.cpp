// The same copy with an accessor and free functions, and no include at all.

void kernel_main() {
    const uint32_t count = get_arg_val<uint32_t>(1);
    const uint32_t first = get_arg_val<uint32_t>(2);
    constexpr uint32_t cb = tt::CBIndex::c_0;
    constexpr auto tile_args = TensorAccessorArgs<0>();
    ASSERT(tile_args.next_compile_time_args_offset() == kernel_compile_time_args.size());
    const auto tiles = TensorAccessor(tile_args, get_arg_val<uint32_t>(0), get_tile_size(cb));

    for (uint32_t tile = first; tile < first + count; ++tile) {
#ifdef COMPILE_FOR_NCRISC
        cb_reserve_back(cb, 1);
        noc_async_read_page(tile, tiles, get_write_ptr(cb));
        noc_async_read_barrier();
        cb_push_back(cb, 1);
#else
        cb_wait_front(cb, 1);
        noc_async_write_page(tile, tiles, get_read_ptr(cb));
        noc_async_write_barrier();
        cb_pop_front(cb, 1);
#endif
    }
}
