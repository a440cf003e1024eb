#include "models/gpu/shared_memory.hpp"

#include <algorithm>

namespace stripesim::gpu {
namespace {

bool lanes_pair_up(std::span<const std::uint64_t> addresses, std::size_t distance) {
    for (std::size_t lane = 0; lane < addresses.size(); ++lane) {
        const std::uint64_t other =
            (lane ^ distance) < addresses.size() ? addresses[lane ^ distance] : idle_lane;
        if (addresses[lane] != idle_lane && other != idle_lane && other != addresses[lane]) return false;
    }
    return true;
}

/// As many lanes as would just fill the banks if their pieces lay side by side.
std::size_t lanes_in_phase(const SharedMemorySpec& spec, const Instruction& instruction, int piece) {
    const int lanes = std::max(1, spec.banks * spec.bank_bytes / std::max(piece, spec.bank_bytes));
    const bool paired = spec.paired_loads && instruction.access == Access::load && piece > spec.bank_bytes &&
                        (lanes_pair_up(instruction.addresses, 1) || lanes_pair_up(instruction.addresses, 2));
    return static_cast<std::size_t>(paired ? 2 * lanes : lanes);
}

/// `offset` is that of the phase's piece within each lane's access.
Conflicts phase_conflicts(const SharedMemorySpec& spec, const Instruction& phase, int offset) {
    std::vector<std::uint64_t> pieces;
    for (const std::uint64_t address : phase.addresses) {
        if (address != idle_lane) pieces.push_back(address + static_cast<std::uint64_t>(offset));
    }
    if (pieces.empty()) return {};

    const auto word_bytes = static_cast<std::uint64_t>(spec.bank_bytes);
    std::vector<std::uint64_t> words(static_cast<std::size_t>(spec.banks));
    for (const std::uint64_t word : coalesce({phase.access, phase.bytes, pieces}, word_bytes)) {
        ++words[word / word_bytes % words.size()];
    }
    const auto worst = std::ranges::max_element(words);
    return {1, *worst, static_cast<int>(*worst), static_cast<int>(worst - words.begin()), std::move(words)};
}

}  // namespace

void Conflicts::add(const Conflicts& other) {
    phases += other.phases;
    wavefronts += other.wavefronts;
    if (other.degree > degree) {
        degree = other.degree;
        bank = other.bank;
    }
    bank_words.resize(std::max(bank_words.size(), other.bank_words.size()));
    for (std::size_t i = 0; i < other.bank_words.size(); ++i) bank_words[i] += other.bank_words[i];
}

Conflicts count_conflicts(const SharedMemorySpec& spec, const Instruction& instruction) {
    const int piece = std::min(instruction.bytes, spec.lane_bytes);
    const std::size_t lanes = lanes_in_phase(spec, instruction, piece);
    Conflicts conflicts;
    for (std::size_t first = 0; first < instruction.addresses.size(); first += lanes) {
        const auto phase =
            instruction.addresses.subspan(first, std::min(lanes, instruction.addresses.size() - first));
        for (int offset = 0; offset < instruction.bytes; offset += piece) {
            conflicts.add(phase_conflicts(spec, {instruction.access, piece, phase}, offset));
        }
    }
    return conflicts;
}

}  // namespace stripesim::gpu
