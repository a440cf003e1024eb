#include "sim/observe/debug_log.hpp"

#include <algorithm>

namespace stripesim {
namespace {

constexpr std::size_t longest_line = 16384;
constexpr std::size_t deepest_zone = 1024;

std::uint64_t joined_words(std::uint32_t low, std::uint32_t high) { return std::uint64_t{high} << 32 | low; }

}  // namespace

DebugLog::DebugLog(const Binary& binary, StringAt string_at, DebugListener& listener)
    : binary_(binary), string_at_(std::move(string_at)), listener_(listener) {}

void DebugLog::observe(abi::Marker marker, std::span<const std::uint32_t> operands, std::uint32_t pc,
                       Cycle now) {
    using enum abi::Marker;
    const std::size_t count = operands.size();
    if (marker == zone_begin && zones_.size() < deepest_zone) {
        zones_.push_back({binary_.label(pc), now});
    } else if (marker == zone_end && !zones_.empty()) {
        listener_.zone_ended(zones_.back().name, zones_.back().start, now);
        zones_.pop_back();
    } else if (marker == timestamped_data && count == 2) {
        listener_.timestamped(binary_.label(pc), joined_words(operands[0], operands[1]), now);
    } else if (marker == event && count == 1) {
        listener_.timestamped("event", operands[0], now);
    } else if (marker == abi::Marker::waypoint) {
        waypoint_ = binary_.label(pc);
    } else if (marker == assert_failed && count == 1) {
        listener_.assert_failed(string_at_(operands[0]), pc, now);
    } else if (marker == print && count == 3) {
        append(printer_.stream(value_of(operands)), now);
    } else if (marker == print_argument && count == 3) {
        printer_.add_argument(value_of(operands));
    } else if (marker == print_format && count == 1) {
        append(printer_.format(string_at_(operands[0])), now);
    }
}

void DebugLog::finish() {
    if (!line_.empty()) append("\n", line_start_);
    zones_.clear();
}

void DebugLog::append(std::string_view text, Cycle now) {
    for (const char character : text) {
        if (line_.empty()) line_start_ = now;
        if (character != '\n') line_ += character;
        if (character != '\n' && line_.size() < longest_line) continue;
        listener_.printed(line_, line_start_);
        line_.clear();
    }
}

PrintedValue DebugLog::value_of(std::span<const std::uint32_t> operands) const {
    const auto kind = static_cast<abi::Printed>(operands[0]);
    return {kind, joined_words(operands[1], operands[2]),
            kind == abi::Printed::text ? string_at_(operands[1]) : ""};
}

}  // namespace stripesim
