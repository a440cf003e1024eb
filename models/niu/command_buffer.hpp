#pragma once

#include <array>
#include <span>
#include <variant>

#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/niu_spec.hpp"
#include "models/niu/registers.hpp"
#include "models/niu/transfer.hpp"

namespace stripesim {

/// The registers in which a core describes one command. They keep their values after it is sent.
class CommandBuffer {
public:
    static constexpr std::uint32_t bytes = 0x100;

    CommandBuffer() = default;
    /// The registers that `decode` turns into this transfer on `transfer.noc`.
    CommandBuffer(const Transfer& transfer, const NiuRegisterMap& map, const FloorPlan& floor_plan);

    /// All that `decode` reads, but for the data register, whose place differs between chips.
    std::span<const std::uint32_t> common_words() const {
        return std::span(words_).first(niu::length / 4 + 1);
    }

    std::uint32_t& operator[](std::uint32_t offset) { return words_[offset / 4]; }
    std::uint32_t operator[](std::uint32_t offset) const { return words_[offset / 4]; }

    /// The transfer that the registers describe, which may be longer than a packet.
    std::variant<Transfer, TransferFault> decode(const NiuRegisterMap& map, const FloorPlan& floor_plan,
                                                 int noc) const;

private:
    std::array<std::uint32_t, bytes / 4> words_{};
};

}  // namespace stripesim
