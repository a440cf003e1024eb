#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernels/abi/page_map.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {

enum class BufferType { dram, l1 };
enum class BufferLayout { interleaved, replicated, bank, height_sharded, width_sharded, block_sharded };

/// Shapes are in pages, outermost dimension first. Shards are dealt to the banks in turn, in row-major order.
struct Sharding {
    std::vector<std::uint32_t> tensor_shape;
    std::vector<std::uint32_t> shard_shape;
};

/// What a buffer holds before the run.
struct BufferFill {
    enum class Kind { zeros, index, random, bytes };

    Kind kind = Kind::zeros;
    std::uint64_t seed = 0;
    /// For `bytes`; zeros follow them.
    std::shared_ptr<const std::vector<std::uint8_t>> bytes;
};

/// The element type and shape of a buffer in a `.npy` file.
struct ArrayType {
    std::string dtype;
    std::vector<std::uint64_t> shape;
};

struct Buffer {
    std::string name;
    SourceLocation where;
    BufferType type = BufferType::dram;
    BufferLayout layout = BufferLayout::interleaved;
    /// The same in every bank. In DRAM it leaves out `DramBank::offset`.
    std::uint32_t address = 0;
    std::uint32_t page_size = 0;
    /// The distance between pages in a bank.
    std::uint32_t aligned_page_size = 0;
    std::uint64_t pages = 0;
    /// The banks that hold it, in the order of its pages or shards: DRAM banks, or indices of
    /// `LaunchSetup::l1_banks`.
    std::vector<int> banks;
    abi::PageMap page_map;
    Sharding sharding;
    BufferFill fill;
    std::optional<ArrayType> array;

    std::uint64_t size() const { return pages * page_size; }
    bool is_sharded() const { return !sharding.shard_shape.empty(); }
};

struct PageAddress {
    int bank = 0;
    std::uint64_t address = 0;

    auto operator<=>(const PageAddress&) const = default;
};

/// The bytes that the buffer takes in each of its banks, from its address.
std::uint64_t bytes_per_bank(const Buffer& buffer);

/// Where a page starts. For a replicated buffer this is the copy in the first bank.
PageAddress locate_page(const Buffer& buffer, std::uint64_t page);

/// The page whose slot holds this address of a bank; nothing outside the buffer or in an unused slot.
std::optional<std::uint64_t> page_at(const Buffer& buffer, int bank, std::uint64_t address);

/// The initial bytes from `offset`, counting through the pages in order with no gaps.
void read_initial(const Buffer& buffer, std::uint64_t offset, std::span<std::uint8_t> out);

}  // namespace stripesim
