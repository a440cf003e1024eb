#include "sim/scenario/compile/generated_headers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>

#include "kernels/abi/abi.hpp"
#include "models/floor_plan/floor_plan.hpp"
#include "sim/scenario/compile/entry_point.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

struct Macros {
    std::string text;

    /// The empty line ends a value that ends in a backslash.
    template <class Value = int>
    void define(std::string_view name, const Value& value = 1) {
        text += fmt::format("#define {} {}\n\n", name, value);
    }
};

void define_bank_count(Macros& macros, std::string_view memory, std::size_t banks) {
    macros.define(fmt::format("NUM_{}_BANKS", memory), banks);
    if (std::has_single_bit(banks)) {
        macros.define(fmt::format("LOG_BASE_2_OF_NUM_{}_BANKS", memory), std::countr_zero(banks));
    } else {
        macros.define(fmt::format("IS_NOT_POW2_NUM_{}_BANKS", memory));
    }
}

void define_chip(Macros& macros, const Program& program) {
    const ChipSpec& chip = program.chip;
    std::string architecture = chip.architecture;
    std::ranges::transform(architecture, architecture.begin(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 ? static_cast<char>(std::toupper(letter)) : '_';
    });
    macros.define("ARCH_" + architecture);
    define_bank_count(macros, "DRAM", FloorPlan(chip.floor_plan).banks().size());
    define_bank_count(macros, "L1", program.l1_banks.size());
    macros.define("MEM_L1_SIZE", chip.tensix.l1_bytes);
    macros.define("MEM_LOCAL_SIZE", chip.tensix.local_ram_bytes);
    macros.define("MEM_MAP_END", chip.tensix.firmware_end);
    macros.define("MEM_ZEROS_BASE", chip.tensix.zeros_base);
    macros.define("NUM_CIRCULAR_BUFFERS", chip.tensix.circular_buffers);
    macros.define("L1_ALIGNMENT", chip.tensix.l1_alignment);
    macros.define("DRAM_ALIGNMENT", chip.dram.read_alignment);
    macros.define("NOC_DRAM_WRITE_ALIGNMENT_BYTES", chip.dram.write_alignment);
    macros.define("NOC_MAX_BURST_SIZE", chip.noc.packet_bytes);
    macros.define("NOC_WORD_BYTES", chip.noc.flit_bytes);
    macros.define("NOC_ADDR_COORD_SHIFT", chip.niu.registers.coordinates_in_hi ? 36 : 32);
    macros.define("STRIPESIM_STACK_TOP",
                  fmt::format("{:#x}", abi::local_ram_base + chip.tensix.local_ram_bytes));
    macros.define("STRIPESIM_NIU_COMMAND_BUFFER_STRIDE", chip.niu.registers.command_buffer_stride);
    macros.define("STRIPESIM_NIU_ATOMIC_DATA", chip.niu.registers.atomic_data);
    macros.define("STRIPESIM_NIU_COMMAND_CONTROL", chip.niu.registers.command_control);
    macros.define("STRIPESIM_NIU_NODE_ID", chip.niu.registers.node_id);
    macros.define("STRIPESIM_ACCESSOR_WORDS", program.accessor_words);
}

/// One binary serves all of a kernel's cores, so where they differ the first CB of each index counts.
void define_circular_buffers(Macros& macros, const Program& program, const Kernel& kernel) {
    constexpr std::uint32_t invalid_format = 255;
    const auto count = static_cast<std::size_t>(program.chip.tensix.circular_buffers);
    // Kernels divide by the tile sizes of CBs that they do not go on to use, so none is zero.
    std::vector<std::uint32_t> formats(count, invalid_format), bytes(count, 1024), elements(count, 1024),
        faces(count, 4);
    for (const CircularBuffer& cb : program.cbs) {
        const auto index = static_cast<std::size_t>(cb.index);
        const auto has_cb = [&](const KernelCore& core) {
            return std::ranges::count(cb.cores, core.core) > 0;
        };
        if (formats.at(index) != invalid_format || std::ranges::none_of(kernel.cores, has_cb)) continue;
        formats[index] = cb.data_format.code;
        bytes[index] = cb.tile_bytes;
        elements[index] = cb.tile_height * cb.tile_width;
        faces[index] = cb.tile_faces;
    }
    macros.define("STRIPESIM_CB_DATA_FORMATS", fmt::to_string(fmt::join(formats, ",")));
    macros.define("STRIPESIM_CB_TILE_BYTES", fmt::to_string(fmt::join(bytes, ",")));
    macros.define("STRIPESIM_CB_TILE_ELEMENTS", fmt::to_string(fmt::join(elements, ",")));
    macros.define("STRIPESIM_CB_TILE_FACES", fmt::to_string(fmt::join(faces, ",")));
}

