#include "sim/observe/checker/noc_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace stripesim {
namespace {

bool wraps(const Rectangle& rectangle, int noc) {
    const auto [low, high] =
        noc == 0 ? std::pair(rectangle.start, rectangle.end) : std::pair(rectangle.end, rectangle.start);
    return low.x > high.x || low.y > high.y;
}

bool spans(const Rectangle& rectangle, NocCoord tile) {
    const auto between = [](int a, int b, int value) {
        return std::min(a, b) <= value && value <= std::max(a, b);
    };
    return between(rectangle.start.x, rectangle.end.x, tile.x) &&
           between(rectangle.start.y, rectangle.end.y, tile.y);
}

std::string corners(const FloorPlan& floor_plan, const Rectangle& rectangle) {
    const TranslatedCoord start = floor_plan.to_translated(rectangle.start);
    const TranslatedCoord end = floor_plan.to_translated(rectangle.end);
    return fmt::format("({},{}) to ({},{})", start.x, start.y, end.x, end.y);
}

constexpr const char* link_fix = "pass linked = false to the last multicast of a chain";

}  // namespace

NocRules::NocRules(CheckContext& context, RaceReport& report)
    : context_(context),
      report_(report),
      riscs_(context.roster.all().size()),
      nius_(static_cast<std::size_t>(context.roster.floor_plan().tile_count())) {}

NocRules::NiuState& NocRules::niu(NocCoord tile, int noc) {
    return nius_[context_.roster.floor_plan().index(tile)][static_cast<std::size_t>(noc)];
}

void NocRules::issued(const Transfer& transfer, const Use& awaited) {
    const Site& site = awaited.site;
    RiscState& risc = riscs_[site.risc->id];
    if (const auto declared = std::exchange(risc.receivers, std::nullopt))
        check_receivers(site, transfer, *declared);
    check_link(site, transfer, niu(transfer.local, transfer.noc));
    check_sharing(site, transfer, niu(transfer.local, transfer.noc));

    // No barrier waits for a posted atomic.
    if (awaited.role == Role::increment && transfer.posted) return;
    const auto alike = std::ranges::find_if(
        risc.latest, [&](const Use& use) { return use.role == awaited.role && use.lane == awaited.lane; });
    (alike == risc.latest.end() ? risc.latest.emplace_back() : *alike) = awaited;
}

/// A rectangle that wraps round the torus is taken as meant if the count agrees with it.
void NocRules::check_receivers(const Site& site, const Transfer& transfer, std::uint32_t declared) {
    if (!transfer.multicast || std::cmp_equal(declared, transfer.receivers)) return;
    const Rectangle rectangle = *transfer.multicast;
    const bool wrapped = wraps(rectangle, transfer.noc);
    context_.findings.add(wrapped ? FindingCode::multicast_corners : FindingCode::multicast_count, site, [&] {
        const std::string counts = fmt::format(
            "{} has num_dests = {}, but {} reaches {}", site.call("the multicast"), declared,
            corners(context_.roster.floor_plan(), rectangle), counted(transfer.receivers, "core"));
        if (wrapped) {
            return Explanation{
                fmt::format("{}: on NoC {} corners in this order wrap round the chip", counts, transfer.noc),
                transfer.noc == 0 ? "on NoC 0 give the low corner first"
                                  : "on NoC 1 give the high corner first"};
        }
        const char* sender = !spans(rectangle, transfer.local) ? ""
                             : transfer.loopback               ? ", the sender among them"
                                                               : " besides the sender";
        return Explanation{counts + sender + ", so a barrier after it can hang or pass early",
                           fmt::format("pass num_dests = {}, or correct the rectangle", transfer.receivers)};
    });
}

void NocRules::check_link(const Site& site, const Transfer& transfer, NiuState& niu) {
    if (niu.link && (niu.link->multicast != transfer.multicast || niu.link->remote != transfer.remote ||
                     niu.link->vc != transfer.vc)) {
        const Site linked = context_.roster.site_of(*niu.link);
        context_.findings.add(FindingCode::multicast_link, site, linked, [&] {
            return Explanation{
                fmt::format("{} goes elsewhere while the linked multicast {} holds its path for the next "
                            "transfer, which hangs the NIU on a card",
                            site.call("this transfer"), linked.seen_from(site.risc)),
                link_fix};
        });
    }
    niu.link.reset();
    if (transfer.linked) niu.link = transfer;
}

void NocRules::check_sharing(const Site& site, const Transfer& transfer, NiuState& niu) {
    const std::size_t kind = transfer.kind == TransferKind::read               ? 0
                             : transfer.kind == TransferKind::atomic_increment ? 2
                                                                               : 1;
    const Site other = std::exchange(niu.issuers[kind], site);
    if (!other || other.risc == site.risc) return;
    if (is_dynamic(*site.risc) && is_dynamic(*other.risc)) return;
    context_.findings.add(FindingCode::noc_shared, site, other, [&] {
        return Explanation{
            fmt::format("{} shares a command buffer and the counters of NoC {} with the {} {}, so their "
                        "commands can mix and their barriers miscount",
                        site.call("this transfer"), transfer.noc, other.call("transfer"),
                        other.seen_from(site.risc)),
            "put the two kernels on different NoCs, or give both noc_mode = \"dynamic\""};
    });
}

void NocRules::returned(const Site& site) {
    for (const Use& use : riscs_[site.risc->id].latest) {
        if (!context_.ordering.has_ended(use, context_.ordering.clock(*site.risc)))
            report_.in_flight(use, site);
    }
    for (int noc = 0; noc < noc_count; ++noc) {
        const std::optional<Transfer>& link = niu(site.risc->tile, noc).link;
        if (!link || link->issuer.processor != site.risc->processor) continue;
        context_.findings.add(FindingCode::multicast_link, context_.roster.site_of(*link), [&] {
            return Explanation{"the kernel returns after this linked multicast, so its path stays reserved",
                               link_fix};
        });
    }
}

}  // namespace stripesim
