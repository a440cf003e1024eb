#include "sim/replay/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/replay/record_reader.hpp"
#include "sim/support/files.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

constexpr std::uint64_t most_trace_bytes = std::uint64_t{512} << 20U;
constexpr int most_record_number = 1 << 24;
constexpr Cycle most_trace_cycles = 100'000'000'000;

class TraceBuilder {
public:
    explicit TraceBuilder(const std::string& file) { trace_.file = file; }

    void add(const RawRecord& raw) {
        refuse_other_chips(raw);
        const NocCoord tile{required(raw, RawRecord::sx, 63), required(raw, RawRecord::sy, 63)};
        const auto timestamp = raw.numbers[RawRecord::timestamp];
        if (!timestamp || *timestamp < 0) fail(raw, "it has no 'timestamp'");
        const std::string& processor = raw.texts[RawRecord::proc];
        const std::string& zone = raw.texts[RawRecord::zone];
        if (zone.empty() && raw.texts[RawRecord::type].empty()) fail(raw, "it has no 'type' and no 'zone'");
        if (zone.starts_with("PROFILER-")) {
            flushes_.emplace_back(tile, *timestamp);
        } else if (same_name(processor, "BRISC") || same_name(processor, "NCRISC")) {
            const Processor which = same_name(processor, "BRISC") ? Processor::brisc : Processor::ncrisc;
            if (!zone.ends_with("-FW")) riscs_[{tile, which}].push_back(record_from(raw));
        } else if (zone.empty() || (zone.ends_with("-KERNEL") && !zone.starts_with("TRISC"))) {
            if (processor.empty()) fail(raw, "it has no 'proc'");
            fail(raw, fmt::format("its 'proc' is '{}'; expected BRISC or NCRISC", processor));
        }
    }

    Trace finish() {
        if (riscs_.empty())
            throw InputError({trace_.file}, "the trace has no record from a BRISC or an NCRISC");
        Cycle first = never;
        for (auto& [risc, records] : riscs_) {
            std::ranges::stable_sort(records, {}, &TraceRecord::timestamp);
            // After a flush the profiler repeats the record of the kernel's start.
            const auto repeats =
                std::unique(records.begin(), records.end(), [](const TraceRecord& a, const TraceRecord& b) {
                    return !a.zone.empty() && a.zone == b.zone && a.timestamp == b.timestamp;
                });
            records.erase(repeats, records.end());
            first = std::min(first, records.front().timestamp);
        }
        for (const auto& [tile, timestamp] : flushes_) mark_flush(tile, timestamp);
        for (auto& [risc, records] : riscs_) {
            for (TraceRecord& record : records) record.timestamp -= first;
            trace_.cycles = std::max(trace_.cycles, records.back().timestamp);
            trace_.riscs.push_back({risc.first, risc.second, std::move(records)});
        }
        if (trace_.cycles > most_trace_cycles) {
            throw InputError({trace_.file}, fmt::format("its timestamps span {} cycles; the limit is {}",
                                                        trace_.cycles, most_trace_cycles));
        }
        return std::move(trace_);
    }

private:
    [[noreturn]] void fail(const RawRecord& raw, const std::string& cause) const {
        throw InputError({trace_.file}, fmt::format("record {}: {}", raw.position, cause));
    }

    /// The profiler writes -1 for a field that does not apply.
    std::optional<int> given(const RawRecord& raw, RawRecord::Number field, int most) const {
        const auto value = raw.numbers[field];
        if (!value || *value == -1) return std::nullopt;
        if (*value < 0 || *value > most)
            fail(raw, fmt::format("its '{}' is {}; expected 0 to {}", key_of(field), *value, most));
        return static_cast<int>(*value);
    }

    int required(const RawRecord& raw, RawRecord::Number field, int most) const {
        const auto value = given(raw, field, most);
        if (!value) fail(raw, fmt::format("it has no '{}'", key_of(field)));
        return *value;
    }

    void refuse_other_chips(const RawRecord& raw) {
        bool other_chip = raw.texts[RawRecord::type].starts_with("FABRIC") ||
                          raw.texts[RawRecord::proc].starts_with("ERISC");
        for (const auto field : {RawRecord::src_device_id, RawRecord::dst_device_id}) {
            const auto device = raw.numbers[field];
            if (!device || *device < 0) continue;
            if (!device_) device_ = device;
            other_chip |= device != device_;
        }
        if (other_chip) {
            fail(raw,
                 "this is a multi-chip trace, with fabric, Ethernet or a second device's records. Only one "
                 "chip is "
                 "simulated: record a program that stays on one");
        }
    }

