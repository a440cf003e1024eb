#include <fmt/format.h>

#include "sim/report/trace/trace_writer.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

class JsonTraceWriter final : public TraceWriter {
public:
    void name_process(int process, const std::string& name) override {
        add_name("process", {process, 0}, name);
    }
    void name_thread(TraceThread thread, const std::string& name) override {
        add_name("thread", thread, name);
    }

    void nested(TraceThread thread, std::vector<TraceSlice> slices) override {
        for (const TraceSlice& slice : slices) {
            add_event(
                'X', thread, slice, slice.start,
                fmt::format(R"("dur":{:.3f},{})", microseconds(slice.end - slice.start), arguments(slice)));
        }
    }

    void overlapping(TraceThread thread, std::uint64_t id, const TraceSlice& slice) override {
        const std::string pairing = fmt::format(R"("id2":{{"local":"{:#x}"}})", id);
        add_event('b', thread, slice, slice.start, pairing + ',' + arguments(slice));
        add_event('e', thread, slice, slice.end, pairing);
    }

    void instant(TraceThread thread, const TraceSlice& slice) override {
        add_event('i', thread, slice, slice.start, arguments(slice));
    }

    void bandwidth(int process, std::int64_t ns, double gbps) override {
        add(fmt::format(R"({{"ph":"C","name":"bandwidth","pid":{},"ts":{:.3f},"args":{{"GB/s":{:.2f}}}}})",
                        process, microseconds(ns), gbps));
    }

    std::size_t size() const override { return events_.size(); }
    std::string text() const override {
        return fmt::format("{{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{}\n]}}\n", events_);
    }

private:
    static double microseconds(std::int64_t ns) { return static_cast<double>(ns) / 1000; }

    static std::string arguments(const TraceSlice& slice) {
        std::vector<std::string> fields;
        for (const auto& [name, value] : slice.arguments) {
            const auto* text = std::get_if<std::string>(&value);
            fields.push_back(
                fmt::format(R"("{}":{})", name,
                            text != nullptr ? json_string(*text) : std::to_string(std::get<0>(value))));
        }
        return fmt::format(R"("args":{{{}}})", fmt::join(fields, ","));
    }

    void add(const std::string& event) { events_.append(events_.empty() ? "" : ",\n").append(event); }

    void add_name(const char* what, TraceThread thread, const std::string& name) {
        add(fmt::format(R"({{"ph":"M","name":"{}_name","pid":{},"tid":{},"args":{{"name":{}}}}})", what,
                        thread.process, thread.thread, json_string(name)));
    }

    void add_event(char phase, TraceThread thread, const TraceSlice& slice, std::int64_t ns,
                   const std::string& fields) {
        add(fmt::format(R"({{"ph":"{}","cat":"{}","name":{},"pid":{},"tid":{},"ts":{:.3f},{}}})", phase,
                        slice.category, json_string(slice.name), thread.process, thread.thread,
                        microseconds(ns), fields));
    }

    std::string events_;
};

}  // namespace

std::unique_ptr<TraceWriter> json_trace_writer() { return std::make_unique<JsonTraceWriter>(); }

}  // namespace stripesim
