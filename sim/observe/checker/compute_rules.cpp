#include "sim/observe/checker/compute_rules.hpp"

#include <fmt/core.h>

namespace stripesim {
namespace {

using coprocessor::Deed;
using coprocessor::Opcode;

/// The bit of a sync instruction for the semaphore that passes Dst between math and pack: tt-llk's MATH_PACK.
constexpr int dst_semaphore_bit = 3;

struct FormatKind {
    const char* name = "an unknown format";
    /// Formats that are alike in this may stand for each other, as when bits are only moved.
    int datum_bits = 0;
};

/// By the low four bits of tt-metal's `DataFormat`, which are the hardware's code.
constexpr std::array<FormatKind, 16> format_kinds{{{"Float32", 32},
                                                   {"Float16", 16},
                                                   {"Bfp8", 9},
                                                   {"Bfp4", 5},
                                                   {"Tf32", 32},
                                                   {"Float16_b", 16},
                                                   {"Bfp8_b", 9},
                                                   {"Bfp4_b", 5},
                                                   {"Int32", 32},
                                                   {"UInt16", 16},
                                                   {"Lf8", 8},
                                                   {"Bfp2", 3},
                                                   {},
                                                   {},
                                                   {"Int8", 8},
                                                   {"Bfp2_b", 3}}};
/// From here on, tt-metal's formats are raw bytes.
constexpr std::uint8_t first_raw_format = 0xF0;

}  // namespace

void ComputeRules::did(const Site& site, const Deed& deed) {
    if (deed.kind == Deed::Kind::synchronise) return synchronise(site, deed.instruction);
    if (deed.kind == Deed::Kind::use_dst) return use_dst(site);
    const bool packs = deed.kind == Deed::Kind::pack;
    const VectorClock& clock = context_.ordering.clock(*site.risc);
    // Unpackers often run on past what is wanted, so only the tile that one is pointed at must be held.
    const Use use{site, deed.address, deed.address + std::uint64_t{packs ? deed.value : 1}, clock.own(),
                  packs ? Role::store : Role::load};
    const Space space = context_.map.space_of(site.risc->tile);
    cbs_.used(space, use, clock);
    if (!packs) cbs_.peeked(*site.risc, {site, deed.address, deed.address + std::uint64_t{deed.value}});
    if (overlaps_.any()) overlaps_.used(space, use);
    check_format(site, deed);
}

void ComputeRules::pushing(const LaunchedRisc& risc) {
    if (const LaunchedRisc* unpack = context_.roster.at(risc.tile, Processor::trisc0))
        context_.ordering.clock(risc).learn(context_.ordering.clock(*unpack).publish());
}

void ComputeRules::synchronise(const Site& site, coprocessor::Instruction instruction) {
    const Opcode opcode = instruction.opcode();
    if (!instruction.flag(dst_semaphore_bit)) return;
    if (opcode == Opcode::semwait) threads_[site.risc->id].has_dst = true;
    if (opcode == Opcode::sempost || opcode == Opcode::semget) threads_[site.risc->id] = {false, site};
}

void ComputeRules::use_dst(const Site& site) {
    const Thread& thread = threads_[site.risc->id];
    if (thread.has_dst || site.risc->processor == Processor::trisc0) return;
    context_.findings.add(FindingCode::dst_not_held, site, thread.gave_up_dst, [&] {
        const bool packs = site.risc->processor == Processor::trisc2;
        const char* take = packs ? "tile_regs_wait" : "tile_regs_acquire";
        const char* give = packs ? "tile_regs_release" : "tile_regs_commit";
        return Explanation{
            fmt::format("{} uses Dst with no {} {}, so {}", site.call("this call"), take,
                        thread.gave_up_dst
                            ? fmt::format("since the {} {}", give, thread.gave_up_dst.seen_from(site.risc))
                            : "before it",
                        packs ? "the results may not be there" : "the packers may be reading it"),
            fmt::format("put it between {} and {}", take, give)};
    });
}

void ComputeRules::check_format(const Site& site, const Deed& deed) {
    const auto code = static_cast<std::size_t>(deed.format);
    const Region* found = nullptr;
    // Of CBs that share their memory, any may be meant.
    for (const Region& region : context_.map.regions(context_.map.space_of(site.risc->tile))) {
        if (region.cb == nullptr || !region.holds(deed.address)) continue;
        const std::uint8_t own = region.cb->data_format.code;
        if (own >= first_raw_format || format_kinds[own % 16].datum_bits == format_kinds[code].datum_bits)
            return;
        found = &region;
    }
    if (found == nullptr) return;
    context_.findings.add(FindingCode::cb_format, site, [&] {
        const bool packs = deed.kind == Deed::Kind::pack;
        return Explanation{fmt::format("{} {} {}, which holds {}, while the {} is set up for {}",
                                       site.call("this call"), packs ? "packs into" : "unpacks",
                                       found->name(), format_kinds[found->cb->data_format.code % 16].name,
                                       packs ? "packer" : "unpacker", format_kinds[code].name),
                           fmt::format("call {} for this CB first",
                                       packs ? "pack_reconfig_data_format" : "reconfig_data_format")};
    });
}

}  // namespace stripesim
