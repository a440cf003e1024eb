#include "sim/simulate/machine.hpp"

#include <cstring>
#include <map>

#include "sim/launch/launch.hpp"
#include "sim/place/initial_memory.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_timeline_spans = 2'000'000;

static_assert(abi::local_ram_base == local_ram_address);
static_assert(static_cast<std::uint32_t>(abi::Marker::halt) == marker_code::halt &&
              static_cast<std::uint32_t>(abi::Marker::sync) == marker_code::sync &&
              static_cast<std::uint32_t>(abi::Marker::idle) == marker_code::idle &&
              static_cast<std::uint32_t>(abi::Marker::kernel_entry) == marker_code::first_observed);

}  // namespace

Machine::Machine(const Program& program, const Binaries& binaries, const SimulateOptions& options,
                 Cycle last_cycle)
    : program_(program),
      chip_("chip", program.chip, options.stepping),
      roster_(chip_.floor_plan(), launch(binaries)),
      runners_(roster_.all().size()) {
    if (options.timelines && !runners_.empty()) recording_.most_spans = most_timeline_spans / runners_.size();
    load_memories();
    std::map<NocCoord, std::vector<RiscSetup>> setups;
    for (const LaunchedRisc& risc : roster_.all())
        setups[risc.tile].push_back(prepare(risc, options, last_cycle));
    for (const auto& [tile, riscs] : setups) add_tensix(tile, riscs);
}

std::vector<LaunchedRisc> Machine::launch(const Binaries& binaries) {
    std::vector<LaunchedRisc> riscs;
    for (std::size_t index = 0; const Kernel& kernel : program_.kernels) {
        const Binary& binary = *binaries[index++];
        const Code& code =
            codes_.emplace_back(binary.code().address, binary.code().bytes, program_.chip.core);
        for (const KernelCore& core : kernel.cores) {
            riscs.push_back({static_cast<std::uint32_t>(riscs.size()), &kernel, &core, &binary, &code,
                             chip_.floor_plan().to_noc(core.core)});
        }
    }
    return riscs;
}

void Machine::load_memories() {
    const FloorPlan& floor_plan = chip_.floor_plan();
    for (int group = 0; group < static_cast<int>(floor_plan.spec().dram_groups.size()); ++group) {
        chip_.dram(group).set_initial_contents(initial_dram(program_, group));
    }
    for (int y = 0; y < floor_plan.logical_height(); ++y) {
        for (int x = 0; x < floor_plan.logical_width(); ++x) {
            const LogicalCoord core{x, y};
            const std::span<std::uint8_t> l1 = chip_.memory(floor_plan.to_noc(core)).l1();
            load_l1_buffers(program_, core, l1);
            load_semaphores(program_, core, l1);
        }
    }
}

RiscSetup Machine::prepare(const LaunchedRisc& risc, const SimulateOptions& options, Cycle last_cycle) {
    Runner& runner = runners_[risc.id];
    runner.launched = &risc;
    runner.local_ram.resize(program_.chip.tensix.local_ram_bytes);
    if (options.check) {
        runner.log = std::make_unique<AccessLog>();
        runner.origins = initial_origins(program_, risc);
    }
    const RiscMemory memory{chip_.memory(risc.tile).l1(), runner.local_ram};
    load_risc(program_, chip_.floor_plan(), *risc.kernel, *risc.setup, *risc.binary, memory);
    runner.recorder = std::make_unique<RiscRecorder>(risc, memory, recording_);

    const auto globals_bytes = static_cast<std::uint32_t>(risc.binary->data().bytes.size());
    return {.processor = risc.processor(),
            .hart = {.code = risc.code,
                     .entry = risc.binary->entry(),
                     .start = risc.setup->start_delay,
                     .l1 = memory.l1,
                     .local_ram = memory.local_ram,
                     .stack_limit = abi::local_ram_base + globals_bytes,
                     .log = runner.log.get(),
                     .local_origins = runner.origins.local_ram,
                     .l1_origins = {runner.origins.arguments_address, runner.origins.arguments}},
            .observer = runner.recorder.get(),
            .last_cycle = last_cycle,
            .stepwise = options.stepping != Stepping::fast};
}

void Machine::add_tensix(NocCoord tile, const std::vector<RiscSetup>& setups) {
    const TensixWiring wiring{chip_.clock(),
                              program_.chip.core,
                              chip_.memory(tile),
                              {&chip_.niu_registers(tile, 0), &chip_.niu_registers(tile, 1)}};
    const std::string name = "tensix_" + std::to_string(tile.x) + "_" + std::to_string(tile.y);
    Tensix& tensix = *tensixes_.emplace_back(std::make_unique<Tensix>(name.c_str(), wiring, setups));
    for (const RiscSetup& setup : setups) {
        Runner& runner = runners_[roster_.at(tile, setup.processor)->id];
        runner.model = &tensix.risc(setup.processor);
        runner.recorder->attach(runner.model->hart());
    }
}

void Machine::add_observer(KernelObserver& observer) {
    chip_.add_observer(observer);
    recording_.observers.push_back(&observer);
}

std::uint32_t Machine::peek(NocCoord tile, std::uint32_t address) {
    std::uint32_t word = 0;
    if (const std::uint8_t* bytes = chip_.memory(tile).find(address, sizeof word))
        std::memcpy(&word, bytes, sizeof word);
    return word;
}

std::vector<std::uint8_t> Machine::read(const Buffer& buffer) {
    std::vector<std::uint8_t> bytes(buffer.size());
    for (std::uint64_t page = 0; page < buffer.pages; ++page) {
        const auto [bank, address] = locate_page(buffer, page);
        const std::span out = std::span(bytes).subspan(page * buffer.page_size, buffer.page_size);
        if (buffer.type == BufferType::dram) {
            const DramBank& dram = chip_.floor_plan().banks()[static_cast<std::size_t>(bank)];
            chip_.dram(dram.group).read(dram.offset + address, out);
        } else {
            const NocCoord tile =
                chip_.floor_plan().to_noc(program_.l1_banks[static_cast<std::size_t>(bank)]);
            std::memcpy(out.data(), chip_.memory(tile).find(address, out.size()), out.size());
        }
    }
    return bytes;
}

}  // namespace stripesim
