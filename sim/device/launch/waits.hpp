#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/machine/binary.hpp"
#include "sim/observe/findings/kernel_observer.hpp"
#include "sim/observe/risc_result.hpp"

/// What a RISC waits for, as the address that it polls shows.
namespace stripesim {

namespace coprocessor {
struct ThreadWait;
}

Activity activity_waiting_on(std::uint32_t address);

/// The overlay stream whose registers count the pages of CB 0, which differs between releases. It is the
/// first that the unpack RISC's firmware clears.
std::optional<std::uint32_t> first_cb_stream(const Segment& unpack_firmware);

/// Such as "waits for pages in CB 2, with 4 pushed and 4 popped".
std::string describe_poll(NocCoord tile, std::uint32_t address, const Peek& peek,
                          std::optional<std::uint32_t> first_cb_stream);

/// Such as "has its MVMUL wait for the unpacker to fill SrcB".
std::string describe_thread_wait(const coprocessor::ThreadWait& wait);

}  // namespace stripesim
