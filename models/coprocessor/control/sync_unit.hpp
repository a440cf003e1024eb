#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "models/coprocessor/state/instruction.hpp"
#include "models/support/generation.hpp"

namespace stripesim {
class Archive;
}

namespace stripesim::coprocessor {

/// The semaphores and mutexes that the three threads share.
class SyncUnit {
public:
    explicit SyncUnit(Generation generation) : last_mutex_(generation == Generation::wormhole ? 7 : 4) {}

    /// Any of its instructions but the waits, which the wait gate keeps.
    void execute(Instruction instruction);
    /// Whether it is an ATGETM of a mutex that another thread holds.
    bool must_wait(Instruction instruction) const;
    /// Whether the conditions of a SEMWAIT let its thread go on.
    bool satisfies(Instruction semaphore_wait) const;

    std::uint32_t value(std::uint32_t semaphore) const { return semaphores_[semaphore].value; }
    void post(std::uint32_t semaphore);
    void get(std::uint32_t semaphore);

    void carry(Archive& archive);

private:
    struct Semaphore {
        std::uint32_t value = 0;
        std::uint32_t most = 0;
    };

    std::optional<std::uint32_t>& holder_of(Instruction instruction);

    std::uint32_t last_mutex_;
    std::array<Semaphore, 8> semaphores_{};
    std::array<std::optional<std::uint32_t>, 8> holders_{};
};

}  // namespace stripesim::coprocessor
