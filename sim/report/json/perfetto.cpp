#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/observe/names.hpp"
#include "sim/report/json/perfetto.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

/// About two million events, past which Perfetto is slow to open a trace.
constexpr std::size_t full_trace_bytes = 256 << 20;

std::string name_event(const char* what, int process, int thread, const std::string& name) {
    return fmt::format(R"({{"ph":"M","name":"{}","pid":{},"tid":{},"args":{{"name":{}}}}})", what, process,
                       thread, json_string(name));
}

std::string whole_trace(const std::string& title, const std::string& events) {
    return fmt::format("{{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{}{}\n]}}\n",
                       name_event("process_name", 1, 0, title.empty() ? "chip" : title), events);
}

/// A core is a process, and each of its RISCs a thread. Process 1 is the chip.
class LaunchEvents {
public:
    /// Appends to `text`, with the launch's cycle 0 at `offset`.
    LaunchEvents(const Launch& launch, Cycle offset, std::string& text, std::set<int>& named)
        : launch_(launch), offset_(offset), text_(text), named_(named) {}

    void add_whole(const std::string& name) {
        add(fmt::format(R"({{"ph":"X","cat":"launch","name":{},"pid":1,"tid":1,"ts":{:.3f},"dur":{:.3f}}})",
                        json_string(name), microseconds(launch_.span.start),
                        microseconds(launch_.span.end) - microseconds(launch_.span.start)));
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
            add(fmt::format(R"({{"ph":"C","name":"bandwidth","pid":1,"ts":{:.3f},"args":{{"GB/s":{:.2f}}}}})",
                            microseconds(static_cast<Cycle>(i) * traffic.sample_cycles),
                            bytes / launch_.to_ns(traffic.sample_cycles)));
        }
    }

    void add_risc(const RiscResult& risc) {
        const int process = process_of(risc.tile);
        const int thread = thread_of(risc.tile, risc.processor);
        if (named_.insert(process).second)
            add(name_event("process_name", process, 0, "core " + name_of(risc.core)));
        if (named_.insert(thread).second)
            add(name_event("thread_name", process, thread, std::string(name_of(risc.processor))));
        add_slice(risc, "kernel", describe_kernel(risc), {risc.start, risc.end}, "");
        for (const ZoneSpan& zone : risc.zone_spans)
            add_slice(risc, "zone", zone.name, {zone.start, zone.end}, "");
        for (const ActivitySpan& wait : risc.waits) {
            const std::string line =
                wait.line < 0 ? "" : short_place(risc.lines.at(static_cast<std::size_t>(wait.line)).where);
            add_slice(risc, "wait", describe_activity(wait.activity), {wait.start, wait.end}, line);
        }
        for (const TimestampedData& data : risc.data) {
            add(fmt::format(
                R"({{"ph":"i","cat":"data","name":{},"pid":{},"tid":{},"ts":{:.3f},"args":{{"value":{}}}}})",
                json_string(data.name), process, thread, microseconds(data.cycle), data.value));
        }
    }

    /// Transfers overlap without nesting, so they are asynchronous events.
    void add_transfer(const TransferSpan& span) {
        const Transfer& transfer = span.transfer;
        const std::string common = fmt::format(
            R"("cat":"transfer","name":"{} {} on NoC {}","pid":{},"tid":{},"id2":{{"local":"{:#x}"}})",
            name_of(transfer.issuer.processor), name_of(transfer.kind), transfer.noc,
            process_of(transfer.local), thread_of(transfer.local, transfer.issuer.processor), transfer.id);
        add(fmt::format(R"({{"ph":"b",{},"ts":{:.3f},"args":{{"bytes":{},"remote":"{}{}"}}}})", common,
                        microseconds(transfer.issued), transfer.bytes,
                        transfer.multicast ? "multicast from " : "", launch_.map.tile_name(transfer.remote)));
        const Cycle end =
            span.completed == never ? std::max(launch_.span.end, transfer.issued) : span.completed;
        add(fmt::format(R"({{"ph":"e",{},"ts":{:.3f}}})", common, microseconds(end)));
    }

    int process_of(NocCoord tile) const {
        return 10 * (1 + static_cast<int>(launch_.map.plan().index(tile)));
    }
    int thread_of(NocCoord tile, Processor processor) const {
        return process_of(tile) + 1 + static_cast<int>(processor);
    }
    /// In whole nanoseconds, as Perfetto keeps them, so that rounding cannot make nested slices overlap.
    double microseconds(Cycle cycle) const { return std::round(launch_.to_ns(offset_ + cycle)) / 1000; }

    void add(const std::string& event) { text_.append(",\n").append(event); }

    void add_slice(const RiscResult& risc, const char* category, const std::string& name, CycleSpan span,
                   const std::string& line) {
        add(fmt::format(
            R"({{"ph":"X","cat":"{}","name":{},"pid":{},"tid":{},"ts":{:.3f},"dur":{:.3f},"args":{{"cycles":{}{}}}}})",
            category, json_string(name), process_of(risc.tile), thread_of(risc.tile, risc.processor),
            microseconds(span.start), microseconds(span.end) - microseconds(span.start), span.length(),
            line.empty() ? "" : R"(,"line":)" + json_string(line)));
    }

    const Launch& launch_;
    Cycle offset_;
    std::string& text_;
    std::set<int>& named_;
};

}  // namespace

std::string perfetto_trace(const Launch& launch) {
    std::string events;
    std::set<int> named;
    LaunchEvents(launch, 0, events, named).add_details();
    return whole_trace(launch.title, events);
}

PerfettoTrace::PerfettoTrace(std::string title) : title_(std::move(title)) {}

void PerfettoTrace::append(const Launch& launch, const std::string& name) {
    LaunchEvents events(launch, end_, events_, named_);
    events.add_whole(name);
    if (!is_full()) events.add_details();
    const Traffic& traffic = launch.traffic;
    end_ += std::max(launch.span.end, std::ssize(traffic.sampled_bytes) * traffic.sample_cycles);
}

bool PerfettoTrace::is_full() const { return events_.size() >= full_trace_bytes; }
std::string PerfettoTrace::text() const { return whole_trace(title_, events_); }

}  // namespace stripesim
