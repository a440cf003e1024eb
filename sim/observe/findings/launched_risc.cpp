#include "sim/observe/findings/launched_risc.hpp"

#include <fmt/core.h>

#include "models/chip/chip.hpp"
#include "models/tensix/risc.hpp"
#include "sim/observe/names.hpp"

namespace stripesim {

const CodePlace& LaunchedRisc::place(std::uint32_t pc) const {
    static const CodePlace unknown;
    return binary ? binary->place(pc - load_offset) : unknown;
}

std::optional<std::uint32_t> LaunchedRisc::global(std::string_view name) const {
    const auto symbol = binary ? binary->symbol(name) : std::nullopt;
    if (!symbol) return std::nullopt;
    return model->peek(symbol->address);
}

const Code* LaunchedRisc::code_at(std::uint32_t pc) const { return model->hart()->code_at(pc); }

std::string LaunchedRisc::name() const {
    return fmt::format("{} of core {}", name_of(processor), name_of(core));
}

SourceLocation Site::line() const {
    const SourceLocation& where = risc->place(pc).where;
    return where.file.empty() ? SourceLocation{risc->source} : where;
}

std::string Site::call(const std::string& otherwise) const {
    const std::string& name = risc->place(pc).api_call;
    return name.empty() ? otherwise : name;
}

std::string Site::short_line() const { return short_place(line()); }

std::string Site::seen_from(const LaunchedRisc* reader) const {
    return "at " + short_line() + (reader == risc ? "" : " on " + risc->name());
}

Roster::Roster(Chip& chip, std::vector<LaunchedRisc> riscs)
    : floor_plan_(chip.floor_plan()),
      riscs_(std::move(riscs)),
      by_tile_(static_cast<std::size_t>(floor_plan_.tile_count())) {
    for (std::uint32_t id = 0; LaunchedRisc & risc : riscs_) {
        risc.id = id++;
        risc.tile = floor_plan_.to_noc(risc.core);
        if (risc.model == nullptr) risc.model = &chip.observe(risc.tile, risc.processor, nullptr);
        by_tile_[floor_plan_.index(risc.tile)][static_cast<std::size_t>(risc.processor)] = &risc;
    }
}

const LaunchedRisc* Roster::at(NocCoord tile, Processor processor) const {
    return by_tile_[floor_plan_.index(tile)][static_cast<std::size_t>(processor)];
}

Site Roster::site_of(const Transfer& transfer) const {
    return {at(transfer.local, transfer.issuer.processor), transfer.issuer.pc, transfer.issued};
}

}  // namespace stripesim
