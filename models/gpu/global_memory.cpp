#include "models/gpu/global_memory.hpp"

namespace stripesim::gpu {

GlobalMemory::GlobalMemory(const GpuSpec& spec)
    : spec_(spec),
      timing_{.cycles_per_byte = spec.cycles_per_ns() * spec.map.channels / spec.global.gbps,
              .burst_bytes = static_cast<std::uint32_t>(spec.global.request_bytes),
              .banks = spec.map.banks,
              .row_miss_cycles = spec.map.banks > 1 ? spec.global.row_miss_ns * spec.cycles_per_ns() : 0},
      channels_(static_cast<std::size_t>(spec.map.channels), Channel(timing_)),
      loads_(channels_.size(),
             {.bank_requests = std::vector<std::uint64_t>(static_cast<std::size_t>(spec.map.banks))}) {}

double GlobalMemory::serve(double arrival, std::uint64_t address, bool write) {
    const DramLocation at = spec_.map.locate(address);
    Channel& channel = channels_[static_cast<std::size_t>(at.channel)];
    const double done = channel.serve(arrival, {at.bank, at.row, timing_.burst_bytes, write});

    ChannelLoad& load = loads_[static_cast<std::size_t>(at.channel)];
    ++load.requests;
    ++load.bank_requests[static_cast<std::size_t>(at.bank)];
    load.busy_cycles = channel.busy_cycles();
    load.transfer_cycles += timing_.burst_bytes * timing_.cycles_per_byte;
    return done + spec_.global.latency_ns * spec_.cycles_per_ns();
}

}  // namespace stripesim::gpu
