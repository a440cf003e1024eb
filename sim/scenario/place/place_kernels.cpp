#include <fmt/core.h>

#include <map>

#include "kernels/abi/abi.hpp"
#include "sim/scenario/place/kernel_arguments.hpp"
#include "sim/scenario/place/striping.hpp"

namespace stripesim {
namespace {

const Names kernel_keys{"source",
                        "config",
                        "processor",
                        "noc",
                        "noc_mode",
                        "cores",
                        "core_ranges",
                        "bank",
                        "port",
                        "bank_cursor",
                        "compile_time_args",
                        "runtime_args",
                        "common_runtime_args",
                        "named_compile_time_args",
                        "named_runtime_args",
                        "named_common_runtime_args",
                        "bindings",
                        "defines",
                        "include_paths",
                        "opt_level",
                        "start_delay"};
const Names processor_names{"BRISC", "NCRISC", "TRISC", "RISCV_0", "RISCV_1"};
constexpr Cycle most_start_delay = 1'000'000'000;

int read_noc(const Field& field) {
    if (!field.is_text()) return field.integer(0, noc_count - 1);
    return static_cast<int>(field.choice({"NOC_0", "NOC_1", "RISCV_0_default", "RISCV_1_default"}, "NoC") %
                            noc_count);
}

void read_config(const Field& table, Kernel& kernel) {
    table.forbid_both("config", "processor");
    kernel.processor =
        static_cast<Processor>(table.choice_at("processor", processor_names) % abi::kernel_riscs);
    if (table.has("config")) {
        const std::pair<Processor, int> configs[] = {
            {Processor::ncrisc, 0}, {Processor::brisc, 1}, {Processor::trisc0, 0}};
        std::tie(kernel.processor, kernel.noc) =
            configs[table.choice_at("config", {"reader", "writer", "compute"})];
    }

    kernel.noc_mode = static_cast<NocMode>(
        table.choice_at("noc_mode", {"dedicated", "dynamic", "DM_DEDICATED_NOC", "DM_DYNAMIC_NOC"}) % 2);
    const Names levels{"O2", "O0", "O1", "O3", "Os", "Ofast", "Oz"};
    kernel.opt_level = levels[table.choice_at("opt_level", levels)];
}

/// All that is the same on every core.
Kernel read_kernel_basics(const Field& table, const std::filesystem::path& folder) {
    Kernel kernel;
    kernel.where = table.where();
    kernel.source = table.at("source").existing_path(folder);
    if (!std::filesystem::is_regular_file(kernel.source)) table.at("source").expected("a C++ file");
    for (const Field& path : table.items_at("include_paths")) {
        kernel.include_paths.push_back(path.existing_path(folder));
        if (!std::filesystem::is_directory(kernel.include_paths.back())) path.expected("a folder");
    }
    read_config(table, kernel);
    return kernel;
}

class KernelPlacer {
public:
    explicit KernelPlacer(Placement& placement) : placement_(placement) {}

    SeatedKernel seat(const Field& table, std::size_t entry) {
        table.allow_keys(kernel_keys);
        Kernel basics = read_kernel_basics(table, placement_.scope.folder());
        basics.entry = entry;
        const auto cores = read_cores(table, placement_.plan);
        if (!cores) table.fail("the key 'cores' or 'core_ranges' is missing");

        CoreScope scope(placement_, *cores);
        std::vector<StripedRisc> riscs(cores->size());
        for (std::size_t k = 0; k < riscs.size(); ++k) {
            scope.enter(k);
            claim((*cores)[k], basics.processor, table);
            riscs[k].core.core = (*cores)[k];
            riscs[k].noc = table.has("noc") ? read_noc(scope.own_item(table.at("noc"))) : basics.noc;
        }
        return {table, std::move(basics), *cores, std::move(riscs)};
    }

    void add(SeatedKernel& kernel) {
        CoreScope scope(placement_, kernel.cores);
        for (std::size_t k = 0; k < kernel.riscs.size(); ++k) {
            KernelCore& risc = kernel.riscs[k].core;
            kernel.basics.noc = kernel.riscs[k].noc;
            scope.enter(k);
            scope.set_bank(risc.bank);
            define_endpoint(placement_, kernel.basics.noc);
            if (const auto delay = kernel.table.find("start_delay"))
                risc.start_delay = scope.own_item(*delay).integer<Cycle>(0, most_start_delay);
            add_risc(kernel.table, kernel.basics, std::move(risc));
        }
    }

private:
    void claim(LogicalCoord core, Processor processor, const Field& table) {
        const auto [owner, is_free] = owners_.try_emplace({core, processor}, table.path());
        if (is_free) return;
        table.fail(fmt::format(
            "{} of the core [{}, {}] already runs {}; give one of them another config or other cores",
            processor_names[static_cast<std::size_t>(processor)], core.x, core.y, owner->second));
    }

    void add_risc(const Field& table, Kernel kernel, KernelCore risc) {
        read_shared_arguments(table, placement_, kernel);
        risc.runtime_args = read_runtime_arguments(table);

        auto& kernels = placement_.program.kernels;
        if (kernels.empty() || kernels.back().entry != kernel.entry || kernels.back().noc != kernel.noc ||
            !same_shared_arguments(kernels.back(), kernel)) {
            kernels.push_back(std::move(kernel));
        }
        kernels.back().cores.push_back(std::move(risc));
    }

    Placement& placement_;
    std::map<std::pair<LogicalCoord, Processor>, std::string> owners_;
};

}  // namespace

void place_kernels(Placement& placement) {
    const Field& root = placement.scope.root();
    KernelPlacer placer(placement);
    std::vector<SeatedKernel> kernels;
    for (const Field& table : root.items_at("kernels")) kernels.push_back(placer.seat(table, kernels.size()));
    assign_banks_and_ports(placement, kernels);
    for (SeatedKernel& kernel : kernels) placer.add(kernel);
    if (placement.program.kernels.empty()) {
        root.find("kernels").value_or(root).fail(
            "nothing would run; expected a [[kernels]] table with a source and at least one core");
    }
}

}  // namespace stripesim
