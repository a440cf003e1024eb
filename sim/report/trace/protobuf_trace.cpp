// Perfetto's own format. The numbers of the fields are those of its perfetto_trace.proto.
#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "sim/report/trace/trace_writer.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

struct ProtoMessage {
    template <class Integer>
    ProtoMessage& number(unsigned field, Integer value) {
        return varint(field << 3U).varint(static_cast<std::uint64_t>(value));
    }
    ProtoMessage& real(unsigned field, double value) {
        varint(field << 3U | 1U);
        for (unsigned shift = 0; shift < 64; shift += 8)
            bytes += static_cast<char>(std::bit_cast<std::uint64_t>(value) >> shift);
        return *this;
    }
    ProtoMessage& message(unsigned field, const ProtoMessage& inner) {
        varint(field << 3U | 2U).varint(inner.bytes.size()).bytes += inner.bytes;
        return *this;
    }
    ProtoMessage& text(unsigned field, std::string_view value) { return message(field, {as_utf8(value)}); }
    ProtoMessage& varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
        bytes += static_cast<char>(value);
        return *this;
    }

    std::string bytes = {};
};

namespace proto {
enum Trace : unsigned { packet = 1 };
enum TracePacket : unsigned { timestamp = 8, sequence_id = 10, track_event = 11, track_descriptor = 60 };
enum TrackDescriptor : unsigned {
    uuid = 1,
    track_name = 2,
    process = 3,
    thread = 4,
    parent_uuid = 5,
    counter = 8
};
enum ProcessOrThread : unsigned { pid = 1, tid = 2, thread_name = 5, process_name = 6 };
enum TrackEvent : unsigned {
    annotations = 4,
    type = 9,
    track_uuid = 11,
    categories = 22,
    name = 23,
    value = 44
};
enum DebugAnnotation : unsigned { uint_value = 3, string_value = 6, annotation_name = 10 };
enum EventType : unsigned { slice_begin = 1, slice_end = 2, instant = 3, counter_value = 4 };
}  // namespace proto

/// The track of a process or a thread has its number as its uuid.
class ProtobufTraceWriter final : public TraceWriter {
public:
    void name_process(int process, const std::string& name) override {
        add_track(process, ProtoMessage().message(
                               proto::process,
                               ProtoMessage().number(proto::pid, process).text(proto::process_name, name)));
    }

    void name_thread(TraceThread thread, const std::string& name) override {
        add_track(thread.thread, ProtoMessage().message(proto::thread, ProtoMessage()
                                                                           .number(proto::pid, thread.process)
                                                                           .number(proto::tid, thread.thread)
                                                                           .text(proto::thread_name, name)));
    }

    /// An end closes the slice that began last, so the order matters where times are equal.
    void nested(TraceThread thread, std::vector<TraceSlice> slices) override {
        std::ranges::stable_sort(slices, {},
                                 [](const TraceSlice& slice) { return std::pair(slice.start, -slice.end); });
        std::vector<std::int64_t> ends;
        const auto close_until = [&](std::int64_t ns) {
            for (; !ends.empty() && ends.back() <= ns; ends.pop_back())
                add_event(thread.thread, proto::slice_end, ends.back(), {});
        };
        for (const TraceSlice& slice : slices) {
            close_until(slice.start);
            add_event(thread.thread, proto::slice_begin, slice.start, described(slice));
            ends.push_back(ends.empty() ? slice.end : std::min(slice.end, ends.back()));
        }
        close_until(INT64_MAX);
    }

    /// Each goes on a track that is free. Perfetto shows a process's tracks of one name as one.
    void overlapping(TraceThread thread, std::uint64_t /*id*/, const TraceSlice& slice) override {
        auto& tracks = overlap_tracks_[{thread.process, slice.name}];
        std::int64_t track = 0;
        if (!tracks.empty() && tracks.begin()->first <= slice.start) {
            track = tracks.extract(tracks.begin()).value().second;
        } else {
            track = add_child_track(thread.process, slice.name, {});
        }
        tracks.emplace(slice.end, track);
        add_event(track, proto::slice_begin, slice.start, described(slice));
        add_event(track, proto::slice_end, slice.end, {});
    }

    void instant(TraceThread thread, const TraceSlice& slice) override {
        add_event(thread.thread, proto::instant, slice.start, described(slice));
    }

    void bandwidth(int process, std::int64_t ns, double gbps) override {
        std::int64_t& track = counter_tracks_[process];
        if (track == 0)
            track = add_child_track(process, "bandwidth GB/s", ProtoMessage().message(proto::counter, {}));
        add_event(track, proto::counter_value, ns, ProtoMessage().real(proto::value, gbps));
    }

    std::size_t size() const override { return trace_.bytes.size(); }
    std::string text() const override { return trace_.bytes; }

private:
    static ProtoMessage described(const TraceSlice& slice) {
        ProtoMessage event;
        event.text(proto::categories, slice.category).text(proto::name, slice.name);
        for (const auto& [name, value] : slice.arguments) {
            ProtoMessage annotation;
            annotation.text(proto::annotation_name, name);
            const auto* text = std::get_if<std::string>(&value);
            event.message(proto::annotations, text != nullptr
                                                  ? annotation.text(proto::string_value, *text)
                                                  : annotation.number(proto::uint_value, std::get<0>(value)));
        }
        return event;
    }

    void add_packet(ProtoMessage packet) {
        trace_.message(proto::packet, packet.number(proto::sequence_id, 1));
    }

    void add_track(std::int64_t uuid, ProtoMessage fields) {
        add_packet(ProtoMessage().message(proto::track_descriptor, fields.number(proto::uuid, uuid)));
    }

    std::int64_t add_child_track(int process, const std::string& name, ProtoMessage fields) {
        add_track(++last_track_, fields.number(proto::parent_uuid, process).text(proto::track_name, name));
        return last_track_;
    }

    void add_event(std::int64_t track, proto::EventType type, std::int64_t ns, ProtoMessage fields) {
        add_packet(ProtoMessage()
                       .number(proto::timestamp, ns)
                       .message(proto::track_event,
                                fields.number(proto::type, type).number(proto::track_uuid, track)));
    }

    ProtoMessage trace_;
    std::int64_t last_track_ = 1 << 20;
    std::map<int, std::int64_t> counter_tracks_;
    /// Each track after the time from which it is free.
    std::map<std::pair<int, std::string>, std::set<std::pair<std::int64_t, std::int64_t>>> overlap_tracks_;
};

}  // namespace

std::unique_ptr<TraceWriter> protobuf_trace_writer() { return std::make_unique<ProtobufTraceWriter>(); }

}  // namespace stripesim
