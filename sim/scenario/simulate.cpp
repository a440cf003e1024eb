#include "sim/scenario/simulate.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/observe/launch_watch.hpp"
#include "sim/scenario/configuration.hpp"
#include "sim/scenario/firmware.hpp"
#include "sim/scenario/host_buffers.hpp"
#include "sim/scenario/place/place.hpp"

namespace stripesim {
namespace {

/// Nothing runs, so the buffers keep what they started with.
Launch refused_launch(const Program& program, const LaunchFault& fault, const SimulateOptions& options) {
    require_allowable(program.allowed_findings, program.allowed_findings_where);
    Launch launch(program.chip);
    launch.title = program.title;
    launch.analyse();
    add_configuration(launch, program);
    Finding& finding = launch.findings.emplace_back();
    finding.code = fault.code;
    finding.message = fault.message;
    finding.where = fault.where;
    finding.cores = {fault.core};
    finding.fix = "make the circular buffers or the L1 buffers smaller, or keep a buffer in DRAM";
    for (const std::string& name : options.buffers) {
        const Buffer& buffer = find_buffer(program, name);
        launch.buffers[name].resize(buffer.size());
        read_initial(buffer, 0, launch.buffers[name]);
    }
    return launch;
}

}  // namespace

Launch launch_kernels(Session& session, const Program& program, const Binaries& binaries,
                      const WatchOptions& options) {
    write_semaphores(session.host(), program);
    std::vector<LaunchedRisc> riscs;
    std::map<Cycle, std::vector<std::size_t>> by_start;
    std::set<LogicalCoord> prepared;
    for (auto binary = binaries.begin(); const Kernel& kernel : program.kernels) {
        const auto number = static_cast<std::uint32_t>(kernel.processor);
        for (const KernelCore& core : kernel.cores) {
            if (prepared.insert(core.core).second) prepare_core(session.host(), core.core);
            load_risc(session.host(), program, kernel, core, **binary);
            by_start[core.start_delay].push_back(riscs.size());
            riscs.push_back({core.core, kernel.processor, static_cast<int>(kernel.entry),
                             kernel.source.string(), *binary, kernel.noc, core.runtime_args,
                             kernel.common_runtime_args, core.bank, core.ports,
                             abi::runtime_args_base(number), abi::common_args_base(number)});
        }
        ++binary;
    }

    LaunchWatch watch(session, program, options, std::move(riscs));
    for (auto& [delay, ids] : by_start) {
        watch.run_to(delay);
        // Of the cores that leave reset in one cycle, SystemC runs the last first. They are to run tile by
        // tile.
        std::ranges::stable_sort(ids, {}, [&](std::size_t id) { return watch.riscs()[id].tile; });
        for (; !ids.empty(); ids.pop_back()) {
            const LaunchedRisc& risc = watch.riscs()[ids.back()];
            session.start(risc.tile, risc.processor, risc.binary->entry());
        }
    }
    Launch launch = watch.finish();
    add_configuration(launch, program);
    for (const LaunchedRisc& risc : watch.riscs()) session.stop(risc.tile, risc.processor);
    return launch;
}

Launch simulate(const Program& program, const SimulateOptions& options) {
    return simulate(program, compile_kernels(program), options);
}

Launch simulate(const Program& program, const Binaries& binaries, const SimulateOptions& options) {
    if (program.launch_fault) return refused_launch(program, *program.launch_fault, options);
    Session session(program.chip, options.stepping);
    write_buffers(session.host(), program);
    Launch launch = launch_kernels(session, program, binaries, options);
    for (const std::string& name : options.buffers)
        launch.buffers[name] = read_buffer(session.host(), program, find_buffer(program, name));
    return launch;
}

}  // namespace stripesim
