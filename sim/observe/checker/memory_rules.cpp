#include "sim/observe/checker/memory_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "sim/observe/checker/origins.hpp"
#include "sim/observe/findings/stall.hpp"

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

void MemoryRules::check_touch(const LaunchedRisc& risc, const LineAccess& access) {
    const bool low = access.line < context_.setup.chip.tensix.first_free_address;
    if (access.origin == 0 && !low) return;
    const Use use{{&risc, access.pc, access.cycle},
                  access.line + static_cast<unsigned>(std::countr_zero(access.bytes)),
                  access.line + std::bit_width(access.bytes),
                  0,
                  access.store ? Role::store : Role::load};
    check_bounds(context_.map.space_of(risc.tile), use, access.origin);
    if (!low || access.store) return;
    // Kernels also index their arguments through `get_arg_addr`.
    const std::uint64_t offset =
        use.end - 1 - abi::runtime_args_base(static_cast<std::uint32_t>(risc.processor));
    if (offset >= 2 * std::uint64_t{abi::runtime_args_bytes}) return;
    check_argument(use.site, static_cast<std::uint32_t>(offset % abi::runtime_args_bytes / 4),
                   offset >= abi::runtime_args_bytes);
}

void MemoryRules::check_bounds(Space space, const Use& use, Origin origin) {
    const MemoryMap& map = context_.map;
    const std::uint32_t number = region_of_origin(origin);
    if (use.begin == use.end) return;
    if (number < first_buffer_region && !map.is_dram(space)) {
        // A pointer to a local CB also serves for the same CB on another core.
        const Region* cb = map.cb(map.space_of(use.site.risc->tile), number);
        if (cb != nullptr) return check_region(space, use, *cb);
        return context_.findings.add(FindingCode::cb_undefined, use.site,
                                     [&] { return explain_undefined_cb(use.site, number); });
    }
    if (number - first_buffer_region < context_.setup.buffers.size()) {
        const Buffer& buffer = context_.setup.buffers[number - first_buffer_region];
        const Region region = map.buffer_at(buffer, space, use.begin);
        // Below its start, the argument may have been the end of the buffer before.
        if ((buffer.type == BufferType::dram) == map.is_dram(space) && use.begin >= region.begin) {
            return check_region(space, use, region);
        }
    }
    if (const Region* region = map.find(space, use.begin)) return check_region(space, use, *region);
    if (!map.is_dram(space) && (changes_memory(use.role) || use.role == Role::increment)) check_reserved(use);
}

void MemoryRules::check_region(Space space, const Use& use, const Region& region) {
    if (within(use, region.begin, region.end)) return check_pages(space, use, region);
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
    const std::uint32_t first_free = context_.setup.chip.tensix.first_free_address;
    if (use.begin >= first_free ||
        within(use, abi::semaphore_base, abi::inline_write_base + abi::inline_write_bytes) ||
        within(use, abi::runtime_args_base(0), abi::runtime_args_base(abi::kernel_riscs))) {
        return;
    }
    context_.findings.add(FindingCode::reserved_memory, use.site, [&] {
        return Explanation{
            fmt::format("{} overwrites L1 address {:#x}, and all below {:#x} belongs to the firmware",
                        subject(use), use.begin, first_free),
            "look for a null pointer, or an offset used as an address; take addresses from a "
            "circular buffer or an L1 buffer"};
    });
}

void MemoryRules::check_argument(const Site& site, std::uint32_t index, bool common) {
    const std::size_t count = (common ? site.risc->common_runtime_args : site.risc->runtime_args).size();
    if (index < count) return;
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
