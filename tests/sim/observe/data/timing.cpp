// The first argument picks what the reader and the writer do, and the second says how much.
enum Job { idle, watch_clock, watch_low_clock, slow_producer, stream, ping_pong, print_for_ever, count };

constexpr bool is_reader = noc_index == 0;
constexpr uint32_t page = 2048;

void read_page() {
    noc_async_read(get_noc_addr_from_bank_id<true>(0, get_arg_val<uint32_t>(2)), get_write_ptr(0), page);
    noc_async_read_barrier();  // line 9
}

void hand_over(uint32_t pages) {
    for (uint32_t i = 0; i < pages; ++i) {
        if (is_reader) {
            DeviceZoneScopedN("page");
            cb_reserve_back(0, 1);
            read_page();
            riscv_wait(1000);  // line 18
            cb_push_back(0, 1);
        } else {
            cb_wait_front(0, 1);  // line 21
            const uint64_t output = get_noc_addr_from_bank_id<true>(0, get_arg_val<uint32_t>(3));
            noc_async_write(get_read_ptr(0), output, page);
            noc_async_write_barrier();
            cb_pop_front(0, 1);
        }
    }
}

void take_turns(uint32_t rounds) {
    auto* turn = reinterpret_cast<volatile uint32_t*>(get_write_ptr(0));
    for (uint32_t mine = is_reader ? 0 : 1; mine < 2 * rounds; mine += 2) {
        while (*turn != mine) invalidate_l1_cache();
        riscv_wait(mine * 37 % 500);
        *turn = mine + 1;
    }
}

void kernel_main() {
    const uint32_t job = get_arg_val<uint32_t>(0);
    const uint32_t amount = get_arg_val<uint32_t>(1);
    if (job == slow_producer) hand_over(amount);
    if (job == ping_pong) take_turns(amount);
    if (!is_reader) return;
    if (job == idle) riscv_wait(amount);
    if (job == watch_clock) {
        const uint64_t deadline = get_timestamp() + amount;
        while (get_timestamp() < deadline) {
        }
    }
    if (job == watch_low_clock) {
        const uint32_t start = get_timestamp_32b();
        while (get_timestamp_32b() - start < amount) {
        }
    }
    if (job == stream) {
        while (true) read_page();
    }
    if (job == print_for_ever) {
        while (true) DPRINT << "again" << ENDL();
    }
    for (volatile uint32_t i = 0; job == count && i < amount;) i = i + 1;
}
