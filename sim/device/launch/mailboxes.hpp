#pragma once

#include <cstdint>
#include <optional>

namespace stripesim {

/// The values of the go message's last byte. From tt-metal's dev_msgs.h.
namespace go_signal {
inline constexpr std::uint32_t done = 0;
inline constexpr std::uint32_t init = 0x40;
inline constexpr std::uint32_t go = 0x80;
}  // namespace go_signal

/// The first part of each L1, through which the host and firmware talk. Its layout changes with every release
/// of tt-metal, so these addresses are learnt from the host.
struct Mailboxes {
    /// Where BRISC's firmware starts: the target of the jump at address 0.
    std::uint32_t end = 0;
    /// The word that the host polls while firmware boots.
    std::optional<std::uint32_t> go_message;

    bool holds(std::uint64_t address) const { return address < end; }
    /// The words before the go message are for the RISCs to signal each other. Those after it, such as
    /// DPRINT's buffers, are for the host to answer.
    bool is_for_host(std::uint32_t address) const {
        return go_message && address > *go_message + 3 && holds(address);
    }
};

}  // namespace stripesim
