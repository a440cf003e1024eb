#include "sim/observe/signals/origins.hpp"

#include <algorithm>
#include <cstddef>

namespace stripesim {
namespace {

Origin origin_of_argument(const LaunchSetup& setup, std::uint32_t value) {
    if (value == 0 || std::ranges::count(setup.buffers, value, &Buffer::address) != 1) return 0;
    const auto index = std::ranges::find(setup.buffers, value, &Buffer::address) - setup.buffers.begin();
    return origin_of_region(first_buffer_region + static_cast<std::uint32_t>(index));
}

std::vector<Origin> local_origins(const LaunchSetup& setup, const Binary& binary) {
    std::vector<Origin> words((setup.chip.tensix.local_ram_bytes + 3) / 4);
    const auto mark = [&](std::size_t address, std::uint32_t region) {
        if (const std::size_t word = (address - abi::local_ram_base) / 4; word < words.size())
            words[word] = origin_of_region(region);
    };
    for (const auto& [name, region] : {std::pair("rta_l1_base", arguments_region),
                                       {"crta_l1_base", common_arguments_region},
                                       {"sem_l1_base", semaphores_region}}) {
        if (const auto symbol = binary.symbol(name)) mark(symbol->address, region);
    }
    using abi::LocalCBInterface;
    const Symbol interfaces = binary.symbol("cb_interface").value_or(Symbol{});
    const std::uint32_t stride = setup.layout.cb_interface_bytes;
    for (std::uint32_t cb = 0; cb < std::min(interfaces.size / stride, arguments_region); ++cb) {
        for (const std::size_t field :
             {offsetof(LocalCBInterface, fifo_limit), offsetof(LocalCBInterface, fifo_rd_ptr),
              offsetof(LocalCBInterface, fifo_wr_ptr)})
            mark(interfaces.address + cb * stride + field, cb);
    }
    return words;
}

}  // namespace

PointerOrigins initial_origins(const LaunchSetup& setup, const LaunchedRisc& risc) {
    PointerOrigins origins{local_origins(setup, *risc.binary), risc.arguments_address, {}};
    const auto mark = [&](std::uint32_t address, const std::vector<std::uint32_t>& arguments) {
        if (arguments.empty() || address < origins.arguments_address) return;
        origins.arguments.resize((address - origins.arguments_address) / 4);
        for (const std::uint32_t value : arguments)
            origins.arguments.push_back(origin_of_argument(setup, value));
    };
    mark(risc.arguments_address, risc.runtime_args);
    mark(risc.common_arguments_address, risc.common_runtime_args);
    return origins;
}

}  // namespace stripesim
