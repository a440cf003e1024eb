#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace stripesim {

/// The card's end of one host's connection. `Server` makes one for each, and does the reading and writing.
class Protocol {
public:
    using Bytes = std::vector<std::uint8_t>;

    virtual ~Protocol() = default;

    /// What the card sends before the host has said anything.
    virtual Bytes greeting() const { return {}; }
    /// Serves the first request in `received`, adds any answer to `reply`, and returns the request's size; or
    /// 0 if it has not all arrived. It may throw `CardStopped`.
    virtual std::size_t serve(std::span<const std::uint8_t> received, Bytes& reply) = 0;
};

}  // namespace stripesim
