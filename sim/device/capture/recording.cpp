#include "sim/device/capture/recording.hpp"

#include <algorithm>

namespace stripesim {

Recording::Recording(Session& session, const Mailboxes& mailboxes, const KernelArea& kernel_area,
                     std::vector<SavedTile> tiles, std::optional<std::vector<Allocation>> allocations)
    : session_(session), memory_(session) {
    captured_.allocations = std::move(allocations);
    captured_.start_cycle = session.now();
    captured_.mailboxes = mailboxes;
    captured_.tiles = std::move(tiles);
    for (const SavedTile& saved : captured_.tiles) {
        // Observers look at more of the firmware and of a launch's settings than the cores do.
        memory_.keep(saved.tile, 0, KernelArea::end);
        for (const AddressRange range : kernel_area.written(saved.tile)) {
            const auto bytes = session.chip().l1(saved.tile).subspan(range.address, range.size);
            captured_.host_writes.push_back({saved.tile, range.address, {bytes.begin(), bytes.end()}});
        }
    }
}

void Recording::add_firmware(ElfCache& elves) {
    for (int index = 0; index < processor_count; ++index) {
        const auto processor = static_cast<Processor>(index);
        const ElfCache::Text* text =
            elves.firmware(processor, session_.chip().l1(captured_.tiles.front().tile));
        if (text == nullptr || !text->builds.front()->binary()) continue;
        Build& build = *text->builds.front();
        captured_.elves.push_back(build.elf());
        if (const auto table = build.binary()->symbol("dram_bank_to_noc_xy"))
            captured_.port_tables[processor] = table->address;
    }
}

CapturedLaunch Recording::finish(const Launch& launch, const Episode& episode, ElfCache& elves) {
    std::vector<const Build*> builds;
    for (const LaunchedRisc& risc : episode.riscs()) {
        if (!risc.binary) continue;
        // A kernel is told by all its instructions, and not only those that ran.
        const Segment& code = risc.binary->code();
        memory_.keep(risc.tile, code.address + risc.load_offset, code.bytes.size());
        // The checker takes a CB's format as known only if all that a compute kernel may be agree on it.
        for (const Build* build : episode.builds_of(risc)) {
            if (std::ranges::count(builds, build) == 0) builds.push_back(build);
            if (!is_trisc(risc.processor)) break;
        }
    }
    std::ranges::stable_sort(builds, std::greater{}, &Build::written);
    for (const Build* build : builds) captured_.elves.push_back(build->elf());
    add_firmware(elves);
    memory_.finish(captured_);
    if (!std::ranges::all_of(launch.riscs, &RiscResult::returned)) captured_.outputs.clear();
    captured_.title = launch.title;
    captured_.op = launch.op;
    captured_.cycles = launch.cycles();
    return std::move(captured_);
}

}  // namespace stripesim
