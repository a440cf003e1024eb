#pragma once

#include <fmt/core.h>

#include "models/tensix/risc.hpp"
#include "sim/machine/session.hpp"
#include "sim/presets/presets.hpp"
#include "tests/models/riscv/core_bench.hpp"

namespace stripesim::test {

/// One tile of a chip, whose cores run assembly text and leave their answers in L1 from 0x400.
class TileBench {
public:
    static constexpr NocCoord tile{1, 2};

    explicit TileBench(const std::string& preset = "p150", Stepping stepping = Stepping::fast)
        : session(load_chip(preset), stepping) {}

    void load(std::uint32_t address, const std::string& assembly) {
        session.host().write(tile, address, assemble(assembly));
    }
    void start(Processor processor, std::uint32_t address, const std::string& assembly) {
        session.stop(tile, processor);
        load(address, assembly);
        session.start(tile, processor, address);
    }
    void run(Cycle cycles = 10'000) { session.chip().advance(session.now() + cycles); }
    std::uint32_t answer(std::uint32_t index = 0) {
        return session.host().read_word(tile, 0x400 + 4 * index);
    }
    const Risc& risc(Processor processor) { return session.chip().observe(tile, processor, nullptr); }

    Session session;
};

inline std::string answer_with(std::uint32_t value, std::uint32_t index = 0) {
    return fmt::format("li a0, {}\nsw a0, {}(zero)\n", value, 0x400 + 4 * index);
}

}  // namespace stripesim::test
