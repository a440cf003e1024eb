#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace stripesim {

class Archive;

/// Which words of a stream are modelled on one chip.
struct StreamLayout;
extern const StreamLayout wormhole_streams;
extern const StreamLayout blackhole_streams;

/// The NoC overlay's streams as tt-metal uses them: never started, with their registers for counters. From
/// tt-isa-documentation, NoC/Overlay/AsGeneralUse.md, and each chip's noc_overlay_parameters.h.
class Overlay {
public:
    static constexpr std::uint32_t streams = 64;
    static constexpr std::uint32_t stream_bytes = 0x1000;
    static constexpr std::uint32_t bytes = streams * stream_bytes;

    /// `words` is `bytes` of zeros.
    Overlay(const StreamLayout& layout, std::span<std::uint32_t> words) : layout_(layout), words_(words) {}

    std::optional<std::uint32_t> load(std::uint32_t offset) const;
    bool can_store(std::uint32_t offset) const;
    /// Returns the offset of another register that this changes, if a core may be polling that one.
    std::optional<std::uint32_t> store(std::uint32_t offset, std::uint32_t value);

    void carry(Archive& archive);

private:
    /// The same register of all streams lies together, so that those in use fill few of the host's pages.
    std::uint32_t& word(std::uint32_t offset, std::uint32_t index) const {
        return words_[index * streams + offset / stream_bytes];
    }

    const StreamLayout& layout_;
    std::span<std::uint32_t> words_;
    mutable bool space_was_read_ = false;
};

}  // namespace stripesim
