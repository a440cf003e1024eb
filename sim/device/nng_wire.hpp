#pragma once

#include <flatbuffers/table.h>

#include <array>
#include <cstdint>

/// What passes between the simulator and tt-umd of mid-2025: one FlatBuffers table in each message of an nng
/// pair socket. From its tt_simulation_device.fbs, and nanomsg's sp-ipc-mapping. The adapter includes this
/// too.
namespace stripesim::nng_wire {

enum class Command : std::int8_t { write, read, release, hold, start, exit };

/// Where the table's vtable has each field.
inline constexpr flatbuffers::voffset_t command_field = 4;
inline constexpr flatbuffers::voffset_t data_field = 6;
inline constexpr flatbuffers::voffset_t tile_field = 8;
inline constexpr flatbuffers::voffset_t address_field = 10;
inline constexpr flatbuffers::voffset_t size_field = 12;

struct Tile {
    std::uint64_t x;
    std::uint64_t y;
};

inline Command command_of(const flatbuffers::Table& message) {
    return static_cast<Command>(message.GetField<std::int8_t>(command_field, 0));
}

/// Each end sends this first. 0x11 is the second version of the pair protocol.
inline constexpr std::array<std::uint8_t, 8> handshake{0, 'S', 'P', 0, 0, 0x11, 0, 0};

/// Comes before each message: a 1, the length of the rest in 8 bytes, and a count of hops in 4, big-endian.
struct Frame {
    static constexpr std::uint64_t hop_bytes = 4;

    std::array<std::uint8_t, 13> bytes;

    static Frame around(std::uint64_t message_bytes) {
        Frame frame{{1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
        for (unsigned i = 0; i < 8; ++i)
            frame.bytes[8 - i] = static_cast<std::uint8_t>((message_bytes + hop_bytes) >> 8 * i);
        return frame;
    }

    std::uint64_t message_bytes() const {
        std::uint64_t length = 0;
        for (unsigned i = 1; i <= 8; ++i) length = length << 8 | bytes[i];
        return length - hop_bytes;
    }
};

}  // namespace stripesim::nng_wire
