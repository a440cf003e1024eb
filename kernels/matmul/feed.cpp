// Feeds one operand of a matrix product to a row or a column of cores. The first core of the line reads each
// block of tiles and multicasts it to the rest, as soon as they all have room for it.
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/noc.h"
#include "api/dataflow/noc_semaphore.h"
#include "api/tensor/noc_traits.h"
#include "experimental/kernel_args.h"

constexpr uint32_t block_height = get_arg(args::block_height), block_width = get_arg(args::block_width);
constexpr uint32_t block_tiles = block_height * block_width;
constexpr uint32_t tile_bytes = get_tile_size(dfb::blocks);
constexpr uint32_t receivers = get_arg(args::receivers);

const Noc noc;
const CircularBuffer blocks(dfb::blocks);
const Semaphore<> ready(sem::ready), arrived(sem::arrived);

/// The unnamed runtime arguments are three of these.
struct Core {
    uint32_t x, y;

    explicit Core(uint32_t index) : x(get_vararg(2 * index)), y(get_vararg(2 * index + 1)) {}
};
enum : uint32_t { sender, first_receiver, last_receiver };

/// Calls `move(page, offset in the block)`.
template <class Move>
void for_each_tile(uint32_t first_page, Move move) {
    for (uint32_t row = 0; row < block_height; ++row) {
        for (uint32_t column = 0; column < block_width; ++column) {
            move(first_page + row * get_arg(args::matrix_width) + column,
                 (row * block_width + column) * tile_bytes);
        }
    }
}

void send_block(uint32_t first_page) {
    const auto matrix = TensorAccessor(tensor::matrix);
    for_each_tile(first_page, [&](uint32_t page, uint32_t offset) {
        noc.async_read(matrix, blocks, tile_bytes, {.page_id = page}, {.offset_bytes = offset});
    });
    noc.async_read_barrier();

    ready.wait(receivers);
    ready.set(0);
    // NoC 1 runs the other way.
    const Core start(noc_index == 0 ? first_receiver : last_receiver),
        end(noc_index == 0 ? last_receiver : first_receiver);
    noc.async_write_multicast(use<CircularBuffer::AddrSelector::WRITE_PTR>(blocks), blocks,
                              block_tiles * tile_bytes, receivers, {}, {start.x, start.y, end.x, end.y},
                              true);
    arrived.set_multicast(noc, start.x, start.y, end.x, end.y, receivers);
    noc.async_writes_flushed();
}

void receive_block() {
    const Core from(sender);
    arrived.set(INVALID);
    ready.up(noc, from.x, from.y, 1);
    arrived.wait(VALID);
}

/// Writes what this core was sent to a second matrix, for the scenario to compare with the first.
void echo_block(uint32_t first_page) {
    const auto echo = TensorAccessor(tensor::echo);
    for_each_tile(first_page, [&](uint32_t page, uint32_t offset) {
        noc.async_write(use<CircularBuffer::AddrSelector::WRITE_PTR>(blocks), echo, tile_bytes,
                        {.offset_bytes = offset}, {.page_id = page});
    });
    noc.async_writes_flushed();
}

void kernel_main() {
    const bool sends = noc.is_local_bank(Core(sender).x, Core(sender).y);
    if (sends) arrived.set(VALID);
    for (uint32_t block = 0; block < get_arg(args::block_count); ++block) {
        const uint32_t first_page = get_arg(args::first_page) + block * get_arg(args::block_step);
        blocks.reserve_back(block_tiles);
        sends ? send_block(first_page) : receive_block();
        if (get_arg(args::echoes) != 0) echo_block(first_page);
        blocks.push_back(block_tiles);
    }
    if (!sends) noc.async_atomic_barrier();
}
