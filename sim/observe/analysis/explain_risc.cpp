#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/observe/analysis/explain.hpp"
#include "sim/observe/names.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// Such as `, most of all at reader.cpp:12`.
std::string busiest_line(const RiscResult& risc, std::initializer_list<Activity> activities) {
    const LineTime* most = nullptr;
    for (const LineTime& line : risc.lines) {
        const bool counts = std::ranges::count(activities, line.activity) > 0;
        if (counts && line.where.line > 0 && (most == nullptr || line.cycles > most->cycles)) most = &line;
    }
    return most == nullptr ? "" : ", most of all at " + short_place(most->where);
}

}  // namespace

Bottleneck explain_issue(const PaceSetter& pace) {
    const std::string where = name_of(pace.risc);
    const std::string running =
        fmt::format("{} is running its own code {} of the time{}", where, percent(pace.issuing),
                    busiest_line(pace.risc, {Activity::running, Activity::niu}));
    if (pace.totals.requests == 0) {
        return {BottleneckKind::issue, where, pace.issuing, running + ", and moves no data.",
                "Try less work on each core, or more cores."};
    }
    return {BottleneckKind::issue, where, pace.issuing,
            fmt::format("{}, and the NoC keeps up with its requests of {:.0f} bytes.", running,
                        pace.totals.request_bytes),
            "Try larger pages, less code for each request, or sharing the work among more RISCs."};
}

Bottleneck explain_latency(const PaceSetter& pace) {
    const std::string where = name_of(pace.risc);
    const std::string line = busiest_line(
        pace.risc, {Activity::read_barrier, Activity::write_barrier, Activity::write_flush, Activity::niu});
    return {BottleneckKind::latency, where, pace.waiting,
            fmt::format(
                "{} waits {} of the time for round trips of {} cycles{}, and nothing on their way is full.",
                where, percent(pace.waiting), with_commas(std::llround(pace.totals.latency)), line),
            "Try more bytes in flight: larger transfers, or more of them before each barrier."};
}

Bottleneck explain_reserving(const PaceSetter& pace) {
    const std::string where = name_of(pace.risc);
    return {
        BottleneckKind::latency, where, pace.reserving,
        fmt::format("The multicasts of {} spend {} of the time reserving their path, once for every packet.",
                    where, percent(pace.reserving)),
        "Try linking each multicast to the next, larger packets, or a sender at the start of the rectangle."};
}

Bottleneck explain_turns(const PaceSetter& pace) {
    const std::string where = name_of(pace.risc);
    const double share = 1 - pace.issuing - pace.waiting;
    return {BottleneckKind::latency, where, share,
            fmt::format("The RISCs take turns: even the busiest, {}, waits {} of the time for another{}.",
                        where, percent(share),
                        busiest_line(pace.risc, {Activity::circular_buffer, Activity::semaphore})),
            "Try deeper CBs, so that the RISCs overlap, or more work between handshakes."};
}

}  // namespace stripesim
