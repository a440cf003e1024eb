#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "sim/machine/page_slots.hpp"
#include "sim/scenario/place/grid.hpp"
#include "sim/scenario/place/memory_map.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/scenario/place/placement.hpp"

namespace stripesim {
namespace {

const Names cb_format_keys{"buffer_index", "page_size", "data_format", "tile"};
const Names cb_keys{"buffer_index",       "page_size", "total_size",  "data_format", "tile",
                    "format_descriptors", "cores",     "core_ranges", "buffer",      "address_offset"};
constexpr std::uint32_t most_cb_bytes = 1 << 24;

bool has_core(const Cores& cores, LogicalCoord core) { return std::ranges::find(cores, core) != cores.end(); }

/// Those of the table, or else every core that has a kernel.
Cores cores_or_default(const Field& table, const Placement& placement) {
    if (auto cores = read_cores(table, placement.plan)) return *cores;
    Cores cores;
    for (const Kernel& kernel : placement.program.kernels) {
        for (const KernelCore& risc : kernel.cores) {
            if (!has_core(cores, risc.core)) cores.push_back(risc.core);
        }
    }
    return cores;
}

void refuse_shared_core(const Cores& cores, const Cores& others, const Field& field,
                        const std::string& what) {
    const auto core = std::ranges::find_first_of(cores, others);
    if (core != cores.end())
        field.fail(fmt::format("the core [{}, {}] has {} already", core->x, core->y, what));
}

void lay_over_buffer(const Field& table, const Buffer& buffer, const Program& program, CircularBuffer& cb) {
    if (buffer.type != BufferType::l1) table.at("buffer").expected("a buffer with type = \"l1\"");
    const auto bytes = static_cast<std::uint32_t>(bytes_per_bank(buffer));
    const std::uint32_t offset = table.integer_or("address_offset", 0U, 0U, bytes - 1);
    if (offset % program.chip.tensix.l1_alignment != 0) {
        table.at("address_offset")
            .expected(fmt::format("a multiple of {}", program.chip.tensix.l1_alignment));
    }
    cb.buffer = buffer.name;
    cb.address = buffer.address + offset;
    cb.total_size = table.integer_or("total_size", bytes - offset, 1U, most_cb_bytes);
    if (cb.total_size > bytes - offset) {
        table.at("total_size")
            .expected(fmt::format("at most {}, which is what '{}' holds in each core", bytes - offset,
                                  buffer.name));
    }
}

struct FormatFacts {
    const char* name;
    std::uint8_t code;
    std::uint32_t element_bits;
    bool shares_exponents = false;
};

/// tt-metal's `DataFormat`. The default comes first.
constexpr FormatFacts data_formats[] = {
    {"Float16_b", 5, 16},    {"Float16", 1, 16},    {"Float32", 0, 32},     {"Tf32", 4, 32},
    {"Bfp8_b", 6, 8, true},  {"Bfp8", 2, 8, true},  {"Bfp4_b", 7, 4, true}, {"Bfp4", 3, 4, true},
    {"Bfp2_b", 15, 2, true}, {"Bfp2", 11, 2, true}, {"Lf8", 10, 8},         {"Fp8_e4m3", 26, 8},
    {"Int8", 14, 8},         {"UInt8", 30, 8},      {"UInt16", 9, 16},      {"Int32", 8, 32},
    {"UInt32", 24, 32},
};

constexpr std::uint32_t face_side = 16;

std::uint32_t read_tile_side(const Field& field, std::uint32_t least) {
    const std::uint32_t side = field.integer(least, 2 * face_side);
    if (!std::has_single_bit(side)) field.expected("a power of two");
    return side;
}

/// Reads `data_format` and `tile`, and works out the faces and bytes of a tile.
void read_tile_format(const Field& table, CircularBuffer& cb) {
    Names names;
    for (const FormatFacts& format : data_formats) names.emplace_back(format.name);
    const FormatFacts& format = data_formats[table.choice_at("data_format", names)];
    cb.data_format = {format.name, format.code};
    if (const auto tile = table.find("tile")) {
        const auto sides = tile->items(2, "[height, width]");
        cb.tile_height = read_tile_side(sides[0], 1);
        cb.tile_width = read_tile_side(sides[1], face_side);
    }
    const std::uint32_t elements = cb.tile_height * cb.tile_width;
    cb.tile_faces = (cb.tile_height + face_side - 1) / face_side * (cb.tile_width / face_side);
    cb.tile_bytes = elements * format.element_bits / 8;
    if (format.shares_exponents) cb.tile_bytes += std::max(elements / face_side, face_side);
}

/// `cb` has its region; this gives it one index and format.
void add_cb(CircularBuffer cb, const Field& format, const Buffer* buffer, Program& program) {
    const Field index = format.at("buffer_index");
    cb.index = index.integer(0, program.chip.tensix.circular_buffers - 1);
    read_tile_format(format, cb);
    cb.page_size =
        format.integer_or("page_size", buffer ? buffer->aligned_page_size : cb.tile_bytes, 1U, most_cb_bytes);
    if (cb.total_size % cb.page_size != 0) {
        (format.has("total_size") ? format.at("total_size") : format)
            .fail(fmt::format("the total_size, {}, must be a multiple of the page_size, {}", cb.total_size,
                              cb.page_size));
    }
    for (const CircularBuffer& other : program.cbs) {
        if (other.index != cb.index) continue;
        refuse_shared_core(cb.cores, other.cores, index,
                           fmt::format("CB {} ({})", cb.index, to_string(other.where)));
    }
    if (!cb.cores.empty()) program.cbs.push_back(std::move(cb));
}

void add_cb_formats(const CircularBuffer& region, const Field& table, const Buffer* buffer,
                    Program& program) {
    if (!table.has("format_descriptors")) return add_cb(region, table, buffer, program);
    for (const std::string& key : cb_format_keys) table.forbid_both("format_descriptors", key);
    const auto formats = table.items_at("format_descriptors");
    if (formats.empty()) table.at("format_descriptors").expected("at least one, each with its buffer_index");
    for (const Field& format : formats) {
        format.allow_keys(cb_format_keys);
        add_cb(region, format, buffer, program);
    }
}

/// A card refuses CBs that pass the end of L1, or that reach the lowest L1 buffer of any core.
std::optional<LaunchFault> find_l1_overflow(const Program& program) {
    const TensixSpec& tensix = program.chip.tensix;
    std::vector<MemoryRegion> regions{{0, tensix.first_free_address, "firmware, kernels and arguments"}};
    std::uint32_t limit = tensix.l1_bytes;
    std::string obstacle = "the end of L1";
    for (const Buffer& buffer : program.buffers) {
        if (buffer.type != BufferType::l1) continue;
        regions.push_back(region_of(buffer));
        if (buffer.address < limit) obstacle = fmt::format("the start of the L1 buffer '{}'", buffer.name);
        limit = std::min(limit, buffer.address);
    }
    const auto culprit = std::ranges::find_if(program.cbs, [&](const CircularBuffer& cb) {
        return cb.buffer.empty() && cb.address + cb.total_size > limit;
    });
    if (culprit == program.cbs.end()) return std::nullopt;

    const LogicalCoord core = culprit->cores.front();
    std::uint32_t end = 0;
    for (const CircularBuffer& cb : program.cbs) {
        if (!cb.buffer.empty() || !has_core(cb.cores, core)) continue;
        regions.push_back({cb.address, cb.total_size, fmt::format("CB {}", cb.index)});
        end = std::max(end, cb.address + cb.total_size);
    }
    return LaunchFault{
        "l1-overflow",
        fmt::format("the circular buffers do not fit in L1: they end at {:#x}, {} bytes past {} at {:#x}{}",
                    end, end - limit, obstacle, limit, memory_map(regions)),
        culprit->where, core};
}

}  // namespace

void place_cbs(Placement& placement) {
    Program& program = placement.program;
    const std::uint32_t alignment = program.chip.dram.read_alignment;
    std::map<LogicalCoord, std::uint32_t> free_from;
    for (const Field& table : placement.scope.root().items_at("cbs")) {
        table.allow_keys(cb_keys);
        CircularBuffer cb;
        cb.where = table.where();
        cb.cores = cores_or_default(table, placement);
        const Buffer* buffer = nullptr;
        if (const auto name = table.find("buffer")) {
            buffer = &find_buffer(program, name->text(), name->where());
            lay_over_buffer(table, *buffer, program, cb);
        } else {
            if (table.has("address_offset"))
                table.at("address_offset").fail("this key is only for a CB with a buffer");
            cb.total_size = table.at("total_size").integer(1U, most_cb_bytes);
            cb.address = program.chip.tensix.first_free_address;
            for (const LogicalCoord core : cb.cores) cb.address = std::max(cb.address, free_from[core]);
            cb.address = static_cast<std::uint32_t>(divide_up(cb.address, alignment) * alignment);
            for (const LogicalCoord core : cb.cores) free_from[core] = cb.address + cb.total_size;
        }
        add_cb_formats(cb, table, buffer, program);
    }
    program.launch_fault = find_l1_overflow(program);
}

void place_semaphores(Placement& placement) {
    Program& program = placement.program;
    for (const Field& table : placement.scope.root().items_at("semaphores")) {
        table.allow_keys({"id", "initial_value", "cores", "core_ranges"});
        const Field id = table.at("id");
        const Semaphore semaphore{id.integer(0, program.chip.tensix.semaphores - 1),
                                  table.integer_or("initial_value", 0U, 0U, 0xFFFFFFFFU),
                                  cores_or_default(table, placement)};
        for (const Semaphore& other : program.semaphores) {
            if (other.id == semaphore.id)
                refuse_shared_core(semaphore.cores, other.cores, id, fmt::format("semaphore {}", other.id));
        }
        if (!semaphore.cores.empty()) program.semaphores.push_back(semaphore);
    }
}

}  // namespace stripesim
