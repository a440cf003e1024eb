#include "sim/gpu/gpu_chip.hpp"

#include <algorithm>
#include <map>

#include "sim/gpu/read_map.hpp"
#include "sim/gpu/read_values.hpp"
#include "sim/presets/constants.hpp"

namespace stripesim {
namespace {

constexpr double most_address = double(std::uint64_t{1} << gpu::address_bits);

void add_power_of_two(Constants& constants, const char* key, int& member, int least, int most) {
    constants.add_custom(
        key, [&member, least, most](const Field& field) { member = read_power_of_two(field, least, most); },
        [&member] { return Value::integer(member); });
}

void add_device(Constants& constants, GpuChip& chip) {
    gpu::GpuSpec& spec = chip.spec;
    constants.add("vendor", chip.vendor);
    constants.add("clock_mhz", spec.clock_mhz, 1, 100'000);
    constants.add("compute_units", spec.compute_units, 1, 1024);
    constants.add("wavefronts_per_unit", spec.wavefronts_per_unit, 1, 256);
    add_power_of_two(constants, "lanes", spec.lanes, 1, 1024);
    constants.add("global.gbps", spec.global.gbps, 0.001, 1e6);
    add_power_of_two(constants, "global.request_bytes", spec.global.request_bytes, 16, 4096);
    constants.add("global.latency_ns", spec.global.latency_ns, 0, 1e6);
    constants.add("global.row_miss_ns", spec.global.row_miss_ns, 0, 1e6);
    constants.add("shared.bytes", spec.shared.bytes, 1, most_address);
    constants.add("shared.banks", spec.shared.banks, 0, 256);
    add_power_of_two(constants, "shared.bank_bytes", spec.shared.bank_bytes, 1, 64);
    add_power_of_two(constants, "shared.lane_bytes", spec.shared.lane_bytes, 1, 64);
    constants.add_optional("shared.paired_loads", spec.shared.paired_loads);
    constants.add_optional("shared.ldmatrix", spec.shared.ldmatrix);
}

void add_block_2d(Constants& constants, gpu::Block2dSpec& block) {
    constants.add("xe.block_2d.hardware", block.hardware);
    constants.add("xe.block_2d.load_rows", block.load_rows, 1, 256);
    constants.add("xe.block_2d.load_width", block.load_width, 8, 256);
    constants.add("xe.block_2d.load_bytes", block.load_bytes, 8, 65536);
    constants.add("xe.block_2d.prefetch_width", block.prefetch_width, 8, 256);
    constants.add("xe.block_2d.store_rows", block.store_rows, 1, 256);
    constants.add("xe.block_2d.store_width", block.store_width, 8, 256);
    constants.add("xe.block_2d.store_bytes", block.store_bytes, 8, 65536);
    constants.add("xe.block_2d.blocks", block.blocks, 1, 8);
    constants.add_optional("xe.block_2d.blocks_by_element_bytes", block.blocks_by_element_bytes, 0, 64);
    constants.add("xe.block_2d.transposed_rows", block.transposed_rows, 0, 256);
    constants.add("xe.block_2d.transposed_width", block.transposed_width, 8, 256);
    constants.add("xe.block_2d.transposed_element_bytes", block.transposed_element_bytes, 1, 8);
    constants.add("xe.block_2d.transposed_8_byte_elements", block.transposed_8_byte_elements, 1, 32);
    constants.add("xe.block_2d.transposed_8_byte_rows", block.transposed_8_byte_rows, 1, 256);
    constants.add("xe.block_2d.vnni_elements", block.vnni_elements, 1, 256);
    constants.add("xe.block_2d.vnni_height_bytes", block.vnni_height_bytes, 1, 64);
    constants.add("xe.block_2d.vnni_element_bytes", block.vnni_element_bytes, 1, 8);
    constants.add("xe.block_2d.vnni_blocks", block.vnni_blocks, 1, 8);
    add_power_of_two(constants, "xe.block_2d.granule", block.granule, 1, 64);
    constants.add("xe.block_2d.base_alignment", block.base_alignment, 1, 4096);
    constants.add("xe.block_2d.least_surface_width", block.least_surface_width, 1, 4096);
    constants.add("xe.block_2d.most_surface_side", block.most_surface_side, 1, most_address);
}

void add_xe(Constants& constants, gpu::XeSpec& xe) {
    add_power_of_two(constants, "xe.alignment", xe.alignment, 1, 4096);
    constants.add("xe.message_cycles", xe.message_cycles, 1, 10'000);
    constants.add("xe.register_bytes", xe.register_bytes, 1, 4096);
    constants.add("xe.registers", xe.registers, 1, 4096);
    constants.add("xe.double_registers", xe.double_registers, 1, 4096);
    constants.add("xe.use_double_registers", xe.use_double_registers);
    constants.add("xe.block_1d.bytes", xe.block_1d.bytes, 8, 65536);
    constants.add("xe.block_1d.aligned_bytes", xe.block_1d.aligned_bytes, 8, 65536);
    constants.add("xe.block_1d.prefetch_bytes", xe.block_1d.prefetch_bytes, 8, 65536);
    add_block_2d(constants, xe.block_2d);
}

/// Limits of an Intel part's arithmetic, which no model reads.
struct ComputeLimits {
    std::map<std::string, bool> features;
    std::map<std::string, int> figures;

    void add_to(Constants& constants) {
        for (const std::string name : {"named_barriers", "fpu", "xmx"}) {
            constants.add(("xe.compute." + name).c_str(), features[name]);
        }
        for (const std::string name :
             {"work_group_limit", "accumulator_registers", "double_accumulator_registers", "dpas_n",
              "dpas_depth", "dpas_repeats", "dpas_channel_bits", "dpas_channel_operations", "instruction_m",
              "block_m", "k_bytes", "xmx_block_n_bytes", "fpu_instruction_n", "fpu_block_n_bytes"}) {
            constants.add(("xe.compute." + name).c_str(), figures[name], 0, 4096);
        }
    }
};

std::vector<gpu::TmaMode> read_tma_modes(const Field& field) {
    std::vector<gpu::TmaMode> modes;
    for (const Field& mode : field.items()) {
        mode.allow_keys({"swizzle", "span_bytes", "global_alignment"});
        modes.push_back({read_swizzle(mode.at("swizzle"), {}), mode.at("span_bytes").integer(0, 4096),
                         mode.at("global_alignment").integer(1, 4096)});
    }
    if (modes.empty()) field.expected("at least one mode");
    return modes;
}

Value tma_modes_value(const std::vector<gpu::TmaMode>& modes) {
    Value::List list;
    for (const gpu::TmaMode& mode : modes) {
        list.emplace_back(Value::Table{{"swizzle", swizzle_value(mode.swizzle)},
                                       {"span_bytes", Value::integer(mode.span_bytes)},
                                       {"global_alignment", Value::integer(mode.global_alignment)}});
    }
    return Value(std::move(list));
}

void add_tma(Constants& constants, gpu::TmaSpec& tma) {
    constants.add("tma.rank", tma.rank, 2, 16);
    constants.add("tma.box_elements", tma.box_elements, 1, 512);
    add_power_of_two(constants, "tma.granule", tma.granule, 1, 4096);
    constants.add("tma.most_elements", tma.most_elements, 1, most_address);
    constants.add("tma.most_stride", tma.most_stride, 1, most_address);
    constants.add("tma.shared_alignment", tma.shared_alignment, 1, 4096);
    constants.add("tma.message_cycles", tma.message_cycles, 1, 10'000);
    constants.add_custom(
        "tma.modes", [&tma](const Field& field) { tma.modes = read_tma_modes(field); },
        [&tma] { return tma_modes_value(tma.modes); });
}

}  // namespace

GpuChip read_gpu_chip(const PresetFiles& files, const Field& overrides,
                      const std::shared_ptr<Interpreter>& interpreter) {
    const auto described = [&](const char* section) {
        return std::ranges::any_of(files.layers, [&](const Field& layer) { return layer.has(section); });
    };
    GpuChip chip;
    chip.name = files.name;
    Constants constants;
    ComputeLimits compute;
    add_device(constants, chip);
    if (described("xe")) {
        add_xe(constants, chip.spec.xe.emplace());
        compute.add_to(constants);
    } else if (described("tma")) {
        add_tma(constants, chip.spec.tma.emplace());
    }
    MapKeys map;
    constants.add_custom(
        "map", [&map](const Field& table) { map.lay_over(table); }, [&map] { return map.values(); });

    for (const Field& layer : files.layers) constants.read(layer, {"extends"});
    if (overrides.has("map") && overrides.unevaluated("map").is_text() &&
        overrides.unevaluated("map").text().find("address") != std::string::npos) {
        overrides.unevaluated("map").expected(
            "a table, such as { channel = \"=address // 256 % 8\", channels = 8 }");
    }
    constants.read(overrides, {"preset"});
    constants.require_all(files.layers.back().where());
    chip.spec.map = map.build(chip.spec.global.request_bytes, interpreter);
    chip.note = map.note();
    chip.constants = constants.values();
    return chip;
}

GpuChip load_gpu_chip(const std::string& preset) {
    return read_gpu_chip(read_preset_files(Field(std::make_shared<const Value>(preset)), {}),
                         Field(std::make_shared<const Value>(Value::Table{})),
                         std::make_shared<Interpreter>());
}

}  // namespace stripesim
