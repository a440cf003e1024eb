#include "sim/device/launch/installed_ops.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace stripesim {
namespace {

bool is_installed(const RiscResult& risc) {
    std::error_code error;
    const std::string path = std::filesystem::absolute(risc.source, error);
    const std::size_t root = std::min(path.rfind("/ttnn/cpp/"), path.rfind("/tt_metal/kernels/"));
    return root != std::string::npos && !std::filesystem::exists(path.substr(0, root) + "/.git", error);
}

}  // namespace

void excuse_installed_op(Launch& launch) {
    // What `generic_op` gives its kernels is the user's work, whoever wrote them.
    if (launch.findings.empty() || launch.op.name.empty() || launch.op.name == "ttnn.generic_op") return;
    if (!std::ranges::all_of(launch.riscs,
                             [](const RiscResult& risc) { return risc.returned && is_installed(risc); }))
        return;
    for (Finding& finding : launch.findings) {
        if (std::exchange(finding.severity, Severity::warning) == Severity::error)
            finding.message += "\nthis kernel came with ttnn, so this is an error only under exec --strict";
    }
}

}  // namespace stripesim
