#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/riscv/hart.hpp"

namespace stripesim::test {

/// The GNU assembler's encoding of the text, and then a halt. `report` is a marker that carries a0.
std::vector<std::uint8_t> assemble(const std::string& assembly);

/// One core of a preset with an L1 and nothing else, running text that the GNU assembler has encoded.
class CoreBench : private Bus {
public:
    static constexpr std::uint32_t code_base = 0x1000;
    static constexpr std::uint32_t stack_limit = local_ram_address + 0x100;

    /// A `report` in the text records a0 and the cycle, and the core goes on. It stops at the text's end.
    explicit CoreBench(const std::string& assembly, const std::string& preset = "p150");

    std::vector<std::uint32_t> results;
    /// From one `report` to the next.
    std::vector<Cycle> cycles;
    std::vector<std::uint32_t> misaligned_addresses;
    std::optional<CoreFault> core_fault;

private:
    std::shared_ptr<const Code> fetch(std::uint32_t /*pc*/) override { return code_; }
    bool load(const Access& access, std::uint32_t& value) override;
    bool store(const Access& access, std::uint32_t value) override;
    bool push(const Access& /*access*/, std::uint32_t /*word*/) override { return true; }
    bool marker(const MarkerCall& marker) override;
    void misaligned(const Access& access, bool /*store*/) override {
        misaligned_addresses.push_back(access.address);
    }
    void fault(const CoreFault& fault) override { core_fault = fault; }

    std::shared_ptr<const Code> code_;
    std::vector<std::uint8_t> l1_;
    Cycle last_report_ = 0;
};

}  // namespace stripesim::test
