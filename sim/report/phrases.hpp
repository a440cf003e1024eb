#pragma once

#include <string>

#include "sim/observe/risc_result.hpp"
#include "sim/report/json/summary.hpp"

namespace stripesim {

/// Such as `p150 at 1350 MHz, firmware 19.3 (...)`, with what that firmware does.
std::string describe_chip(const ChipSummary& chip);

/// In ns, µs or ms, whichever reads best.
std::string describe_time(double ns);

/// In bytes, KiB, MiB or GiB.
std::string describe_bytes(std::uint64_t bytes);

/// Such as `2 requests, 4,096 bytes`, or `none`.
std::string describe_traffic(std::uint64_t requests, std::uint64_t bytes, std::string_view noun = "request");

/// Such as `reader.cpp on NCRISC`.
std::string describe_kernel(const RiscResult& risc);

/// Such as `waiting on a CB`.
std::string describe_activity(Activity activity);

/// A path from the working folder, if it lies under it.
std::string short_path(const std::string& path);

/// The text of that line of the user's source, cut short if it is long; empty if it cannot be read.
std::string source_line(const SourceLocation& where, std::size_t most_letters);

}  // namespace stripesim
