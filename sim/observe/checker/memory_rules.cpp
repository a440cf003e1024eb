#include "sim/observe/checker/memory_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/observe/findings/stall.hpp"
#include "sim/observe/names.hpp"
#include "sim/observe/signals/origins.hpp"

namespace stripesim {
namespace {

std::string subject(const Use& use) {
    if (use.role == Role::load || use.role == Role::store) {
        return use.site.call(use.role == Role::load ? "this load" : "this store");
    }
    return fmt::format("{} of {}", use.site.call("a transfer"),
                       counted(static_cast<long long>(use.bytes()), "byte"));
}

bool within(const Use& use, std::uint64_t begin, std::uint64_t end) {
    return begin <= use.begin && use.end <= end;
}

}  // namespace

MemoryRules::MemoryRules(CheckContext& context)
    : context_(context), semaphores_(static_cast<std::size_t>(context.roster.floor_plan().tile_count())) {
    for (const Semaphore& semaphore : context.setup.semaphores) {
        semaphores_anywhere_ |= 1U << semaphore.id;
        for (const LogicalCoord core : semaphore.cores)
            semaphores_[context.map.space_of(context.roster.floor_plan().to_noc(core))] |= 1U << semaphore.id;
    }
}

void MemoryRules::check_touch(const Use& use, Origin origin) {
    if (origin != 0 || use.begin < firmware_end())
        check_bounds(context_.map.space_of(use.site.risc->tile), use, origin);
}

void MemoryRules::check_bounds(Space space, const Use& use, Origin origin) {
    const MemoryMap& map = context_.map;
    const std::uint32_t number = region_of_origin(origin);
    if (use.begin == use.end) return;
    if (number == semaphores_region && !map.is_dram(space)) return check_semaphore(space, use);
    if ((number == arguments_region || number == common_arguments_region) && use.role == Role::load) {
        const bool common = number == common_arguments_region;
        const std::uint32_t first =
            common ? use.site.risc->common_arguments_address : use.site.risc->arguments_address;
        return check_argument(use.site,
                              static_cast<std::uint32_t>(static_cast<std::int32_t>(use.end - 1 - first) >> 2),
                              common);
    }
    if (number < arguments_region && !map.is_dram(space)) {
        // A pointer to a local CB also serves for the same CB on another core.
        const Region* cb = map.cb(map.space_of(use.site.risc->tile), number);
        if (cb != nullptr) return check_region(space, use, *cb);
        return context_.findings.add(FindingCode::cb_undefined, use.site,
                                     [&] { return explain_undefined_cb(use.site, number); });
    }
    if (number - first_buffer_region < context_.setup.buffers.size()) {
        const Buffer& buffer = context_.setup.buffers[number - first_buffer_region];
        const Region region = map.buffer_at(buffer, space, use.begin);
        // In L1, an argument that is used below its buffer's start may have been the end of the buffer
        // before.
        if ((buffer.type == BufferType::dram) == map.is_dram(space) &&
            (map.is_dram(space) || use.begin >= region.begin)) {
            return check_region(space, use, region);
        }
        if ((buffer.type == BufferType::dram) != map.is_dram(space)) check_memory_kind(space, use, buffer);
    }
    if (const Region* region = map.find(space, use.begin)) return check_region(space, use, *region);
    if (!map.is_dram(space) && (changes_memory(use.role) || use.role == Role::increment)) check_reserved(use);
}

void MemoryRules::check_region(Space space, const Use& use, const Region& region) {
    if (within(use, region.begin, region.end)) return check_pages(space, use, region);
    // Kernels that serve both chips round a read of DRAM out to the larger of their alignments.
    constexpr std::uint64_t line = 64;
    if (use.role == Role::read_from && context_.map.is_dram(space) && use.begin < region.end &&
        use.end > region.begin &&
        within(use, region.begin / line * line, (region.end + line - 1) / line * line))
        return;
    // A CB that shares its memory with a larger one, or lies over a buffer, may be the way into all of it.
    const Region* whole = context_.map.find(space, region.begin);
    if (region.cb != nullptr && whole != nullptr && within(use, whole->begin, whole->end)) return;

    context_.findings.add(
        region.cb != nullptr ? FindingCode::cb_overrun : FindingCode::buffer_overrun, use.site, [&] {
            const bool before = use.begin < region.begin;
            const Region* hit = before
                                    ? context_.map.first_in(space, use.begin, std::min(use.end, region.begin))
                                    : context_.map.first_in(space, std::max(use.begin, region.end), use.end);
            const auto excess =
                static_cast<long long>(before ? region.begin - use.begin : use.end - region.end);
            return Explanation{
                fmt::format("{} goes {} {} of {}, which has {}{}, into {}", subject(use),
                            counted(excess, "byte"), before ? "before the start" : "past the end",
                            region.name(), counted(static_cast<long long>(region.end - region.begin), "byte"),
                            region.cb != nullptr ? "" : " in each bank",
                            hit != nullptr ? hit->name() : "unallocated memory"),
                region.cb != nullptr
                    ? "check the size and the offset, or raise the CB's total_size; a block does not "
                      "wrap round the end"
                    : "check the page number, the size and the offset against the buffer's pages"};
        });
}

/// An offset can equal a buffer's address by chance, so the use must also be in that buffer's range and in no
/// other.
void MemoryRules::check_memory_kind(Space space, const Use& use, const Buffer& buffer) {
    const MemoryMap& map = context_.map;
    const Region meant = map.buffer_at(buffer, space, use.begin);
    if (space == map.space_of(use.site.risc->tile) || !meant.holds(use.begin) ||
        map.find(space, use.begin) != nullptr)
        return;
    context_.findings.add(FindingCode::buffer_overrun, use.site, [&] {
        const bool in_dram = map.is_dram(space);
        return Explanation{
            fmt::format("{} looks in {} for {}, which is in {}", subject(use),
                        in_dram ? "DRAM" : "a core's L1", meant.name(), in_dram ? "L1" : "DRAM"),
            "check the address generator's DRAM flag, or the index of the accessor's compile-time arguments"};
    });
}

/// A buffer's last pages do not reach every bank, and some buffers are in only a few.
void MemoryRules::check_pages(Space space, const Use& use, const Region& region) {
    const Buffer* buffer = region.buffer;
    if (buffer == nullptr || region.bank < 0) return;
    // An L1 buffer's address is free on every core, and kernels use that for scratch and for multicasts.
    const bool to_one_other_core = space != context_.map.space_of(use.site.risc->tile) && !use.multicast;
    if (!context_.map.is_dram(space) && !to_one_other_core) return;
    const bool is_there =
        buffer->layout == BufferLayout::interleaved
            ? page_at(*buffer, region.bank, buffer->address + (use.end - 1 - region.begin)).has_value()
            : std::ranges::count(buffer->banks, region.bank) > 0;
    if (is_there) return;
    context_.findings.add(FindingCode::buffer_overrun, use.site, [&] {
        return Explanation{fmt::format("{} reaches offset {} of {} in bank {}, where none of its {} lies",
                                       subject(use), use.begin - region.begin, region.name(), region.bank,
                                       counted(static_cast<long long>(buffer->pages), "page")),
                           "check the page number or the bank against the buffer's pages and layout"};
    });
}

void MemoryRules::check_reserved(const Use& use) {
    const auto holds_it = [&](AddressRange range) {
        return within(use, range.address, range.address + range.size);
    };
    if (use.begin >= firmware_end() || std::ranges::any_of(context_.setup.layout.writable, holds_it)) return;
    context_.findings.add(FindingCode::reserved_memory, use.site, [&] {
        return Explanation{
            fmt::format("{} overwrites L1 address {:#x}, and all below {:#x} belongs to the firmware",
                        subject(use), use.begin, firmware_end()),
            "look for a null pointer, or an offset used as an address; take addresses from a "
            "circular buffer or an L1 buffer"};
    });
}

/// A multicast may reach cores that have no use for it.
void MemoryRules::check_semaphore(Space space, const Use& use) {
    const auto id = static_cast<std::int32_t>(use.begin - context_.setup.layout.semaphore_base) >> 4;
    const auto core = context_.roster.floor_plan().to_logical(context_.map.tile_of(space));
    if (!core) return;
    const std::uint32_t bit = id >= 0 && id < 32 ? 1U << id : 0;
    if (((use.multicast ? semaphores_anywhere_ : semaphores_[space]) & bit) != 0) return;
    context_.findings.add(FindingCode::semaphore_undefined, use.site, [&] {
        return Explanation{
            fmt::format("{} uses semaphore {}, which core {} does not have, so on a card that word has any "
                        "value, or is another's",
                        use.site.call("the kernel"), id, name_of(*core)),
            fmt::format("create the semaphore on that core, or correct the id; a core can have {}",
                        context_.setup.chip.tensix.semaphores)};
    });
}

void MemoryRules::stale_load(const Site& site, std::uint32_t address) {
    // The API's own words, such as DPRINT's buffer, are not the user's to mend.
    if (context_.setup.layout.api_words.holds(address)) return;
    context_.findings.add(FindingCode::stale_load, site, [&] {
        return Explanation{
            fmt::format(
                "{} finds {} in the data cache, which does not know that something else has changed it since "
                "it was loaded",
                site.call("this load"),
                context_.map.describe(context_.map.space_of(site.risc->tile), address, site.risc->tile)),
            "call invalidate_l1_cache() before the load, and in each turn of a loop that polls"};
    });
}

void MemoryRules::check_argument(const Site& site, std::uint32_t index, bool common) {
    const std::size_t count = (common ? site.risc->common_runtime_args : site.risc->runtime_args).size();
    // tt-metal gives zeros to a core for which the program has set none.
    if (index < count || (count == 0 && context_.setup.from_tt_metal)) return;
    context_.findings.add(FindingCode::arg_out_of_range, site, [&] {
        const std::string kind = common ? "common runtime argument" : "runtime argument";
        return Explanation{
            fmt::format("the kernel reads {} {}, and was given {}", kind, static_cast<std::int32_t>(index),
                        counted(static_cast<long long>(count), kind)),
            fmt::format("add it to the kernel's {}runtime_args; indices start at 0",
                        common ? "common_" : "")};
    });
}

void MemoryRules::check_alignment(const Site& site, const Transfer& transfer) {
    const ChipSpec& chip = context_.setup.chip;
    const bool reads = transfer.kind == TransferKind::read;
    if (!reads && transfer.kind != TransferKind::write) {
        if (transfer.remote_address % 4 == 0) return;
        return context_.findings.add(FindingCode::misaligned_transfer, site, [&] {
            return Explanation{fmt::format("{} acts on a word at {:#x}, which is not a multiple of 4",
                                           site.call("the transfer"), transfer.remote_address),
                               "align the word"};
        });
    }
    const bool dram = !transfer.multicast && context_.map.is_dram(context_.map.space_of(transfer.remote));
    const bool to_register = !dram && std::max<std::uint64_t>(transfer.remote_address,
                                                              transfer.local_address) >= chip.tensix.l1_bytes;
    const std::uint32_t dram_modulus = reads ? chip.dram.read_alignment : chip.dram.write_alignment;
    const std::uint32_t modulus = dram ? dram_modulus : to_register ? 4 : chip.tensix.l1_alignment;
    if (transfer.bytes == 0 || transfer.remote_address % modulus == transfer.local_address % modulus) return;
    context_.findings.add(FindingCode::misaligned_transfer, site, [&] {
        return Explanation{
            fmt::format(
                "{} needs its two addresses equal modulo {} on this chip, but the {} address {:#x} leaves {} "
                "and the local address {:#x} leaves {}",
                site.call("the transfer"), modulus, dram ? "DRAM" : "remote", transfer.remote_address,
                transfer.remote_address % modulus, transfer.local_address, transfer.local_address % modulus),
            fmt::format(
                "move an aligned block and skip the bytes in front, or offset the local address to leave {}",
                transfer.remote_address % modulus)};
    });
}

void MemoryRules::misaligned(const Site& site, const Access& access, bool store) {
    context_.findings.add(FindingCode::misaligned_access, site, [&] {
        return Explanation{
            fmt::format("this {}-byte {} address {:#x} is not aligned, so the core uses {:#x} instead",
                        access.size, store ? "store to" : "load from", access.address,
                        access.address & ~(access.size - 1)),
            fmt::format("make the address a multiple of {}, or copy the bytes one by one", access.size)};
    });
}

}  // namespace stripesim