void define_kernel(Macros& macros, const Kernel& kernel) {
    constexpr std::array processors{"BRISC", "NCRISC", "STAND_IN"};
    const auto risc = static_cast<std::size_t>(kernel.processor);
    macros.define("KERNEL_BUILD");
    macros.define("TENSIX_FIRMWARE");
    macros.define(fmt::format("COMPILE_FOR_{}", processors.at(risc)));
    macros.define("STRIPESIM_RISC", risc);
    macros.define("NOC_INDEX", kernel.noc);
    macros.define("NOC_MODE", static_cast<int>(kernel.noc_mode));
    macros.define("KERNEL_COMPILE_TIME_ARGS", fmt::to_string(fmt::join(kernel.compile_time_args, ",")));
    macros.define("STRIPESIM_COMPILE_TIME_ARG_COUNT", kernel.compile_time_args.size());
    macros.define("STRIPESIM_FIRST_VARARG", kernel.bindings.runtime_args.size());
    macros.define("STRIPESIM_FIRST_COMMON_VARARG",
                  kernel.bindings.common_runtime_args.size() + kernel.bindings.tensors.size());
    std::string named;
    for (const auto& [name, value] : kernel.named_compile_time_args) {
        named += fmt::format("{{{:?},{}}},", name, value);
    }
    if (!named.empty()) macros.define("KERNEL_COMPILE_TIME_ARG_MAP", named);
}

std::string declare_bindings(const Kernel& kernel) {
    std::string text;
    const auto declare = [&](std::string_view space, std::string_view type, std::string_view name,
                             auto value) {
        text += fmt::format("namespace {} {{ constexpr {} {}{{{}}}; }}\n", space, type, name, value);
    };
    const auto declare_words = [&](std::string_view type, const std::vector<std::string>& names) {
        for (std::size_t word = 0; word < names.size(); ++word) declare("args", type, names[word], 4 * word);
    };
    declare_words("experimental::RtaArg<uint32_t>", kernel.bindings.runtime_args);
    declare_words("experimental::CrtaArg<uint32_t>", kernel.bindings.common_runtime_args);
    for (const auto& [name, value] : kernel.named_compile_time_args) {
        if (is_identifier(name)) declare("args", "experimental::CtaVal<uint32_t>", name, value);
    }
    for (const auto& [name, index] : kernel.bindings.cbs) declare("dfb", "DFBAccessor", name, index);
    for (const auto& [name, id] : kernel.bindings.semaphores) declare("sem", "uint32_t", name, id);
    for (const TensorBinding& tensor : kernel.bindings.tensors) {
        const auto token = fmt::format("tensor_accessor::TensorBindingToken<{}, {}>",
                                       tensor.compile_time_index, 4 * tensor.common_runtime_index);
        declare("tensor", token, tensor.name, "");
    }
    return "#pragma once\n" + text;
}

bool has_bindings(const Bindings& bindings) {
    return !bindings.runtime_args.empty() || !bindings.common_runtime_args.empty() || !bindings.cbs.empty() ||
           !bindings.semaphores.empty() || !bindings.tensors.empty();
}

}  // namespace

GeneratedHeaders generate_headers(const Program& program, const Kernel& kernel, std::string_view source) {
    Macros settings;
    define_chip(settings, program);
    define_circular_buffers(settings, program, kernel);
    define_kernel(settings, kernel);

    // A kernel with only named compile-time arguments may have a use of its own for the name `args`.
    Macros defines{has_bindings(kernel.bindings) ? "#include <stripesim_bindings.hpp>\n" : ""};
    for (const auto& [name, value] : kernel.defines) defines.define(name, value);
    const bool may_have_entry = source.find("TT_KERNEL") != std::string_view::npos;
    const auto entry = may_have_entry ? find_entry_point(tokenize(source)) : std::nullopt;
    return {settings.text, declare_bindings(kernel), defines.text, entry ? kernel_main_for(*entry) : ""};
}

}  // namespace stripesim
