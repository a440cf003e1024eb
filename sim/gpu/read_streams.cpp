#include <fmt/core.h>

#include <bit>

#include "sim/gpu/read_values.hpp"
#include "sim/gpu/read_workload.hpp"
#include "sim/gpu/wording.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_lane_accesses = 1 << 22;
constexpr std::size_t most_stream_lanes = 1024;
constexpr int matrix_row_bytes = 16;

void check_ldmatrix(const Field& table, const gpu::Stream& stream, const GpuChip& chip) {
    if (!chip.spec.shared.ldmatrix)
        table.at("op").fail(chip.name + " has no ldmatrix; expected load or store");
    if (stream.memory != gpu::Memory::shared) table.at("op").fail("ldmatrix needs memory = \"shared\"");
    if (stream.bytes != matrix_row_bytes)
        table.at("bytes").expected("16: each lane of ldmatrix names one row of a matrix");
    if (table.has("lanes") && stream.lanes != 8 && stream.lanes != 16 && stream.lanes != 32) {
        table.at("lanes").expected("8, 16 or 32, for ldmatrix x1, x2 or x4");
    }
}

gpu::Layout read_stream_layout(const Field& table, int bytes, const GpuChip& chip) {
    gpu::Layout layout;
    layout.padding = table.integer_or<std::uint64_t>("padding", 0, 0, 1 << 15);
    layout.row_bytes = table.integer_or<std::uint64_t>("row_bytes", 1, 1, highest_gpu_address);
    if (layout.padding > 0 && !table.has("row_bytes")) {
        table.at("padding").fail("padding needs row_bytes: the length of the rows that it follows");
    }
    if (!table.has("swizzle")) return layout;
    layout.swizzle = read_swizzle(table.at("swizzle"), chip.spec.tma);
    const int least_base = std::countr_zero(static_cast<unsigned>(bytes));
    if (layout.swizzle.bits > 0 && layout.swizzle.base < least_base) {
        table.at("swizzle").expected(
            fmt::format("an M of at least {}, or it would tear a lane's {} bytes apart. For a swizzle "
                        "of elements, add log2 of their size to M",
                        least_base, bytes));
    }
    return layout;
}

/// A lane whose address is `false` sits the step out.
void read_addresses(const Field& table, std::size_t steps, gpu::Stream& stream, Interpreter& interpreter) {
    const Field expression = table.unevaluated("address");
    stream.addresses.reserve(steps * stream.lanes);
    for (std::size_t step = 0; step < steps; ++step) {
        interpreter.set("step", Value::integer(step));
        for (std::size_t lane = 0; lane < stream.lanes; ++lane) {
            interpreter.set("lane", Value::integer(lane));
            try {
                const Field address = expression.evaluated();
                const bool* active = address.value().as<bool>();
                stream.addresses.push_back(active && !*active
                                               ? gpu::idle_lane
                                               : address.integer<std::uint64_t>(0, highest_gpu_address));
            } catch (const InputError& error) {
                throw InputError(fmt::format("{} (at step {}, lane {})", error.what(), step, lane));
            }
        }
    }
    interpreter.unset("step");
    interpreter.unset("lane");
}

gpu::Stream read_stream_shape(const Field& table, const GpuChip& chip) {
    table.allow_keys(
        {"name", "memory", "op", "lanes", "steps", "bytes", "address", "row_bytes", "padding", "swizzle"});
    gpu::Stream stream;
    const bool local =
        table.has("memory") && table.at("memory").is_text() && same_name(table.at("memory").text(), "local");
    stream.memory =
        local ? gpu::Memory::shared : static_cast<gpu::Memory>(table.choice_at("memory", gpu_memory_names));
    if (stream.memory == gpu::Memory::shared && chip.spec.shared.banks == 0) {
        table.at("memory").fail(chip.name +
                                " has no published rule for conflicts in local memory. To count them under a "
                                "rule of your own, give chip.shared.banks");
    }
    stream.access = static_cast<gpu::Access>(table.choice_at("op", gpu_access_names));
    const bool ldmatrix = stream.access == gpu::Access::ldmatrix;
    if (ldmatrix) stream.bytes = matrix_row_bytes;
    if (table.has("bytes")) stream.bytes = read_power_of_two(table.at("bytes"), 1, 16);
    stream.lanes = table.integer_or<std::size_t>("lanes", static_cast<std::size_t>(chip.spec.lanes), 1,
                                                 most_stream_lanes);
    if (ldmatrix) check_ldmatrix(table, stream, chip);
    stream.layout = read_stream_layout(table, stream.bytes, chip);
    return stream;
}

}  // namespace

std::vector<gpu::Stream> read_streams(const std::vector<Field>& tables, const GpuChip& chip,
                                      Interpreter& interpreter) {
    std::vector<gpu::Stream> streams;
    std::vector<std::size_t> steps;
    std::size_t accesses = 0;
    for (const Field& table : tables) {
        streams.push_back(read_stream_shape(table, chip));
        steps.push_back(table.integer_or<std::size_t>("steps", 1, 0, most_lane_accesses));
        accesses += steps.back() * streams.back().lanes;
        if (accesses > most_lane_accesses) {
            table.find("steps").value_or(table).fail(
                fmt::format("the streams come to {} lanes times steps, past the limit of {}. A pattern "
                            "repeats long before that",
                            with_commas(static_cast<long long>(accesses)), with_commas(most_lane_accesses)));
        }
    }
    for (std::size_t i = 0; i < streams.size(); ++i)
        read_addresses(tables[i], steps[i], streams[i], interpreter);
    return streams;
}

}  // namespace stripesim
