#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/observe/findings/kernel_observer.hpp"
#include "sim/observe/findings/risc_status.hpp"
#include "sim/observe/risc_result.hpp"

/// What a RISC waits for, as the address that it polls shows.
namespace stripesim {

namespace coprocessor {
struct ThreadWait;
}

Activity activity_waiting_on(std::uint32_t address);

/// The addresses of the registers that count a CB's popped and pushed pages.
std::pair<std::uint32_t, std::uint32_t> cb_counters_in(std::uint32_t stream, bool is_blackhole);

/// Such as "polls the word at 0x64, which stays 0".
std::string describe_poll(NocCoord tile, std::uint32_t address, const Peek& peek);

/// Such as "has its MVMUL wait for the unpacker to fill SrcB".
RiscStatus::ThreadStall describe_thread_wait(const coprocessor::ThreadWait& wait, Processor waiter);

}  // namespace stripesim
