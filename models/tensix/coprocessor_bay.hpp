#pragma once

#include <vector>

#include "models/coprocessor/coprocessor.hpp"
#include "models/noc/l1_conflicts.hpp"

namespace stripesim {

class Tensix;

/// A tile's coprocessor and NCRISC's instruction RAM, and their wiring to the rest of the tile.
class CoprocessorBay final : private coprocessor::TilePort {
public:
    CoprocessorBay(Tensix& tile, L1Conflicts& conflicts);

    coprocessor::Coprocessor& unit() { return unit_; }
    std::span<std::uint8_t> instruction_ram() override { return instruction_ram_; }
    void carry(Archive& archive);

private:
    std::optional<std::uint32_t> read_register(std::uint32_t address) override;
    bool write_register(std::uint32_t address, std::uint32_t value) override;
    void changed(AddressRange range, Cycle cycle) override;
    void invalidate_instruction_caches(std::uint32_t cores) override;
    double noc_bytes_per_cycle() override;
    void hold_banks(double cycles) override { conflicts_.coprocessor_cycles += cycles; }
    void did(coprocessor::Deed deed) override;
    void resume(Processor processor) override;
    void fail(Processor processor, const CoprocessorFault& fault) override;

    Tensix& tile_;
    L1Conflicts& conflicts_;
    struct {
        Cycle cycle = 0;
        std::uint64_t flits = 0;
        double bytes_per_cycle = 0;
    } noc_sample_;
    std::vector<std::uint8_t> instruction_ram_;
    coprocessor::Coprocessor unit_;
};

}  // namespace stripesim
