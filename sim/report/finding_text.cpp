#include "sim/report/finding_text.hpp"

#include <fmt/core.h>

#include "sim/observe/names.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_line_letters = 200;

std::string place_prefix(const SourceLocation& where) {
    return where.file.empty() ? "" : to_string({short_path(where.file), where.line}) + ": ";
}

std::string quoted_line(const SourceLocation& where) {
    const std::string line = source_line(where, most_line_letters);
    return line.empty() ? "" : fmt::format("{:>5} | {}\n", where.line, line);
}

/// Such as `on NCRISC of core (0,0) at cycle 1,234, and on 63 more cores`.
std::string finding_scene(const Finding& finding) {
    const std::string risc = finding.processor ? fmt::format("{} of ", name_of(*finding.processor)) : "";
    std::string scene = fmt::format("on {}core {}", risc, name_of(finding.cores.front()));
    if (finding.cycle) scene += " at cycle " + with_commas(*finding.cycle);
    if (finding.launch)
        scene += fmt::format(" {} launch {} ({})", finding.cycle ? "of" : "in", finding.launch->index,
                             finding.launch->name);
    if (finding.cores.size() > 1) scene += ", and on " + counted(std::ssize(finding.cores) - 1, "more core");
    return scene;
}

}  // namespace

std::string finding_text(const Finding& finding, Colour colour) {
    const std::size_t break_at = std::min(finding.message.find('\n'), finding.message.size());
    std::string text = fmt::format(
        "{}{}: {} [{}]{}\n", place_prefix(finding.where), coloured(name_of(finding.severity), colour, stderr),
        finding.message.substr(0, break_at), finding.code, finding.message.substr(break_at));
    text += quoted_line(finding.where);
    if (!finding.cores.empty()) text += "  " + finding_scene(finding) + '\n';
    if (finding.launch && !finding.launch->op.name.empty())
        text += fmt::format("  in {}, called at {}\n", finding.launch->op.name,
                            to_string(finding.launch->op.where));
    if (finding.other) {
        text +=
            place_prefix(*finding.other) + "note: the other party is here\n" + quoted_line(*finding.other);
    }
    if (!finding.fix.empty()) text += "  fix: " + finding.fix + '\n';
    return text;
}

}  // namespace stripesim
