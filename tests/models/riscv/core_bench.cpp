#include "tests/models/riscv/core_bench.hpp"

#include <cstring>

#include "sim/presets/presets.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/process.hpp"
#include "sim/support/system/temp_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
std::vector<std::uint8_t> assemble(const std::string& assembly) {
    const TempFolder folder;
    const std::string report = ".macro report\n.insn i 0x0B, 1, x0, x0, 16\nadd x0, x0, a0\n.endm\n";
    folder.write("code.s", report + assembly + "\n.insn i 0x0B, 0, x0, x0, 0\n");
    const auto run = [&](const std::string& tool, const std::vector<std::string>& arguments) {
        const auto program = find_program("riscv64-unknown-elf-" + tool).value_or(tool);
        const ProcessResult result =
            run_process({.program = program, .arguments = arguments, .folder = folder.path()});
        CAPTURE(result.err);
        REQUIRE(result.status == 0);
    };
    run("as", {"-march=rv32ima_zicsr_zba_zbb", "-mabi=ilp32", "-mno-relax", "code.s", "-o", "code.o"});
    run("objcopy", {"-O", "binary", "code.o", "code.bin"});
    const std::string bytes = read_file(folder / "code.bin");
    return {bytes.begin(), bytes.end()};
}

CoreBench::CoreBench(const std::string& assembly, const std::string& preset) : l1_(0x1000) {
    const CoreSpec spec = load_chip(preset).core;
    const std::vector<std::uint8_t> bytes = assemble(assembly);
    code_ = std::make_shared<Code>(code_base, bytes, spec);
    std::vector<std::uint8_t> local_ram(0x1000);
    Hart hart(spec, {code_base, 0, l1_, local_ram}, *this);
    hart.set_watch({stack_limit, code_->range()});
    REQUIRE_FALSE(hart.run(1'000'000));
}

bool CoreBench::load(const Access& access, std::uint32_t& value) {
    if (access.address < l1_.size()) std::memcpy(&value, &l1_[access.address], access.size);
    return true;
}

bool CoreBench::store(const Access& access, std::uint32_t value) {
    if (access.address < l1_.size()) std::memcpy(&l1_[access.address], &value, access.size);
    return true;
}

bool CoreBench::marker(const MarkerCall& marker) {
    if (marker.code == marker_code::halt) return false;
    results.push_back(marker.operand(0));
    cycles.push_back(marker.cycle - last_report_);
    last_report_ = marker.cycle;
    return true;
}

}  // namespace stripesim::test
