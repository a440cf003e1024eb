#include "sim/findings/launched_risc.hpp"

#include <fmt/format.h>

namespace stripesim {

std::string core_name(LogicalCoord core) { return fmt::format("core ({},{})", core.x, core.y); }

std::string LaunchedRisc::name() const {
    constexpr std::array<const char*, processor_count> names{"BRISC", "NCRISC", "TRISC"};
    return fmt::format("{} of {}", names[static_cast<std::size_t>(processor())], core_name(core()));
}

SourceLocation Site::line() const {
    const SourceLocation& where = risc->binary->place(pc).where;
    return where.file.empty() ? SourceLocation{risc->kernel->source.string()} : where;
}

std::string Site::call(const std::string& otherwise) const {
    const std::string& name = risc->binary->place(pc).api_call;
    return name.empty() ? otherwise : name;
}

std::string Site::short_line() const { return stripesim::short_line(line()); }

std::string short_line(const SourceLocation& where) {
    return to_string({std::filesystem::path(where.file).filename().string(), where.line});
}

std::string Site::seen_from(const LaunchedRisc* reader) const {
    return "at " + short_line() + (reader == risc ? "" : " on " + risc->name());
}

Roster::Roster(const FloorPlan& floor_plan, std::vector<LaunchedRisc> riscs)
    : floor_plan_(floor_plan),
      riscs_(std::move(riscs)),
      by_tile_(static_cast<std::size_t>(floor_plan.tile_count())) {
    for (const LaunchedRisc& risc : riscs_) {
        by_tile_[floor_plan.index(risc.tile)][static_cast<std::size_t>(risc.processor())] = &risc;
    }
}

const LaunchedRisc* Roster::at(NocCoord tile, Processor processor) const {
    return by_tile_[floor_plan_.index(tile)][static_cast<std::size_t>(processor)];
}

Site Roster::site_of(const Transfer& transfer) const {
    return {at(transfer.local, transfer.issuer.processor), transfer.issuer.pc, transfer.issued};
}

}  // namespace stripesim
