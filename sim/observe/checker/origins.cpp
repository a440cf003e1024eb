#include "sim/observe/checker/origins.hpp"

#include <algorithm>
#include <cstddef>

#include "kernels/abi/abi.hpp"

namespace stripesim {
namespace {

Origin origin_of_argument(const LaunchSetup& setup, std::uint32_t value) {
    if (value == 0 || std::ranges::count(setup.buffers, value, &Buffer::address) != 1) return 0;
    const auto index = std::ranges::find(setup.buffers, value, &Buffer::address) - setup.buffers.begin();
    return origin_of_region(first_buffer_region + static_cast<std::uint32_t>(index));
}

void mark_cb_pointers(const Symbol& interfaces, std::vector<Origin>& local_ram) {
    using abi::LocalCBInterface;
    const std::size_t count =
        std::min<std::size_t>(interfaces.size / sizeof(LocalCBInterface), first_buffer_region);
    for (std::uint32_t cb = 0; cb < count; ++cb) {
        for (const std::size_t field :
             {offsetof(LocalCBInterface, fifo_limit), offsetof(LocalCBInterface, fifo_rd_ptr),
              offsetof(LocalCBInterface, fifo_wr_ptr)}) {
            const std::size_t offset =
                interfaces.address - abi::local_ram_base + cb * sizeof(LocalCBInterface) + field;
            if (offset / 4 < local_ram.size()) local_ram[offset / 4] = origin_of_region(cb);
        }
    }
}

}  // namespace

PointerOrigins initial_origins(const LaunchSetup& setup, const LaunchedRisc& risc) {
    PointerOrigins origins;
    origins.local_ram.resize((setup.chip.tensix.local_ram_bytes + 3) / 4);
    if (const auto interfaces = risc.binary->symbol("cb_interface"))
        mark_cb_pointers(*interfaces, origins.local_ram);

    origins.arguments_address = abi::runtime_args_base(static_cast<std::uint32_t>(risc.processor));
    const auto append = [&](const std::vector<std::uint32_t>& arguments) {
        for (const std::uint32_t value : arguments)
            origins.arguments.push_back(origin_of_argument(setup, value));
    };
    append(risc.runtime_args);
    origins.arguments.resize(abi::runtime_args_bytes / 4);
    append(risc.common_runtime_args);
    return origins;
}

}  // namespace stripesim
