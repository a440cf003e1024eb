// After a pause, fills the stand-in's inputs at once. Then it times the first page of CB 16, and the others.
//   runtime_args = [inputs, pages]
void kernel_main() {
    const auto inputs = get_arg_val<uint32_t>(0);
    const auto pages = get_arg_val<uint32_t>(1);
    riscv_wait(5000);
    for (uint32_t cb = inputs; cb-- > 0;) {
        cb_reserve_back(cb, pages);
        cb_push_back(cb, pages);
    }
    {
        DeviceZoneScopedN("first");
        cb_wait_front(16, 1);
    }
    {
        DeviceZoneScopedN("others");
        cb_wait_front(16, pages);
    }
    cb_pop_front(16, pages);
}
