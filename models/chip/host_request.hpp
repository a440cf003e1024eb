#pragma once

#include <optional>
#include <tlm>

#include "models/memory/sparse_memory.hpp"
#include "models/niu/transfer.hpp"

namespace stripesim {

/// A 64-bit NoC address as kernels make it. In DRAM, `address` includes the bank's offset.
constexpr std::uint64_t noc_address(TranslatedCoord tile, std::uint64_t address) {
    return std::uint64_t{pack_coordinates(tile)} << 36 | address;
}

constexpr TranslatedCoord tile_of(std::uint64_t noc_address) {
    return {static_cast<int>(noc_address >> 36 & 63), static_cast<int>(noc_address >> 42)};
}

constexpr std::uint64_t address_in_tile(std::uint64_t noc_address) {
    return noc_address & ((std::uint64_t{1} << 36) - 1);
}

/// The status of a payload that is no plain read or write of up to `most_bytes`; nothing if it is one.
std::optional<tlm::tlm_response_status> refusal_of(const tlm::tlm_generic_payload& payload,
                                                   std::uint32_t most_bytes);

/// What a payload to a chip's socket may carry besides its bytes. It can be left out.
struct HostRequest final : tlm::tlm_extension<HostRequest> {
    /// Observers take this for the issuer of any transfer that the write starts.
    Issuer issuer;
    /// A write to memory can give these in place of its bytes.
    const Contents* contents = nullptr;
    /// The chip says here why it refuses the access.
    std::optional<TransferFault> refusal;

    tlm_extension_base* clone() const override { return new HostRequest(*this); }
    void copy_from(const tlm_extension_base& other) override {
        *this = static_cast<const HostRequest&>(other);
    }
};

}  // namespace stripesim
