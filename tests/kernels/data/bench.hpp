#pragma once

// What bench.toml gives the kernels that check the API. They check with ASSERT, and print "done" at the end.

constexpr uint32_t page_bytes = 256;
constexpr uint32_t tile_bytes = 2048;
constexpr uint32_t long_bytes = 40000;
constexpr uint32_t scratch_cb = 0;
constexpr uint32_t small_cb = 1;

/// Each source holds its own words' indices, and each target starts as zeros.
enum Buffer : uint32_t {
    dram_source,
    l1_source,
    dram_target,
    l1_target,
    tile_source,
    tile_target,
    long_source,
    long_target
};

inline uint32_t address_of(Buffer buffer) { return get_common_arg_val<uint32_t>(buffer); }

template <Buffer buffer>
auto accessor() {
    return TensorAccessor(TensorAccessorArgs<2 * buffer>(), address_of(buffer));
}

inline volatile tt_l1_ptr uint32_t* words_at(uint32_t address) {
    return reinterpret_cast<volatile tt_l1_ptr uint32_t*>(address);
}

/// Scratch memory that nothing has used, so that stale data cannot pass a check.
inline uint32_t fresh(uint32_t bytes = page_bytes) {
    static uint32_t used = 0;
    used += align(bytes, 64);
    return get_write_ptr(scratch_cb) + used - align(bytes, 64);
}

[[gnu::noinline]] inline bool counts_from(uint32_t first, uint32_t address, uint32_t bytes = page_bytes) {
    for (uint32_t word = 0; word < bytes / 4; ++word) {
        if (words_at(address)[word] != first + word) return false;
    }
    return true;
}

/// Whether L1 holds a source's page.
inline bool holds_page(uint32_t address, uint32_t page, uint32_t bytes = page_bytes) {
    return counts_from(page * bytes / 4, address, bytes);
}

/// Fresh memory whose words count up from `first`.
[[gnu::noinline]] inline uint32_t counting(uint32_t first, uint32_t bytes = page_bytes) {
    const uint32_t address = fresh(bytes);
    for (uint32_t word = 0; word < bytes / 4; ++word) words_at(address)[word] = first + word;
    // This load shows that the stores have reached L1.
    words_at(address)[bytes / 4 - 1];
    return address;
}

/// Reads remote memory into fresh memory.
[[gnu::noinline]] inline uint32_t fetched(uint64_t remote, uint32_t bytes = page_bytes) {
    const uint32_t address = fresh(bytes + 64) + remote % 64;
    noc_async_read(remote, address, bytes);
    noc_async_read_barrier();
    return address;
}

inline bool arrived(uint32_t first, uint64_t remote, uint32_t bytes = page_bytes) {
    return counts_from(first, fetched(remote, bytes), bytes);
}

/// Logical cores (0,0) to (1,1). The first one leads.
struct Block {
    const bool leads = get_arg_val<uint32_t>(0) == 0;
    const uint32_t low_x = get_arg_val<uint32_t>(1), low_y = get_arg_val<uint32_t>(2);
    const uint32_t high_x = get_arg_val<uint32_t>(3), high_y = get_arg_val<uint32_t>(4);
    const uint32_t start_x = noc_index == 0 ? low_x : high_x, start_y = noc_index == 0 ? low_y : high_y;
    const uint32_t end_x = noc_index == 0 ? high_x : low_x, end_y = noc_index == 0 ? high_y : low_y;

    bool is_last() const { return my_x[noc_index] == high_x && my_y[noc_index] == high_y; }
    uint64_t all(uint32_t address) const {
        return get_noc_multicast_addr(start_x, start_y, end_x, end_y, address);
    }
};
