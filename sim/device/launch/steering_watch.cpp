#include "sim/device/launch/steering_watch.hpp"

#include <algorithm>
#include <functional>

#include "models/memory/tile_memory.hpp"
#include "models/support/bits.hpp"

namespace stripesim {
namespace {

/// A signal is followed back to its source. Any other transfer is data.
bool is_signal(const Transfer& transfer) {
    return transfer.kind != TransferKind::read && transfer.bytes <= longest_signal_bytes;
}

std::vector<AddressRange> ranges_of(const Steering::Words& words) {
    std::vector<AddressRange> ranges;
    for (std::size_t group = 0; group < words.size(); ++group) {
        for_each_bit(words[group], [&](std::size_t bit) {
            const auto address = static_cast<std::uint32_t>(4 * (64 * group + bit));
            if (ranges.empty() || ranges.back().address + ranges.back().size != address)
                ranges.push_back({address, 0});
            ranges.back().size += 4;
        });
    }
    return ranges;
}

}  // namespace

SteeringWatch::SteeringWatch(Chip& chip, std::span<const NocCoord> tiles) : chip_(chip) {
    for (const NocCoord tile : tiles) {
        const auto l1 = chip.l1(tile);
        at_start_[tile].assign(
            l1.begin(), l1.begin() + std::min<std::ptrdiff_t>(Steering::watched_bytes, std::ssize(l1)));
        chip.l1_use(tile).steering.start();
    }
    chip.add_observer(*this);
}

SteeringWatch::~SteeringWatch() {
    for (const auto& [tile, bytes] : at_start_) chip_.l1_use(tile).steering.stop();
    chip_.remove_observer(*this);
}

void SteeringWatch::issued(const Transfer& transfer) {
    const FloorPlan& plan = chip_.floor_plan();
    const bool to_tensix = transfer.multicast || plan.kind(transfer.remote) == TileKind::tensix;
    is_unrepeatable_ |= !to_tensix && transfer.remote == plan.spec().pcie;
    Steering& own = chip_.l1_use(transfer.local).steering;
    if (transfer.kind == TransferKind::write && to_tensix && is_signal(transfer))
        own.loaded(transfer.local_address, transfer.bytes);
    if (transfer.kind == TransferKind::atomic_increment && !transfer.posted)
        own.filled(transfer.answer_address, 4);
}

void SteeringWatch::landed(const Transfer& transfer, NocCoord tile, Cycle /*now*/) {
    if (is_signal(transfer) || chip_.floor_plan().kind(tile) != TileKind::tensix) return;
    const std::uint64_t address =
        transfer.kind == TransferKind::read ? transfer.local_address : transfer.remote_address;
    is_unrepeatable_ |= address >= TileMemory::first_register;
    chip_.l1_use(tile).steering.filled(address, transfer.bytes);
}

std::optional<std::vector<AddressRange>> SteeringWatch::steering_words(const KernelArea& kernel_area) const {
    if (is_unrepeatable_) return std::nullopt;
    Steering::Words words(Steering::words_size);
    for (const auto& [tile, bytes] : at_start_) {
        const Steering& steering = chip_.l1_use(tile).steering;
        // Firmware, which lies below all that the host writes for a launch, reads the clock only to pause.
        const auto is_below_reader = [&](AddressRange range) {
            return range.address <= steering.last_clock_reader();
        };
        if (steering.depends_on_data() || std::ranges::any_of(kernel_area.written(tile), is_below_reader))
            return std::nullopt;
        std::ranges::transform(words, steering.loaded_words(), words.begin(), std::bit_or{});
    }
    return ranges_of(words);
}

}  // namespace stripesim
