// Reads a page of a DRAM bank through the endpoint at (x, y), and writes it back if it is given a VC.
void kernel_main() {
    const uint64_t page =
        get_noc_addr(get_arg_val<uint32_t>(0), get_arg_val<uint32_t>(1), get_arg_val<uint32_t>(2));
    const uint32_t write_vc = get_arg_val<uint32_t>(3);
    noc_async_read(page, get_write_ptr(0), 64);
    noc_async_read_barrier();
    if (write_vc == 0) return;
    noc_async_write(get_write_ptr(0), page, 64, noc_index, write_vc);
    noc_async_write_barrier();
}
