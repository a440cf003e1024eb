#include "sim/scenario/place/place.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "sim/presets/read_chip.hpp"
#include "sim/scenario/place/grid.hpp"
#include "sim/scenario/place/placement.hpp"

namespace stripesim {
namespace {

constexpr Cycle default_max_cycles = 100'000'000;
constexpr Cycle most_cycles = 100'000'000'000;

void read_scenario_chip(const Scope& scope, Program& program) {
    const PresetFiles files = scope.chip_files();
    const Field table = scope.root().at("chip");
    if (files.family != ChipFamily::tensix) {
        table.at("preset").fail(fmt::format("'{}' is a GPU, and kernels need a Tenstorrent chip: {}",
                                            files.name, list_names(shipped_presets(ChipFamily::tensix))));
    }
    for (const char* key : {"streams", "tiles"}) {
        if (scope.root().has(key))
            scope.root().unevaluated(key).fail("this is only for a GPU; a Tenstorrent chip runs [[kernels]]");
    }
    program.chip = read_chip(files, table, {"preset", "accessor_words"});
    program.accessor_words = table.integer_or("accessor_words", 2, 1, 2);
}

void read_run_limits(const Field& root, Program& program) {
    Cycle window_end = 0;
    if (const auto table = root.find("measure")) {
        table->allow_keys({"warmup_cycles", "window_cycles"});
        program.measure = {table->integer_or<Cycle>("warmup_cycles", 0, 0, default_max_cycles),
                           table->at("window_cycles").integer<Cycle>(1, 10 * default_max_cycles)};
        window_end = program.measure->warmup_cycles + program.measure->window_cycles;
    }
    program.max_cycles =
        root.integer_or<Cycle>("max_cycles", default_max_cycles + window_end, window_end + 1, most_cycles);
    for (const Field& code : root.items_at("allow")) program.allowed_findings.push_back(code.text());
    if (root.has("allow")) program.allowed_findings_where = root.unevaluated("allow").where();
}

/// tt-metal's L1 allocator shuffles the banks' numbers with libstdc++'s default engine, seeded with 0, and
/// deals them to the cores row by row.
Cores l1_bank_cores(const FloorPlan& plan) {
    const Cores cores = all_cores(plan);
    std::vector<std::size_t> banks(cores.size());
    std::iota(banks.begin(), banks.end(), 0);
    std::shuffle(banks.begin(), banks.end(), std::minstd_rand0(0));
    Cores by_bank(cores.size());
    for (std::size_t k = 0; k < cores.size(); ++k) by_bank[banks[k]] = cores[k];
    return by_bank;
}

}  // namespace

Program place(const Scenario& scenario) {
    Scope scope(scenario);
    Program program;
    program.file = scenario.file.string();
    program.title = scope.title();
    program.params = scope.params();
    read_scenario_chip(scope, program);

    const FloorPlan plan(program.chip.floor_plan);
    program.l1_banks = l1_bank_cores(plan);
    Placement placement{scope, plan, program};
    define_grid_names(placement);
    place_buffers(placement);
    read_run_limits(scope.root(), program);
    place_kernels(placement);
    place_cbs(placement);
    place_semaphores(placement);
    return program;
}

}  // namespace stripesim