    TraceRecord record_from(const RawRecord& raw) {
        TraceRecord record;
        record.type = raw.texts[RawRecord::type];
        record.zone = raw.texts[RawRecord::zone];
        record.timestamp = raw.numbers[RawRecord::timestamp].value_or(0);
        record.number = raw.position;
        if (record.type.empty()) return record;

        const auto [known, is_new] = calls_.try_emplace(record.type);
        if (is_new) known->second = call_type(record.type);
        record.call = known->second;
        if (uses_a_noc(record.call.kind)) record.noc = noc_of(raw);
        record.left_in_flight = given(raw, RawRecord::left_in_flight, most_record_number);
        if (names_a_target(record.call.kind)) {
            record.vc = given(raw, RawRecord::vc, 5);
            record.local_address = given(raw, RawRecord::src_addr, most_record_number);
            read_target(raw, record);
            read_size(raw, record);
        }
        return record;
    }

    int noc_of(const RawRecord& raw) const {
        const std::string& noc = raw.texts[RawRecord::noc];
        if (noc.empty()) fail(raw, "it has no 'noc'; expected NOC_0 or NOC_1");
        if (same_name(noc, "NOC_0")) return 0;
        if (!same_name(noc, "NOC_1"))
            fail(raw, fmt::format("its 'noc' is '{}'; expected NOC_0 or NOC_1", noc));
        return 1;
    }

    void read_target(const RawRecord& raw, TraceRecord& record) const {
        const CallTarget target = record.call.target;
        if (target == CallTarget::latched) return;
        const auto corner = [&](RawRecord::Number x) {
            return NocCoord{required(raw, x, 63), required(raw, static_cast<RawRecord::Number>(x + 1), 63)};
        };
        const auto has = [&](RawRecord::Number field) { return raw.numbers[field].value_or(-1) != -1; };
        if (target == CallTarget::rectangle ||
            (target != CallTarget::tile && (has(RawRecord::mcast_start_x) || has(RawRecord::mcast_end_x)))) {
            record.multicast = Rectangle{corner(RawRecord::mcast_start_x), corner(RawRecord::mcast_end_x)};
        } else {
            record.remote = corner(RawRecord::dx);
        }
    }

    /// Of the call that sets a state and the call that uses it, one may leave the size to the other.
    void read_size(const RawRecord& raw, TraceRecord& record) const {
        const CallType& call = record.call;
        const auto exact = call.one_word ? 4 : given(raw, RawRecord::exact_bytes, most_record_number);
        const auto bytes = exact ? exact : given(raw, RawRecord::num_bytes, most_record_number);
        if (!bytes && is_transfer(call.kind) && call.target != CallTarget::latched)
            fail(raw, fmt::format("this {} has no 'num_bytes'", record.type));
        record.bytes = static_cast<std::uint32_t>(bytes.value_or(0));
        record.saturated = !exact && record.bytes == saturated_bytes;
    }

    /// A flush's record names no RISC. It belongs to the one on that core that recorded something last.
    void mark_flush(NocCoord tile, Cycle timestamp) {
        TraceRecord* latest = nullptr;
        for (const Processor processor : {Processor::brisc, Processor::ncrisc}) {
            const auto risc = riscs_.find({tile, processor});
            if (risc == riscs_.end()) continue;
            const auto after = std::ranges::upper_bound(risc->second, timestamp, {}, &TraceRecord::timestamp);
            if (after == risc->second.begin()) continue;
            if (latest == nullptr || after[-1].timestamp > latest->timestamp) latest = &after[-1];
        }
        if (latest != nullptr) latest->profiler_flushed = true;
    }

    Trace trace_;
    std::optional<std::int64_t> device_;
    std::map<std::string, CallType> calls_;
    std::map<std::pair<NocCoord, Processor>, std::vector<TraceRecord>> riscs_;
    std::vector<std::pair<NocCoord, Cycle>> flushes_;
};

}  // namespace

void refuse_record(const Trace& trace, const TraceRecord& record, const std::string& cause) {
    throw InputError({trace.file}, fmt::format("record {}: {}", record.number, cause));
}

Trace parse_trace(std::string_view json, const std::string& file) {
    TraceBuilder builder(file);
    read_records(json, file, [&](const RawRecord& raw) { builder.add(raw); });
    return builder.finish();
}

Trace read_trace(const std::filesystem::path& file) {
    return parse_trace(read_file(file, most_trace_bytes), file);
}

}  // namespace stripesim
