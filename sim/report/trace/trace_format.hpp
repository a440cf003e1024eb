#pragma once

#include <string>

namespace stripesim {

/// Perfetto opens both: Chrome's Trace Event format, and its own.
enum class TraceFormat { json, protobuf };

/// By the extension.
TraceFormat trace_format_of(const std::string& path);

}  // namespace stripesim
