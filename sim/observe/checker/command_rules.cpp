#include "sim/observe/checker/command_rules.hpp"

#include <fmt/core.h>

#include "models/tensix/risc.hpp"

namespace stripesim {
namespace {

constexpr std::uint32_t first_multicast_vc = 4;
constexpr std::uint32_t reads_buffer = 1;

}  // namespace

CommandRules::CommandRules(CheckContext& context)
    : context_(context),
      is_blackhole_(niu::layout_of(context.setup.chip.niu.registers).is_blackhole),
      riscs_(context.roster.all().size()) {
    for (const LaunchedRisc& risc : context.roster.all())
        riscs_[risc.id].began_with_cache =
            context.setup.from_tt_metal && risc.model->hart()->uses_data_cache();
}

void CommandRules::refuse(const Site& site, const std::string& what, const char* fix) {
    context_.findings.add(FindingCode::bad_argument, site, [&] {
        return Explanation{site.call("this command") + " " + what, fix};
    });
}

void CommandRules::storing(const Site& site, const Access& access, std::uint32_t value) {
    const NiuRegisterMap& map = context_.setup.chip.niu.registers;
    const std::uint32_t offset = access.address & (map.command_buffer_stride - 1);
    const std::uint32_t buffer = access.address % niu::noc_stride / map.command_buffer_stride;
    if (buffer >= niu::command_buffers) return;
    const std::uint32_t noc = (access.address - niu::base_address) / niu::noc_stride;
    Command& command = riscs_[site.risc->id].buffers[noc * niu::command_buffers + buffer];
    const std::uint32_t coordinates = map.coordinates_in_hi ? niu::hi : niu::mid;
    if (offset == niu::target_address) {
        command.target = access.value_origin;
    } else if (offset == niu::return_address) {
        command.returns = access.value_origin;
    } else if (offset == niu::target_address + coordinates || offset == niu::return_address + coordinates) {
        (offset < niu::return_address ? command.target_tile : command.return_tile) =
            value >> (map.coordinates_in_hi ? 0 : 4);
    } else if (offset == map.command_control) {
        starting_ = &command;
        start(site, access.address - offset);
    } else if (offset == niu::packet_tag) {
        const std::uint32_t id = value >> niu::transaction_id_shift;
        command.tagged = id != 0 ? site : Site{};
        if (id > 15)
            refuse(site, fmt::format("has transaction id {}, of which the NIU keeps four bits", id),
                   "use ids 0 to 15");
    } else if (offset == niu::control && (value & (niu::y_major | niu::multicast)) == niu::y_major) {
        refuse(site,
               fmt::format("has VC {}, of which the NIU keeps three bits", value >> niu::vc_shift & 0xFF),
               "use VCs 0 to 3");
    }
}

/// The NIU cuts a long request into packets and answers each, but the API's calls count one.
void CommandRules::start(const Site& site, std::uint32_t buffer_address) {
    const std::uint32_t length = context_.peek(site.risc->tile, buffer_address + niu::length);
    const std::uint32_t most = context_.setup.chip.noc.packet_bytes;
    if (length <= most) return;
    const std::uint32_t control = context_.peek(site.risc->tile, buffer_address + niu::control);
    if ((control & (niu::atomic | niu::inline_data | niu::byte_enabled)) != 0 ||
        site.call("").find("async_") == std::string::npos)
        return;
    refuse(site,
           fmt::format("moves {} bytes as one packet, which holds {}, so more answers come than the kernel "
                       "counts and its barrier can pass early or hang",
                       length, most),
           "use the call for any length, such as noc_async_read or noc_async_write");
}

void CommandRules::issued(const Site& site, const Transfer& transfer) {
    starting_->last_read = transfer.kind == TransferKind::read;
    if (transfer.bytes == 0 || (transfer.kind == TransferKind::inline_write && transfer.byte_enables == 0))
        refuse(site, "moves no bytes, and a packet must have at least one",
               "skip the call when there is nothing to move");
    if (transfer.static_vc && transfer.multicast.has_value() != (transfer.vc >= first_multicast_vc)) {
        refuse(site,
               fmt::format("is on VC {}, which is for {}", transfer.vc,
                           transfer.multicast ? "unicasts" : "multicasts"),
               "use VCs 0 to 3 for unicasts, and 4 for multicasts");
    }
    const std::uint32_t tiles =
        transfer.kind == TransferKind::write ? starting_->return_tile : starting_->target_tile;
    if (!transfer.multicast && (tiles >> 12 & 0xFFF) != 0)
        refuse(site, "is given a multicast's address, of which it takes only the last corner",
               "make the address with get_noc_addr");
    const bool to_itself_alone = transfer.multicast && transfer.multicast->start == transfer.local &&
                                 transfer.multicast->end == transfer.local;
    if (to_itself_alone)
        refuse(site, "has its sender as its only receiver, which can hang a card or move nothing",
               "use a unicast to this core");
    check_errata(site, transfer);
    check_overlap(site, transfer);
}

/// From tt-isa-documentation's NoC/MemoryMap.md, and tt-metal's noc_nonblocking_api.h.
void CommandRules::check_errata(const Site& site, const Transfer& transfer) {
    const auto report = [&](const char* what, const char* fix) {
        context_.findings.add(FindingCode::noc_erratum, site, [&] {
            return Explanation{site.call("this command") + what, fix};
        });
    };
    if (is_blackhole_ && transfer.kind == TransferKind::inline_write &&
        transfer.remote_address < context_.setup.chip.tensix.l1_bytes)
        report(" sends an inline write to L1, which can hang Blackhole's NoC when that L1 is busy",
               "pass InlineWriteDst::L1, or send the word from L1 with an ordinary write");
    if (transfer.kind == TransferKind::atomic_increment && transfer.posted &&
        (is_blackhole_ || transfer.multicast))
        report(" sends a posted atomic, which can hang the NoC on Blackhole, and on Wormhole as a multicast",
               "ask for an answer, as noc_semaphore_inc does");
    if (!is_blackhole_ && transfer.kind == TransferKind::write && !transfer.posted &&
        transfer.transaction_id != 0 && transfer.remote == context_.roster.floor_plan().spec().pcie)
        report(" writes to the host under a transaction id, and Wormhole's PCIe tile answers under id 0",
               "use transaction id 0");
}

/// A transfer's lines are read and written in no certain order. A copy onto itself changes nothing.
void CommandRules::check_overlap(const Site& site, const Transfer& transfer) {
    const bool copies = transfer.kind == TransferKind::read || transfer.kind == TransferKind::write;
    if (!copies || !(transfer.multicast ? transfer.loopback : transfer.remote == transfer.local)) return;
    const std::uint64_t apart = std::max<std::uint64_t>(transfer.remote_address, transfer.local_address) -
                                std::min<std::uint64_t>(transfer.remote_address, transfer.local_address);
    if (apart == 0 || apart >= transfer.bytes) return;
    context_.findings.add(FindingCode::transfer_overlaps_itself, site, [&] {
        return Explanation{
            fmt::format(
                "{} moves bytes within this core by only {}, so it can read what it has already replaced",
                site.call("this transfer"), apart),
            "copy through another buffer, or with loads and stores"};
    });
}

/// As in tt-metal's own check, a buffer for reads is left out: each kernel that tags reads sets their id.
void CommandRules::returned(const Site& site) {
    const RiscState& risc = riscs_[site.risc->id];
    for (std::size_t index = 0; const Command& command : risc.buffers) {
        if (index++ % niu::command_buffers == reads_buffer || !command.tagged || command.last_read) continue;
        context_.findings.add(FindingCode::state_left, command.tagged, [&] {
            return Explanation{
                fmt::format("the kernel returns with the transaction id that {} sets, so the next kernel's "
                            "writes inherit it, and its multicasts upset that id's counter",
                            command.tagged.call("this store")),
                "set the id back to 0 before returning, as noc_async_write_set_trid(0) does"};
        });
    }
    if (risc.began_with_cache || !site.risc->model->hart()->uses_data_cache()) return;
    context_.findings.add(FindingCode::state_left, site, [] {
        return Explanation{
            "the kernel returns with the data cache on, and the next kernel does not expect that",
            "call set_l1_data_cache<false>() before returning"};
    });
}

}  // namespace stripesim
