#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "models/coprocessor/control/tile_port.hpp"
#include "models/floor_plan/coordinates.hpp"
#include "models/memory/tile_memory.hpp"
#include "models/riscv/code_cache.hpp"
#include "models/tensix/risc.hpp"
#include "models/tensix/tensix_spec.hpp"
#include "models/tensix/tile_control.hpp"

namespace stripesim {

class CoprocessorBay;
class Niu;
struct L1Conflicts;
namespace coprocessor {
class Coprocessor;
}

/// What all the tiles of a chip share.
struct TensixSite {
    const Clock& clock;
    const TensixSpec& spec;
    const CoreSpec& core;
    std::uint32_t flit_bytes;
    CodeCache code_cache;
    /// Cores execute every turn of a polling loop and yield at every timed access: the oracle for the short
    /// cuts.
    bool stepwise = false;
    /// The host may read or write at this cycle, so no core runs ahead beyond it.
    Cycle horizon = never;
    bool timed = true;
};

/// One tile: five RISCs, their L1 and coprocessor, and a bus with a table of devices. It tells its cores when
/// what they poll or execute changes.
class Tensix {
public:
    /// A device and the addresses at which it answers.
    struct Mapping {
        AddressRange range;
        Device* device = nullptr;
    };

    Tensix(TensixSite& site, TileMemory& memory, L1Conflicts& conflicts,
           const std::array<Niu*, noc_count>& nius);
    ~Tensix();

    /// A core is built when it is first asked for, since most are never used.
    Risc& risc(Processor processor);

    /// So is the coprocessor, which the chip must have.
    coprocessor::Coprocessor& coprocessor() const;
    bool coprocessor_is_built() const { return bay_ != nullptr; }
    bool coprocessor_is_busy() const;
    /// Whether an address is left to the coprocessor, which may have nothing there.
    bool is_coprocessors(std::uint32_t address) const {
        namespace of = coprocessor::address;
        return (address >= TileMemory::overlay_base + TileMemory::overlay_bytes || of::mover.holds(address) ||
                of::debug.holds(address)) &&
               site_.spec.coprocessor.exists() && mapping_at(address) == nullptr;
    }

    const TensixSite& site() const { return site_; }
    std::span<std::uint8_t> l1() const { return memory_.l1(); }
    L1Use& l1_use() const { return memory_.use(); }
    bool is_l1(std::uint32_t address) const { return address < l1().size(); }

    /// The host's access to L1, to whole registers, or to a local RAM. Each returns why it is refused, if it
    /// is.
    std::optional<TransferFault> host_read(std::uint64_t address, std::span<std::uint8_t> out);
    std::optional<TransferFault> host_write(std::uint64_t address, std::span<const std::uint8_t> data,
                                            Issuer issuer);

    /// The value in L1 or a register; nothing at an address that is not modelled.
    std::optional<std::uint32_t> read(const Access& access) const;
    void write_l1(const Access& access, std::uint32_t value);
    /// Null if no device is there.
    const Mapping* mapping_at(std::uint32_t address) const;
    /// Whether a store to a device is modelled, and starts no command or core.
    bool only_sets(std::uint32_t address, std::uint32_t value) const;
    /// The store must be modelled. Returns why the command that it starts is refused, if it is.
    std::optional<TransferFault> write_register(const Mapping& mapping, const Access& access,
                                                std::uint32_t value, Issuer issuer);

    /// L1, unless the address is in the instruction RAM.
    CodeMemory code_memory(std::uint32_t pc) const;
    std::shared_ptr<const Code> decode(std::uint32_t pc) const {
        return site_.code_cache.fetch(code_memory(pc), pc);
    }
    /// The same for a core that will run it, and so must hear if it changes.
    std::shared_ptr<const Code> fetch(std::uint32_t pc);
    /// A range that holds all the code in L1 that the cores have fetched.
    AddressRange fetched() const { return fetched_; }

    /// Tells the cores that poll or execute these bytes.
    void changed(AddressRange range, Cycle cycle);
    /// For every core but `except`.
    void forget_repeats(const Risc* except);

    bool is_polled(const Access& access) const;
    /// A range that holds every word of L1 that a sleeping core polls.
    AddressRange polled_l1() const;

    /// To be called when the site's `timed` has changed.
    void follow_timing();
    /// While it is untimed: one of its cores can go on.
    void ask_for_turn();

    bool is_at_rest() const;
    /// Loading makes the cores and the coprocessor anew. L1 must hold their code by then.
    void carry(Archive& archive);

private:
    CoprocessorBay& bay() const;
    void take_turn();
    void set_reset(Processor processor, bool held, Cycle cycle);
    std::uint8_t* find_local_ram(std::uint64_t address, std::size_t size);

    TensixSite& site_;
    TileMemory& memory_;
    L1Conflicts& conflicts_;
    WallClock wall_clock_;
    ResetPcs reset_pcs_;
    SoftReset soft_reset_;
    /// The busiest come first.
    std::array<Mapping, 6> bus_;
    std::vector<std::unique_ptr<Risc>> riscs_;
    mutable std::unique_ptr<CoprocessorBay> bay_;
    /// What the cores have fetched, and nothing has overwritten since.
    std::vector<AddressRange> code_ranges_;
    AddressRange fetched_;
    /// Made when it is first untimed.
    std::unique_ptr<sc_core::sc_event> turn_;
    bool turn_is_due_ = false;
};

}  // namespace stripesim
