#include "sim/device/launch/launch_layout.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "models/chip/chip.hpp"
#include "models/niu/registers.hpp"
#include "models/tensix/risc.hpp"
#include "sim/device/launch/waits.hpp"

namespace stripesim {
namespace {

/// The host gives each CB four words: its address, its size, its pages and their size.
constexpr std::uint32_t cb_config_bytes = 16;
constexpr std::uint32_t tt_metal_cb_interface_bytes = 32;
/// Nothing of the API's lies below this, so a store there is through a null pointer.
constexpr std::uint32_t null_bytes = 16;

using CbConfig = std::array<std::uint32_t, 4>;

std::uint32_t word_of(const LaunchedRisc& risc, std::uint32_t address) {
    return risc.model->peek(address).value_or(0);
}

std::vector<std::uint32_t> arguments_at(const LaunchedRisc& risc, std::span<const AddressRange> written,
                                        std::uint32_t address) {
    const auto range = std::ranges::find(written, address, &AddressRange::address);
    std::vector<std::uint32_t> words;
    for (std::uint32_t at = 0; range != written.end() && at < range->size; at += 4)
        words.push_back(word_of(risc, address + at));
    return words;
}

/// A RISC keeps what earlier launches had for an index that this one does not use. So a CB counts only if the
/// host has just written the same.
void find_cbs(const LaunchedRisc& risc, std::span<const AddressRange> written,
              std::map<std::uint32_t, CbConfig>& cbs) {
    const Symbol interfaces = risc.binary->symbol("cb_interface").value_or(Symbol{});
    const std::uint32_t unit = risc.drives_thread ? 16 : 1;
    for (std::uint32_t index = 0; index < interfaces.size / tt_metal_cb_interface_bytes; ++index) {
        const std::uint32_t own = interfaces.address + index * tt_metal_cb_interface_bytes;
        const std::uint32_t size = word_of(risc, own) * unit;
        const std::uint32_t address = word_of(risc, own + 4) * unit - size;
        for (const AddressRange range : written) {
            const std::uint32_t at = range.address + index * cb_config_bytes;
            if (size == 0 || !range.holds(at) || word_of(risc, at) != address) continue;
            const CbConfig config{address, word_of(risc, at + 4), word_of(risc, at + 8),
                                  word_of(risc, at + 12)};
            if (config[1] / unit == size / unit && config[2] > 0 && config[3] > 0 && config[3] <= config[1])
                cbs.try_emplace(index, config);
        }
    }
}

/// Builds with the same instructions can differ in their tables. Those whose tiles are the CB's pages come
/// first.
std::uint8_t format_of(std::uint32_t index, std::uint32_t page_size, const std::vector<Build*>& builds) {
    std::set<std::uint8_t> all;
    std::set<std::uint8_t> fitting;
    for (Build* build : builds) {
        const Build::CbFormat format = build->cb_format(index);
        all.insert(format.code);
        if (format.tile_bytes == page_size) fitting.insert(format.code);
    }
    const auto& candidates = fitting.empty() ? all : fitting;
    return candidates.size() == 1 ? *candidates.begin() : DataFormat::unknown;
}

void add_cb(LaunchSetup& setup, const HostView& host, LogicalCoord core, std::uint32_t index,
            const CbConfig& config, std::uint8_t format) {
    const auto [address, size, pages, page_size] = config;
    auto cb = std::ranges::find_if(setup.cbs, [&](const CircularBuffer& known) {
        return std::cmp_equal(known.index, index) && known.address == config[0] &&
               known.total_size == config[1] && known.page_size == config[3] &&
               known.data_format.code == format;
    });
    if (cb == setup.cbs.end()) {
        cb = setup.cbs.emplace(cb);
        cb->index = static_cast<int>(index);
        cb->address = address;
        cb->total_size = size;
        cb->page_size = page_size;
        cb->data_format.code = format;
        const auto holds_it = [&](const Allocation& each) {
            return !each.in_dram && config[0] - each.address < each.bytes_per_bank;
        };
        // Without the allocator's word, any CB may lie over a tensor.
        if (!host.allocations || std::ranges::any_of(*host.allocations, holds_it)) cb->buffer = "a tensor";
    }
    cb->cores.push_back(core);
}

void add_semaphores(LaunchSetup& setup, LogicalCoord core, std::span<const AddressRange> written) {
    for (const AddressRange range : written) {
        const auto id = setup.layout.semaphore_id(range.address);
        if (!id || range.size != 4) continue;
        auto semaphore = std::ranges::find(setup.semaphores, static_cast<int>(*id), &Semaphore::id);
        if (semaphore == setup.semaphores.end())
            semaphore = setup.semaphores.insert(semaphore, {static_cast<int>(*id), 0, {}});
        semaphore->cores.push_back(core);
    }
}

/// Which banks hold a buffer's pages is not known, so each is taken to hold as much as the fullest.
void add_buffers(LaunchSetup& setup, const FloorPlan& plan, const std::vector<Allocation>& allocations) {
    for (int y = 0; y < plan.height(); ++y) {
        for (int x = 0; x < plan.width(); ++x) {
            if (plan.kind({x, y}) == TileKind::tensix)
                setup.l1_banks.push_back(plan.to_logical({x, y}).value());
        }
    }
    for (const Allocation& allocation : allocations) {
        Buffer& buffer = setup.buffers.emplace_back();
        buffer.type = allocation.in_dram ? BufferType::dram : BufferType::l1;
        buffer.layout = BufferLayout::replicated;
        buffer.address = allocation.address;
        buffer.page_size = buffer.aligned_page_size = static_cast<std::uint32_t>(allocation.bytes_per_bank);
        buffer.pages = 1;
        buffer.banks.resize(allocation.in_dram ? plan.banks().size() : setup.l1_banks.size());
        std::iota(buffer.banks.begin(), buffer.banks.end(), 0);
    }
}

}  // namespace

LaunchSetup read_launch_layout(const Chip& chip, const HostView& host, std::uint32_t first_cb_stream,
                               std::vector<ReadyRisc>& riscs) {
    LaunchSetup setup;
    setup.chip = chip.spec();
    setup.from_tt_metal = true;
    setup.allowed_findings = host.allowed;
    if (host.allocations) add_buffers(setup, chip.floor_plan(), *host.allocations);

    KernelLayout& layout = setup.layout;
    std::tie(layout.pages_popped, layout.pages_pushed) =
        cb_counters_in(first_cb_stream, niu::layout_of(setup.chip.niu.registers).is_blackhole);
    layout.cb_interface_bytes = tt_metal_cb_interface_bytes;
    layout.semaphore_base = setup.chip.tensix.l1_bytes;
    std::uint32_t firmware_end = setup.chip.tensix.firmware_end;
    std::map<NocCoord, std::vector<ReadyRisc*>> tiles;
    for (ReadyRisc& ready : riscs) {
        LaunchedRisc& risc = ready.risc;
        const auto written = host.kernel_area.written(risc.tile);
        risc.arguments_address = risc.global("rta_l1_base").value_or(0);
        risc.common_arguments_address = risc.global("crta_l1_base").value_or(0);
        risc.runtime_args = arguments_at(risc, written, risc.arguments_address);
        risc.common_runtime_args = arguments_at(risc, written, risc.common_arguments_address);
        layout.semaphore_base = risc.global("sem_l1_base").value_or(layout.semaphore_base);
        for (const AddressRange range : written) firmware_end = std::min(firmware_end, range.address);
        tiles[risc.tile].push_back(&ready);
    }
    layout.firmware_end = firmware_end;
    layout.api_words = {null_bytes, firmware_end - null_bytes};
    layout.writable.clear();

    for (const auto& [tile, parts] : tiles) {
        const auto written = host.kernel_area.written(tile);
        const LogicalCoord core = parts[0]->risc.core;
        std::map<std::uint32_t, CbConfig> cbs;
        for (const ReadyRisc* part : parts) find_cbs(part->risc, written, cbs);
        const ReadyRisc& last = *parts.back();
        for (const auto& [index, config] : cbs)
            add_cb(setup, host, core, index, config,
                   last.risc.drives_thread ? format_of(index, config[3], last.builds) : DataFormat::unknown);
        add_semaphores(setup, core, written);
    }
    return setup;
}

}  // namespace stripesim
