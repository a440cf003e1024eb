#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "models/riscv/hart.hpp"

namespace stripesim {

class Tensix;

/// A copy of a core that runs on as though nothing else on the chip moved, and changes nothing. It reads the
/// tile as it is, and keeps its stores to itself.
class Rehearsal final : private Bus {
public:
    /// The copy starts `later` by so many cycles than the core stands.
    Rehearsal(const Hart& hart, const Tensix& tile, Cycle later = 0);

    /// False if the instruction ends the core, faults, or stores to a register.
    bool step() { return hart_.run_one(); }

    const Hart& hart() const { return hart_; }
    bool has_read_clock() const { return read_clock_; }
    /// The words of L1 and the registers that it has loaded, and the words of L1 that it has changed.
    const std::set<std::uint32_t>& loaded() const { return loaded_; }
    const std::unordered_map<std::uint32_t, std::uint32_t>& changed() const { return changed_; }

private:
    std::shared_ptr<const Code> fetch(std::uint32_t pc) override;
    bool load(const Access& access, std::uint32_t& value) override;
    bool store(const Access& access, std::uint32_t value) override;
    bool push(const Access& /*access*/, std::uint32_t /*word*/) override { return false; }
    bool marker(const MarkerCall& marker) override { return marker.code != marker_code::halt; }
    void misaligned(const Access& /*access*/, bool /*store*/) override {}
    void fault(const CoreFault& /*fault*/) override {}

    std::optional<std::uint32_t> word_at(const Access& access) const;

    const Tensix& tile_;
    std::vector<std::uint8_t> local_ram_;
    Hart hart_;
    bool read_clock_ = false;
    std::set<std::uint32_t> loaded_;
    std::unordered_map<std::uint32_t, std::uint32_t> changed_;
};

}  // namespace stripesim
