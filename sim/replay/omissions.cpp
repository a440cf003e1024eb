#include "sim/replay/omissions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stripesim {

void warn_of_guess(std::vector<Finding>& findings, const Trace& trace, const TraceRecord& record,
                   const std::string& code, const std::string& message, const std::string& fix) {
    if (std::ranges::find(findings, code, &Finding::code) != findings.end()) return;
    Finding& finding = findings.emplace_back();
    finding.severity = Severity::warning;
    finding.code = code;
    finding.message = fmt::format("record {}: {}", record.number, message);
    finding.where = {trace.file};
    finding.fix = fix;
}

}  // namespace stripesim
