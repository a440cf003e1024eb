#pragma once

#include <bit>
#include <cstdint>

#include "models/riscv/access_log.hpp"
#include "sim/observe/checker/vector_clock.hpp"
#include "sim/observe/findings/launched_risc.hpp"

namespace stripesim {

enum class Role : std::uint8_t {
    load,
    store,
    read_from,  ///< the far end of a read
    read_into,
    write_from,
    write_into,  ///< the far end of a write
    increment,   ///< the far end of an atomic
    /// A push or a pop counts as a load of its pages, and so stands for what compute does with them.
    push,
    pop,
};

constexpr bool is_destination(Role role) { return role == Role::read_into || role == Role::write_into; }
constexpr bool is_source(Role role) { return role == Role::read_from || role == Role::write_from; }
constexpr bool is_transfer(Role role) { return role >= Role::read_from && role <= Role::increment; }
constexpr bool changes_memory(Role role) { return role == Role::store || is_destination(role); }
constexpr bool reads_memory(Role role) { return role == Role::load || is_source(role); }

/// The stream that a transfer belongs to, for barriers and for the NoC's order.
struct Lane {
    std::uint8_t noc = 0;
    std::uint8_t vc = 0;
    std::uint8_t transaction_id = 0;
    bool posted = false;
    /// On a static VC, packets between two tiles keep their order.
    bool in_order = false;

    bool operator==(const Lane&) const = default;
};

/// Something that a RISC did to a range of memory, itself or through its NIU.
struct Use {
    Site site;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    /// The RISC's, at the instruction.
    Epoch epoch = 0;
    Role role = Role::load;

    /// The rest is for transfers. `remote` is the far end's `FloorPlan::index`.
    Lane lane = {};
    std::uint16_t remote = 0;
    bool multicast = false;
    /// The low bits of the address at the transfer's other end.
    std::uint32_t other_end = 0;
    std::uint64_t id = 0;

    std::uint64_t bytes() const { return end - begin; }
    bool overlaps(const Use& other) const { return begin < other.end && other.begin < end; }
};

/// From the first byte touched to the last.
inline Use use_of(const LaunchedRisc& risc, const LineAccess& access, Epoch epoch) {
    return {{&risc, access.pc, access.cycle},
            access.line + static_cast<unsigned>(std::countr_zero(access.bytes)),
            access.line + std::bit_width(access.bytes),
            epoch,
            access.store ? Role::store : Role::load};
}

}  // namespace stripesim
