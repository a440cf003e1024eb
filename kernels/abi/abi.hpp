#pragma once

#include <cstdint>

/// What the code on the simulated cores and the simulator agree on. Both include this header.
namespace stripesim::abi {

// L1. There is no firmware, so everything below the first circular buffer is ours to lay out, apart from the
// block of zeros that kernels read. A `risc` is 0 for BRISC, 1 for NCRISC and 2 for the compute stand-in.

inline constexpr std::uint32_t kernel_riscs = 3;

/// The words before this hold the jumps with which the RISCs leave reset.
inline constexpr std::uint32_t semaphore_base = 0x400;
inline constexpr std::uint32_t semaphore_stride = 16;
inline constexpr std::uint32_t max_semaphores = 16;

/// The software counters of dynamic NoC mode, which each RISC writes for the others to read.
inline constexpr std::uint32_t shared_counters_base = 0x500;
inline constexpr std::uint32_t shared_counters_bytes = 0x100;

/// Where Blackhole stages an inline write's word: 16 bytes for each RISC and NoC.
inline constexpr std::uint32_t inline_write_base = 0x600;
inline constexpr std::uint32_t inline_write_bytes = 0x60;

inline constexpr std::uint32_t max_runtime_args = 341;
inline constexpr std::uint32_t runtime_args_bytes = 0x560;
constexpr std::uint32_t runtime_args_base(std::uint32_t risc) {
    return 0x1000 + 2 * risc * runtime_args_bytes;
}
constexpr std::uint32_t common_args_base(std::uint32_t risc) {
    return runtime_args_base(risc) + runtime_args_bytes;
}

inline constexpr std::uint32_t zeros_bytes = 512;

/// Each RISC's instructions and string literals.
constexpr std::uint32_t code_base(std::uint32_t risc) { return 0x3600 + risc * 0x9000; }
constexpr std::uint32_t code_bytes(std::uint32_t risc) { return risc < 2 ? 0x9000 : 0x3800; }

// Overlay registers: how many pages of a circular buffer have been pushed and popped, modulo 2^16.

constexpr std::uint32_t cb_pages_acked(std::uint32_t cb) { return 0xFFB40020 + cb * 0x1000; }
constexpr std::uint32_t cb_pages_received(std::uint32_t cb) { return 0xFFB40028 + cb * 0x1000; }

// Local RAM: a RISC's globals from the base up, and its stack from the top down. The launch fills in those
// of these globals that the kernel uses, by name: my_x, my_y, my_logical_xy, cb_interface,
// dram_bank_to_noc_xy, l1_bank_to_noc_xy and bank_to_dram_offset.

inline constexpr std::uint32_t local_ram_base = 0xFFB00000;

/// One RISC's private view of a circular buffer, in bytes.
struct LocalCBInterface {
    std::uint32_t fifo_size;
    std::uint32_t fifo_limit;
    std::uint32_t fifo_page_size;
    std::uint32_t fifo_num_pages;
    std::uint32_t fifo_rd_ptr;
    std::uint32_t fifo_wr_ptr;
};

/// A marker tells the simulator what the kernel means, and costs neither a cycle nor an instruction. It is an
/// I-type word with this opcode, the code as its immediate and the number of operands as funct3. Each operand
/// is one more word: `addi x0, x0, constant` or `add x0, x0, register`.
inline constexpr std::uint32_t marker_opcode = 0x0B;

/// The comments list the operands. A label is a text that `Binary::label` finds by the marker's pc.
enum class Marker : std::uint32_t {
    halt = 0,
    sync = 1,  ///< the core, which runs ahead between register accesses, waits for simulated time
    idle = 2,  ///< cycles

    kernel_entry = 16,
    kernel_return,
    runtime_arg,  ///< index, 1 if it is a common argument

    // These name a wait, for its time and in a hang. The checker goes by what the wait loads and tests.
    cb_reserve_begin,      ///< cb, pages
    cb_wait_begin,         ///< cb, pages
    barrier_begin,         ///< `Barrier`, noc, transaction id (0 for the kinds that have none)
    semaphore_wait_begin,  ///< address, value, 1 if a greater value will do too
    wait_end,

    semaphore_set,  ///< address, value. Comes before the store

    multicast_receivers,  ///< noc, `num_dests`. Comes before each multicast command

    zone_begin,        ///< a label
    zone_end,          ///< ends the innermost zone
    timestamped_data,  ///< low word, high word, and a label
    event,             ///< id
    waypoint,          ///< a label
    assert_failed,     ///< the address of the condition's text. The kernel goes on, as on a card

    print,           ///< `Printed`, low word, high word: one item of `DPRINT << ...`
    print_argument,  ///< the same, kept for the next `print_format`
    print_format,    ///< the address of the format
};

enum class Barrier : std::uint32_t {
    reads,                  ///< all reads have landed
    writes,                 ///< all non-posted writes are acknowledged
    writes_flushed,         ///< all non-posted writes have left
    posted_writes_flushed,  ///< all posted writes have left
    atomics,                ///< all non-posted atomics are answered
    reads_with_id,          ///< nothing with this id is outstanding, be it a read or a write
    writes_with_id,         ///< the same test, asked for by the write barrier
    writes_flushed_with_id  ///< the writes with this id have left
};

enum class Printed : std::uint32_t {
    unsigned_integer,
    signed_integer,
    float32,
    character,
    boolean,
    text,  ///< the address of a string
    join,  ///< makes one argument of the last so many
    base,  ///< this and the rest change how the stream form prints what follows
    width,
    precision,
    fixed,
};

}  // namespace stripesim::abi
