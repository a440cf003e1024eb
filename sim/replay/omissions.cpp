#include "sim/replay/omissions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace stripesim {
namespace {

void take_state(const Trace& trace, TraceRecord& record, const TraceRecord* state) {
    const bool reads = record.call.kind == CallKind::read;
    if (state == nullptr) {
        refuse_record(
            trace, record,
            fmt::format("this {} has no target: no {}_SET_STATE comes before it on its RISC and NoC",
                        record.type, reads ? "READ" : "WRITE"));
    }
    record.remote = state->remote;
    if (!record.vc) record.vc = state->vc;
    record.one_packet = reads ? record.bytes == 0 : record.call.with_id;
    if (record.bytes > 0) return;
    if (state->bytes == 0) {
        refuse_record(trace, record,
                      fmt::format("this {} has no size: neither it nor record {}, which set its state, gives "
                                  "'num_bytes'",
                                  record.type, state->number));
    }
    record.bytes = state->bytes;
    record.saturated = state->saturated;
}

}  // namespace

void apply_latched_state(Trace& trace) {
    for (RiscTrace& risc : trace.riscs) {
        std::map<std::pair<int, CallKind>, const TraceRecord*> states;
        for (TraceRecord& record : risc.records) {
            const CallKind kind = record.call.kind;
            if (kind == CallKind::set_read_state) states[{record.noc, CallKind::read}] = &record;
            if (kind == CallKind::set_write_state) states[{record.noc, CallKind::write}] = &record;
            if (record.call.target == CallTarget::latched)
                take_state(trace, record, states[{record.noc, kind}]);
        }
    }
}

Finding trace_warning(const Trace& trace, const std::string& code, const std::string& message,
                      const std::string& fix) {
    Finding finding;
    finding.severity = Severity::warning;
    finding.code = code;
    finding.message = message;
    finding.where = {trace.file};
    finding.fix = fix;
    return finding;
}

void warn_of_guess(std::vector<Finding>& findings, const Trace& trace, const TraceRecord& record,
                   const std::string& code, const std::string& message, const std::string& fix) {
    if (std::ranges::find(findings, code, &Finding::code) != findings.end()) return;
    findings.push_back(trace_warning(trace, code, fmt::format("record {}: {}", record.number, message), fix));
}

}  // namespace stripesim
