#pragma once

#include <array>
#include <memory>
#include <optional>
#include <systemc>
#include <utility>
#include <vector>

#include "models/memory/tile_memory.hpp"
#include "models/niu/niu_registers.hpp"
#include "models/niu/registers.hpp"
#include "models/tensix/risc.hpp"

namespace stripesim {

/// The parts of a chip that one tile's cores are wired to.
struct TensixWiring {
    const Clock& clock;
    const CoreSpec& core;
    TileMemory& memory;
    std::array<NiuRegisters*, noc_count> nius;
};

/// The cores of one tile, and the address space that they share: L1, the overlay registers, the wall clock
/// and both NIUs. It tells the cores that sleep when any of that changes.
class Tensix : public sc_core::sc_module {
public:
    Tensix(const sc_core::sc_module_name& name, const TensixWiring& wiring,
           const std::vector<RiscSetup>& riscs);

    /// The tile must have been given this processor.
    Risc& risc(Processor processor) const;
    const Clock& clock() const { return wiring_.clock; }
    const CoreSpec& core_spec() const { return wiring_.core; }

    bool is_l1(std::uint32_t address) const { return address < wiring_.memory.l1().size(); }
    static bool is_niu(std::uint32_t address) {
        return address - niu::base_address < noc_count * niu::noc_stride;
    }
    static std::uint32_t niu_offset(std::uint32_t address) { return address % niu::noc_stride; }
    NiuRegisters& niu_at(std::uint32_t address) const;

    /// The present value in L1, the overlay or an NIU; nothing at any other address.
    std::optional<std::uint32_t> read(const Access& access) const;
    /// Stores to L1 or the overlay, and returns false at any other address.
    bool write(const Access& access, std::uint32_t value);

    /// For every core but `except`.
    void forget_repeats(const Risc* except);

    bool is_polled(const Access& access) const;
    /// The address and size of a range that holds every word of L1 that a sleeping core polls.
    std::pair<std::uint32_t, std::uint32_t> polled_l1() const;

private:
    void changed(std::uint32_t address, std::uint32_t size, Cycle cycle);

    TensixWiring wiring_;
    std::vector<std::unique_ptr<Risc>> riscs_;
    std::array<Risc*, processor_count> by_processor_{};
};

}  // namespace stripesim
