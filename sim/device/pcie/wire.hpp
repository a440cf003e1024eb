#pragma once

#include <cstdint>

/// What `libttsim.so` and `stripesim exec` say to each other, over a stream socket.
namespace stripesim::pcie {

enum class Kind : std::uint32_t {
    /// From the library. Each but `write` is answered with `done`.
    open,
    close,
    read_config,
    read,
    write,
    /// The host polls its own memory.
    wait,
    /// From the simulator. The first two come only while the library awaits `done`, and it answers a
    /// `read_host` with the bare bytes.
    read_host,
    write_host,
    done,
};

/// `size` bytes follow it in a `write`, a `write_host` and a `done`.
struct Message {
    Kind kind = Kind::done;
    std::uint32_t size = 0;
    std::uint64_t address = 0;
};

/// A longer access goes in pieces.
inline constexpr std::uint32_t max_size = 1U << 16;

}  // namespace stripesim::pcie
