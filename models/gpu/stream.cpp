#include "models/gpu/stream.hpp"

#include <algorithm>

namespace stripesim::gpu {

std::vector<std::uint64_t> Stream::addresses_of(std::size_t step) const {
    std::vector<std::uint64_t> placed(lanes);
    std::ranges::transform(std::span(addresses).subspan(step * lanes, lanes), placed.begin(), layout);
    return placed;
}

std::vector<std::uint64_t> coalesce(const Instruction& instruction, std::uint64_t request_bytes) {
    std::vector<std::uint64_t> requests;
    for (const std::uint64_t address : instruction.addresses) {
        if (address == idle_lane) continue;
        const std::uint64_t end = address + static_cast<std::uint64_t>(instruction.bytes);
        for (std::uint64_t start = address - address % request_bytes; start < end; start += request_bytes) {
            requests.push_back(start);
        }
    }
    std::ranges::sort(requests);
    requests.erase(std::unique(requests.begin(), requests.end()), requests.end());
    return requests;
}

std::uint64_t different_bytes(const Instruction& instruction) {
    std::uint64_t total = 0;
    std::uint64_t end = 0;
    for (const std::uint64_t start : coalesce({instruction.access, 1, instruction.addresses}, 1)) {
        const std::uint64_t from = std::max(start, end);
        end = start + static_cast<std::uint64_t>(instruction.bytes);
        total += end - from;
    }
    return total;
}

}  // namespace stripesim::gpu
