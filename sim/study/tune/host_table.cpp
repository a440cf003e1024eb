#include "sim/study/tune/host_table.hpp"

#include <fmt/core.h>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {
namespace {

std::string translated_pair(const FloorPlan& plan, NocCoord tile, int noc) {
    const TranslatedCoord at = plan.to_translated(tile, noc);
    return fmt::format("{{{:2}, {:2}}}", at.x, at.y);
}

std::string endpoint_pair(const FloorPlan& plan, const KernelCore& risc, std::size_t bank, int noc) {
    return translated_pair(plan, plan.banks()[bank].ports[static_cast<std::size_t>(risc.ports[bank])], noc);
}

std::string host_row(const FloorPlan& plan, const Kernel& kernel, const KernelCore& risc, bool every_bank) {
    std::string row =
        fmt::format("    {{{}, {}, ", translated_pair(plan, plan.to_noc(risc.core), kernel.noc), kernel.noc);
    if (risc.bank) row += fmt::format("{:2}, ", *risc.bank);
    if (every_bank) {
        for (std::size_t bank = 0; bank < risc.ports.size(); ++bank)
            row += (bank == 0 ? "{" : ", ") + endpoint_pair(plan, risc, bank, kernel.noc);
        row += '}';
    } else {
        row += endpoint_pair(plan, risc, static_cast<std::size_t>(risc.bank.value()), kernel.noc);
    }
    return row + fmt::format("}},  // logical ({}, {})\n", risc.core.x, risc.core.y);
}

}  // namespace

std::string host_table(const Program& program, const std::map<std::size_t, bool>& entries) {
    const FloorPlan plan(program.chip.floor_plan);
    std::string text = "struct Xy { uint32_t x, y; };  // as get_noc_addr takes them on the row's NoC\n";
    for (const auto& [entry, every_bank] : entries) {
        std::string heading;
        std::string rows;
        for (const Kernel& kernel : program.kernels) {
            if (kernel.entry != entry) continue;
            heading = fmt::format(
                "constexpr struct {{ Xy core; uint32_t noc; {}Xy {}; }} kernel_{}[] = {{  // \"{}\"\n",
                kernel.cores[0].bank ? "uint32_t bank; " : "",
                every_bank ? fmt::format("endpoint_of_bank[{}]", plan.banks().size()) : "endpoint", entry,
                printable(kernel.source.filename().string()));
            for (const KernelCore& risc : kernel.cores) rows += host_row(plan, kernel, risc, every_bank);
        }
        text += heading + rows + "};\n";
    }
    return text;
}

std::string api_table(const Program& program) {
    constexpr std::size_t cores_on_a_line = 6;
    std::string text;
    std::size_t cores = 0;
    for (auto kernel = program.kernels.begin(); kernel != program.kernels.end(); ++kernel) {
        if (kernel == program.kernels.begin() || kernel[-1].entry != kernel->entry) {
            text += fmt::format("constexpr struct {{ uint32_t x, y, noc{}; }} kernel_{}[] = {{  // \"{}\"",
                                kernel->cores[0].bank ? ", bank" : "", kernel->entry,
                                printable(kernel->source.filename().string()));
            cores = 0;
        }
        for (const KernelCore& risc : kernel->cores) {
            text += fmt::format("{}{{{:2}, {}, {}{}}},", cores++ % cores_on_a_line == 0 ? "\n    " : " ",
                                risc.core.x, risc.core.y, kernel->noc,
                                risc.bank ? fmt::format(", {}", *risc.bank) : "");
        }
        if (kernel + 1 == program.kernels.end() || kernel[1].entry != kernel->entry) text += "\n};\n";
    }
    return text;
}

}  // namespace stripesim
