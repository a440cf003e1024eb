#include "sim/report/trace/perfetto.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/observe/names.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

/// Some millions of events, past which Perfetto is slow to open a trace.
constexpr std::size_t full_trace_bytes = 256 << 20;
constexpr TraceThread launches_thread{1, 2};

std::unique_ptr<TraceWriter> start_trace(const std::string& title, TraceFormat format) {
    auto writer = format == TraceFormat::json ? json_trace_writer() : protobuf_trace_writer();
    writer->name_process(launches_thread.process, title.empty() ? "chip" : title);
    return writer;
}

/// A core is a process, and each of its RISCs a thread. Process 1 is the chip.
class LaunchEvents {
public:
    /// The launch's cycle 0 is at `offset`.
    LaunchEvents(const Launch& launch, Cycle offset, TraceWriter& writer, std::set<int>& named)
        : launch_(launch), offset_(offset), writer_(writer), named_(named) {}

    void add_whole(const std::string& name) {
        if (named_.insert(launches_thread.thread).second) writer_.name_thread(launches_thread, "launches");
        writer_.nested(launches_thread, {slice("launch", name, launch_.span)});
    }

    void add_details() {
        add_bandwidth();
        for (const RiscResult& risc : launch_.riscs) add_risc(risc);
        for (const TransferSpan& transfer : launch_.traffic.transfers) add_transfer(transfer);
    }

private:
    void add_bandwidth() {
        const Traffic& traffic = launch_.traffic;
        for (std::size_t i = 0; i <= traffic.sampled_bytes.size() && traffic.sample_cycles > 0; ++i) {
            const double bytes =
                i < traffic.sampled_bytes.size() ? static_cast<double>(traffic.sampled_bytes[i]) : 0;
            writer_.bandwidth(launches_thread.process,
                              whole_ns(static_cast<Cycle>(i) * traffic.sample_cycles),
                              bytes / launch_.to_ns(traffic.sample_cycles));
        }
    }

    void add_risc(const RiscResult& risc) {
        const TraceThread thread = thread_of(risc.tile, risc.processor);
        if (named_.insert(thread.process).second)
            writer_.name_process(thread.process, "core " + name_of(risc.core));
        if (named_.insert(thread.thread).second)
            writer_.name_thread(thread, std::string(name_of(risc.processor)));
        std::vector<TraceSlice> slices{slice("kernel", describe_kernel(risc), {risc.start, risc.end})};
        for (const ZoneSpan& zone : risc.zone_spans)
            slices.push_back(slice("zone", zone.name, {zone.start, zone.end}));
        for (const ActivitySpan& wait : risc.waits) {
            slices.push_back(slice("wait", describe_activity(wait.activity), {wait.start, wait.end}));
            const std::string line =
                wait.line < 0 ? "" : short_place(risc.lines.at(static_cast<std::size_t>(wait.line)).where);
            if (!line.empty()) slices.back().arguments.emplace_back("line", line);
        }
        writer_.nested(thread, std::move(slices));
        for (const TimestampedData& data : risc.data) {
            const std::int64_t ns = whole_ns(data.cycle);
            writer_.instant(thread, {"data", data.name, ns, ns, {{"value", data.value}}});
        }
    }

    void add_transfer(const TransferSpan& span) {
        const Transfer& transfer = span.transfer;
        const Cycle end =
            span.completed == never ? std::max(launch_.span.end, transfer.issued) : span.completed;
        writer_.overlapping(thread_of(transfer.local, transfer.issuer.processor), transfer.id,
                            {"transfer",
                             fmt::format("{} {} on NoC {}", name_of(transfer.issuer.processor),
                                         name_of(transfer.kind), transfer.noc),
                             whole_ns(transfer.issued),
                             whole_ns(end),
                             {{"bytes", std::uint64_t{transfer.bytes}},
                              {"remote", (transfer.multicast ? "multicast from " : "") +
                                             launch_.map.tile_name(transfer.remote)}}});
    }

    TraceThread thread_of(NocCoord tile, Processor processor) const {
        const int process = 10 * (1 + static_cast<int>(launch_.map.plan().index(tile)));
        return {process, process + 1 + static_cast<int>(processor)};
    }

    /// Both ends of a slice are rounded alike, so that nested slices cannot come to overlap.
    std::int64_t whole_ns(Cycle cycle) const { return std::llround(launch_.to_ns(offset_ + cycle)); }

    TraceSlice slice(const char* category, const std::string& name, CycleSpan span) const {
        return {category,
                name,
                whole_ns(span.start),
                whole_ns(span.end),
                {{"cycles", static_cast<std::uint64_t>(span.length())}}};
    }

    const Launch& launch_;
    Cycle offset_;
    TraceWriter& writer_;
    std::set<int>& named_;
};

}  // namespace

TraceFormat trace_format_of(const std::string& path) {
    return has_extension(path, ".pftrace") || has_extension(path, ".perfetto-trace") ? TraceFormat::protobuf
                                                                                     : TraceFormat::json;
}

std::string perfetto_trace(const Launch& launch, TraceFormat format) {
    const auto writer = start_trace(launch.title, format);
    std::set<int> named;
    LaunchEvents(launch, 0, *writer, named).add_details();
    return writer->text();
}

PerfettoTrace::PerfettoTrace(const std::string& title, TraceFormat format)
    : writer_(start_trace(title, format)) {}

void PerfettoTrace::append(const Launch& launch, const std::string& name) {
    LaunchEvents events(launch, end_, *writer_, named_);
    events.add_whole(name);
    if (!is_full()) events.add_details();
    const Traffic& traffic = launch.traffic;
    end_ += std::max(launch.span.end, std::ssize(traffic.sampled_bytes) * traffic.sample_cycles);
}

bool PerfettoTrace::is_full() const { return writer_->size() >= full_trace_bytes; }

}  // namespace stripesim
