#include "sim/observe/traffic_recorder.hpp"

namespace stripesim {
namespace {

constexpr Cycle finest_sample_cycles = 64;
constexpr Cycle most_samples = 256;
constexpr std::size_t longest_walk = 2048;

void halve_resolution(Traffic& traffic) {
    std::vector<std::uint64_t> merged((traffic.sampled_bytes.size() + 1) / 2);
    for (std::size_t i = 0; i < traffic.sampled_bytes.size(); ++i) merged[i / 2] += traffic.sampled_bytes[i];
    traffic.sampled_bytes = std::move(merged);
    traffic.sample_cycles *= 2;
}

/// Twelve bits.
std::uint64_t number_of_tile(NocCoord tile) { return static_cast<std::uint64_t>(tile.y << 6 | tile.x); }

std::uint64_t number_of_issuer(const Transfer& transfer) {
    return number_of_tile(transfer.local) << 3 | static_cast<std::uint64_t>(transfer.issuer.processor);
}

std::uint64_t number_of_flow(const Transfer& transfer) {
    const auto& area = transfer.multicast;
    const std::uint64_t targets =
        (area ? 1 << 24 | number_of_tile(area->start) << 12 | number_of_tile(area->end) : 0) << 12 |
        number_of_tile(transfer.remote);
    return (targets << 15 | number_of_issuer(transfer)) << 3 |
           static_cast<std::uint64_t>(transfer.kind) << 1 | static_cast<std::uint64_t>(transfer.noc);
}

bool carries_payload(const Transfer& transfer) { return transfer.kind != TransferKind::atomic_increment; }

std::optional<std::uint8_t> bank_at(const FloorPlan& plan, NocCoord tile, std::uint64_t address) {
    if (plan.kind(tile) != TileKind::dram) return std::nullopt;
    const auto group = plan.group_at(tile);
    for (std::size_t bank = plan.banks().size(); bank-- > 0;) {
        if (plan.banks()[bank].group == group && plan.banks()[bank].offset <= address)
            return static_cast<std::uint8_t>(bank);
    }
    return std::nullopt;
}

}  // namespace

TrafficRecorder::TrafficRecorder(std::optional<CycleSpan> window, bool timelines, Cycle origin)
    : window_(window), timelines_(timelines), origin_(origin) {
    traffic_.sample_cycles = finest_sample_cycles;
}

void TrafficRecorder::issued(const Transfer& transfer) {
    if (timelines_ && traffic_.transfers.size() < most_transfers)
        traffic_.transfers.emplace_back(TransferSpan{transfer}).transfer.issued -= origin_;
    if (!carries_payload(transfer)) return;
    Moved*& known = quick_moved_[number_of_issuer(transfer)];
    if (known == nullptr) known = &moved_[{transfer.local, transfer.issuer.processor}];
    Moved& moved = *known;
    auto& targets = moved.targets[transfer.kind == TransferKind::read ? 1 : 0];
    if (!transfer.multicast && targets.size() < longest_walk)
        targets.emplace_back(transfer.remote, transfer.remote_address);
    if (transfer.kind == TransferKind::read) {
        ++traffic_.reads;
        traffic_.bytes_read += transfer.bytes;
        moved.read += transfer.bytes;
    } else {
        ++traffic_.writes;
        traffic_.bytes_written += transfer.bytes;
        moved.written += transfer.bytes;
    }
}

void TrafficRecorder::landed(const Transfer& transfer, NocCoord /*tile*/, Cycle now) {
    if (carries_payload(transfer) && !transfer.multicast) count_arrival(transfer.bytes, now);
}

void TrafficRecorder::completed(const Transfer& transfer, Cycle now) {
    // A multicast lands many times and counts once.
    if (carries_payload(transfer) && transfer.multicast) count_arrival(transfer.bytes, now);
    if (!traffic_.transfers.empty()) {
        const std::uint64_t position = transfer.id - traffic_.transfers.front().transfer.id;
        if (position < traffic_.transfers.size()) traffic_.transfers[position].completed = now - origin_;
    }
    if (window_ && !window_->contains(now)) return;

    auto*& known = quick_flows_[number_of_flow(transfer)];
    if (known == nullptr) {
        const Processor processor = transfer.issuer.processor;
        const FlowKey key{transfer.local, processor,       transfer.noc,
                          transfer.kind,  transfer.remote, transfer.multicast};
        const Flow first{transfer.kind, transfer.noc,    transfer.local,
                         processor,     transfer.remote, transfer.multicast};
        known = &flows_.try_emplace(key, first, FlowSeries{}).first->second;
    }
    auto& [flow, series] = *known;
    ++flow.requests;
    flow.linked += transfer.linked ? 1 : 0;
    flow.bytes += transfer.bytes;
    flow.latency_cycles += now - transfer.issued;
    const Cycle at = now - origin_;
    series.add(FlowSeries::requests, at, at + 1, 1);
    series.add(FlowSeries::bytes, at, at + 1, transfer.bytes);
    series.add(FlowSeries::latency_cycles, at, at + 1, static_cast<double>(now - transfer.issued));
}

void TrafficRecorder::count_arrival(std::uint32_t bytes, Cycle now) {
    if (window_ && window_->contains(now)) traffic_.window_bytes += bytes;
    while ((now - origin_) / traffic_.sample_cycles >= most_samples) halve_resolution(traffic_);
    const auto sample = static_cast<std::size_t>((now - origin_) / traffic_.sample_cycles);
    if (sample >= traffic_.sampled_bytes.size()) traffic_.sampled_bytes.resize(sample + 1);
    traffic_.sampled_bytes[sample] += bytes;
}

void TrafficRecorder::finish(Launch& launch) {
    for (auto& [key, flow] : flows_) {
        traffic_.flows.push_back(flow.first);
        traffic_.flow_series.push_back(std::move(flow.second));
    }
    for (const auto& [risc, moved] : moved_) {
        for (const bool reading : {true, false}) {
            BankWalk walk{risc.first, reading, {}};
            for (const auto& [tile, address] : moved.targets[reading ? 1 : 0]) {
                if (const auto bank = bank_at(launch.map.plan(), tile, address)) walk.banks.push_back(*bank);
            }
            if (!walk.banks.empty()) traffic_.walks.push_back(std::move(walk));
        }
    }
    launch.traffic = std::move(traffic_);
    for (RiscResult& risc : launch.riscs) {
        const Moved& moved = moved_[{risc.tile, risc.processor}];
        risc.bytes_read = moved.read;
        risc.bytes_written = moved.written;
    }
}

}  // namespace stripesim
