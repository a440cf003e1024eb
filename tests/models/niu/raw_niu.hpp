#pragma once

#include <cstdint>
#include <optional>

#include "models/chip/host.hpp"
#include "models/niu/registers.hpp"
#include "sim/machine/session.hpp"

namespace stripesim::test {

/// A chip, and one NIU whose registers a test writes as tt-metal's noc_nonblocking_api.h does.
class RawNiu {
public:
    static constexpr std::uint32_t acked = niu::wants_ack | niu::static_vc | 1U << niu::vc_shift;
    static constexpr std::uint32_t to_many = niu::multicast | 4U << niu::vc_shift;

    explicit RawNiu(const ChipSpec& spec, int noc = 0) : session(spec), noc_(noc) {}

    Host& host() { return session.host(); }
    const NiuRegisterMap& map() { return session.chip().spec().niu.registers; }
    NocCoord core(int x, int y) const { return session.floor_plan().to_noc(LogicalCoord{x, y}); }
    std::uint32_t named(NocCoord tile) const {
        return pack_coordinates(session.floor_plan().to_translated(tile, noc_));
    }

    std::uint32_t address(std::uint32_t offset) { return niu::buffer_address(map(), noc_, 0) + offset; }
    std::uint32_t get(std::uint32_t offset) { return host().read_word(here, address(offset)); }
    void set(std::uint32_t offset, std::uint32_t value) { host().write_word(here, address(offset), value); }
    std::uint32_t counter(NocCoord tile, std::uint32_t index) {
        return host().read_word(tile, address(niu::first_counter + 4 * index));
    }

    /// `end` is the target or the return address.
    void aim(std::uint32_t end, std::uint32_t coordinates, std::uint64_t at) {
        const auto high = static_cast<std::uint32_t>(at >> 32U);
        set(end, static_cast<std::uint32_t>(at));
        set(end + niu::mid, map().coordinates_in_hi ? high : coordinates << 4U | high);
        set(end + niu::hi, map().coordinates_in_hi ? coordinates : 0);
    }

    /// Returns why the command is refused, if it is.
    std::optional<TransferFault> start(std::uint32_t control, std::uint32_t coordinates, std::uint64_t remote,
                                       std::uint32_t local, std::uint32_t length, std::uint32_t data = 0) {
        const bool from_l1 = (control & (niu::write | niu::inline_data)) == niu::write;
        aim(from_l1 ? niu::return_address : niu::target_address, coordinates, remote);
        aim(from_l1 ? niu::target_address : niu::return_address, answer_to.value_or(named(here)), local);
        set(niu::control, control);
        set(niu::length, length);
        set(map().atomic_data, data);
        try {
            set(map().command_control, 1);
        } catch (const RefusedAccess& refused) {
            return refused.fault;
        }
        return std::nullopt;
    }

    /// The same, and then runs until nothing more happens.
    std::optional<TransferFault> send(std::uint32_t control, std::uint32_t coordinates, std::uint64_t remote,
                                      std::uint32_t local, std::uint32_t length, std::uint32_t data = 0) {
        const auto refusal = start(control, coordinates, remote, local, length, data);
        session.chip().advance(never);
        return refusal;
    }

    Session session;
    NocCoord here = core(1, 1);
    NocCoord there = core(3, 2);
    std::optional<std::uint32_t> answer_to;

private:
    int noc_;
};

}  // namespace stripesim::test
