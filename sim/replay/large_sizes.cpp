#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/observe/names.hpp"
#include "sim/replay/omissions.hpp"
#include "sim/support/document/value.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

constexpr std::uint32_t least_saturated_bytes = saturated_bytes - profiler_chunk_bytes + 1;

struct GivenSize {
    /// Empty for any.
    std::string_view risc;
    std::string_view type;
    std::uint32_t bytes = 0;
};

void narrow_to(GivenSize& size, std::string_view name) {
    Names names;
    const auto offer = [&](std::string_view& field, std::string_view candidate) {
        if (same_name(candidate, name)) field = candidate;
        names.emplace_back(candidate);
    };
    for (const Processor processor : {Processor::brisc, Processor::ncrisc})
        offer(size.risc, name_of(processor));
    for (const CallType& type : call_types()) {
        if (is_transfer(type.kind) && !type.one_word) offer(size.type, type.name);
    }
    if (same_name(size.risc, name) || same_name(size.type, name)) return;
    throw InputError(fmt::format("--large-bytes: '{}' is no RISC and no type of transfer. {}", name,
                                 suggest_name(name, names)));
}

GivenSize read_given_size(const std::string& text, std::uint32_t l1_bytes) {
    GivenSize size;
    const std::size_t equals = text.find('=');
    if (equals != std::string::npos) {
        const std::string who = text.substr(0, equals);
        narrow_to(size, who.substr(0, who.find('.')));
        narrow_to(size, who.substr(who.find('.') + 1));
    }
    const std::string amount = text.substr(equals + 1);
    const auto bytes =
        Value(amount.ends_with('B') || amount.ends_with('b') ? amount : amount + "B").whole_number();
    if (!bytes || *bytes < least_saturated_bytes || *bytes > l1_bytes) {
        throw InputError(
            fmt::format("--large-bytes: found '{}'; expected {} to {} bytes, such as 16384 or 16KiB", amount,
                        least_saturated_bytes, l1_bytes));
    }
    size.bytes = static_cast<std::uint32_t>(*bytes);
    return size;
}

/// The one that names most about these calls, and of equals the last.
std::optional<std::uint32_t> size_given_for(const std::vector<GivenSize>& sizes, std::string_view risc,
                                            std::string_view type) {
    std::optional<std::uint32_t> bytes;
    int best = 0;
    for (const GivenSize& size : sizes) {
        const int named = (size.risc.empty() ? 0 : 1) + (size.type.empty() ? 0 : 1);
        if ((size.risc.empty() || size.risc == risc) && (size.type.empty() || size.type == type) &&
            named >= best) {
            bytes = size.bytes;
            best = named;
        }
    }
    return bytes;
}

/// Transfers that fill a buffer in L1 lie one after another in it. Two addresses could be two buffers.
std::optional<std::uint32_t> even_step(const std::vector<TraceRecord*>& records) {
    std::set<std::uint32_t> addresses;
    for (const TraceRecord* record : records) {
        if (!record->local_address) return std::nullopt;
        addresses.insert(*record->local_address);
    }
    if (addresses.size() < 3) return std::nullopt;
    const std::uint32_t step = *std::next(addresses.begin()) - *addresses.begin();
    const auto uneven = std::ranges::adjacent_find(
        addresses, [&](std::uint32_t low, std::uint32_t high) { return high - low != step; });
    return uneven == addresses.end() && step >= least_saturated_bytes ? std::optional(step) : std::nullopt;
}

/// For one RISC's saturated records of one type.
std::uint32_t recovered_size(const Trace& trace, const RiscTrace& risc,
                             const std::vector<TraceRecord*>& records, std::uint32_t packet_bytes,
                             std::vector<Finding>& findings) {
    const bool one_packet = std::ranges::all_of(records, &TraceRecord::one_packet);
    if (one_packet && packet_bytes <= saturated_bytes + profiler_chunk_bytes) return packet_bytes;

    const TraceRecord& first = *records.front();
    const std::string who = fmt::format("{}.{}", name_of(risc.processor), first.call.name);
    if (const auto step = even_step(records)) {
        warn_of_guess(
            findings, trace, first, "trace-guessed-size",
            fmt::format("the profiler cut the size of this {} to {}. It and its like are taken to move "
                        "the step between their addresses in L1, here {} bytes",
                        first.type, saturated_bytes, *step),
            fmt::format("if they leave gaps, give their size with --large-bytes {}=BYTES", who));
        return *step;
    }
    refuse_record(
        trace, first,
        fmt::format("the size of this {} is not in the trace: tt-metal's profiler writes 'num_bytes' as "
                    "{} for anything from {} up. Give it with --large-bytes BYTES, or for calls like "
                    "this one alone with --large-bytes {}=BYTES",
                    first.type, saturated_bytes, least_saturated_bytes, who));
}

}  // namespace

void find_large_sizes(Trace& trace, const ChipSpec& chip, const std::vector<std::string>& given,
                      std::vector<Finding>& findings) {
    std::vector<GivenSize> sizes;
    sizes.reserve(given.size());
    for (const std::string& text : given) sizes.push_back(read_given_size(text, chip.tensix.l1_bytes));

    for (RiscTrace& risc : trace.riscs) {
        std::map<std::string_view, std::vector<TraceRecord*>> by_type;
        for (TraceRecord& record : risc.records) {
            if (record.saturated && is_transfer(record.call.kind))
                by_type[record.call.name].push_back(&record);
        }
        for (const auto& [type, records] : by_type) {
            auto bytes = size_given_for(sizes, name_of(risc.processor), type);
            if (!bytes) bytes = recovered_size(trace, risc, records, chip.noc.packet_bytes, findings);
            for (TraceRecord* record : records) record->bytes = *bytes;
        }
    }
}

}  // namespace stripesim
