#pragma once

#include <array>
#include <span>
#include <variant>

#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/configuration.hpp"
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

    bool may_signal() const;
    /// The transfer that the registers describe, which may be longer than a packet.
    std::variant<Transfer, TransferFault> decode(const NiuRegisterMap& map,
                                                 const NiuConfiguration& configuration) const;
    /// Leaves the registers as the hardware does once it has sent that transfer: at its last packet, and on
    /// Wormhole with raw coordinates.
    void note_sent(const Transfer& transfer, const NiuRegisterMap& map, const NiuConfiguration& configuration,
                   std::uint32_t packet_bytes);

private:
    /// `end` is the offset of the target or the return address.
    std::uint32_t coordinates(std::uint32_t end, const NiuRegisterMap& map) const;
    void decode_payload(Transfer& transfer, const NiuRegisterMap& map) const;
    /// The name of something that the command asks for and the model lacks, or null.
    const char* unmodelled_in(const Transfer& transfer, const NiuRegisterMap& map,
                              const NiuConfiguration& configuration) const;
    /// Returns whether the exclusion is one that is modelled.
    bool decode_exclusion(Transfer& transfer, const NiuConfiguration& configuration) const;

    std::array<std::uint32_t, bytes / 4> words_{};
};

}  // namespace stripesim
