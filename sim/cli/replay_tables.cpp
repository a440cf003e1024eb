#include "sim/cli/replay_tables.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sim/report/table.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {

ReplayedTrace::ReplayedTrace(const Trace& trace, const Launch& launch)
    : file(trace.file),
      recorded(trace.cycles),
      predicted(launch.cycles()),
      bottleneck(fmt::format("{}: {}", name_of(launch.bottleneck.kind), launch.bottleneck.where)) {}

double ReplayedTrace::error() const {
    return recorded > 0 ? static_cast<double>(predicted) / static_cast<double>(recorded) - 1 : 0;
}

std::string replay_text(const ReplayedTrace& replayed, bool what_if) {
    // Several times the worst error on the public traces.
    constexpr double suspicious = 0.2;
    std::string text = fmt::format("\nPredicted {} cycles{}, recorded {}: {:+.1f}%\n",
                                   with_commas(replayed.predicted), what_if ? " with these changes" : "",
                                   with_commas(replayed.recorded), 100 * replayed.error());
    if (!what_if && std::abs(replayed.error()) > suspicious) {
        text +=
            "That is far off. Check that --chip names the chip that recorded the trace, and its firmware.\n";
    }
    return text;
}

std::string replays_text(const std::vector<ReplayedTrace>& replayed, const std::filesystem::path& folder) {
    if (replayed.empty()) return "";
    Table table{{{"trace"}, {"recorded", true}, {"predicted", true}, {"error", true}, {"bottleneck"}}};
    double sum = 0;
    double worst = 0;
    for (const ReplayedTrace& trace : replayed) {
        table.rows.push_back({std::filesystem::path(trace.file).lexically_relative(folder).string(),
                              with_commas(trace.recorded), with_commas(trace.predicted),
                              fmt::format("{:+.1f}%", 100 * trace.error()), trace.bottleneck});
        sum += std::abs(trace.error());
        worst = std::max(worst, std::abs(trace.error()));
    }
    return table_text(table) + fmt::format("\n{}: mean error {}, worst {}\n",
                                           counted(static_cast<long long>(replayed.size()), "trace"),
                                           percent(sum / static_cast<double>(replayed.size()), 1),
                                           percent(worst, 1));
}

}  // namespace stripesim
