#include "sim/device/card.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "models/tensix/tile_registers.hpp"
#include "sim/device/launch/launches.hpp"
#include "sim/observe/findings/codes.hpp"

namespace stripesim {
namespace {

/// The host prints what kernels have written from a thread of its own, which should get to a hung kernel's
/// last words.
constexpr std::chrono::milliseconds time_for_last_prints(500);

constexpr std::uint32_t all_cores_held() {
    std::uint32_t held = 0;
    for (std::size_t core = 0; core < processor_count; ++core)
        held |= tile_register::reset_of(static_cast<Processor>(core)).held;
    return held;
}

constexpr auto bytes_of_word(std::uint32_t word) { return std::bit_cast<std::array<std::uint8_t, 4>>(word); }

/// A span whose end comes before its start wraps round the ring.
bool span_covers(int start, int end, int line) {
    return start <= end ? start <= line && line <= end : start <= line || line <= end;
}

}  // namespace

NocCoord Card::tile_at(TranslatedCoord coordinates, int noc) {
    const auto tile = floor_plan().to_noc(coordinates, noc);
    if (!tile) refuse(fmt::format("the host named ({},{}), which is no tile", coordinates.x, coordinates.y));
    return *tile;
}

void Card::read(NocCoord tile, std::uint64_t address, std::span<std::uint8_t> out) try {
    if (address != address_in_tile(address)) refuse_access("read", tile, address, out.size());
    launches_.reading(tile, address, out.size());
    stop_if_stuck();
    session_.host().read(tile, address, out);
} catch (const RefusedAccess&) {
    refuse_access("read", tile, address, out.size());
}

void Card::write(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data) try {
    if (address != address_in_tile(address)) refuse_access("wrote", tile, address, data.size());
    stop_if_stuck();
    launches_.writing(tile, address, data.size());
    session_.host().write(tile, address, data);
    if (floor_plan().kind(tile) == TileKind::tensix) launches_.wrote(tile, address, data);
} catch (const RefusedAccess&) {
    refuse_access("wrote", tile, address, data.size());
}

void Card::multicast(Rectangle tiles, std::uint64_t address, std::span<const std::uint8_t> data, int noc) {
    if (noc == 1) std::swap(tiles.start, tiles.end);
    for (int y = 0; y < floor_plan().height(); ++y) {
        for (int x = 0; x < floor_plan().width(); ++x) {
            if (floor_plan().kind({x, y}) == TileKind::tensix && span_covers(tiles.start.x, tiles.end.x, x) &&
                span_covers(tiles.start.y, tiles.end.y, y))
                write({x, y}, address, data);
        }
    }
}

void Card::hold(NocCoord tile) { write(tile, tile_register::soft_reset, bytes_of_word(all_cores_held())); }

void Card::release(NocCoord tile) {
    write(tile, tile_register::soft_reset,
          bytes_of_word(all_cores_held() & ~tile_register::reset_of(Processor::brisc).held));
}

void Card::wait() {
    launches_.wait();
    stop_if_stuck();
}

void Card::host_left() { launches_.finish(); }

void Card::refuse(const std::string& message) {
    launches_.add(
        {.code = std::string(kind_of(FindingCode::bad_target).code), .message = message, .where = {}});
    throw CardStopped();
}

void Card::refuse_access(const char* verb, NocCoord tile, std::uint64_t address, std::size_t size) {
    refuse(
        fmt::format("the host {} {} bytes at {:#x} of the tile at NoC0 ({},{}), where the model has nothing",
                    verb, size, address, tile.x, tile.y));
}

void Card::stop_if_stuck() {
    if (!launches_.stopped()) return;
    const auto now = std::chrono::steady_clock::now();
    if (!stuck_since_) stuck_since_ = now;
    if (now - *stuck_since_ > time_for_last_prints) throw CardStopped();
}

}  // namespace stripesim
