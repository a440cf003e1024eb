#include "sim/report/count_columns.hpp"

#include <algorithm>

namespace stripesim {
namespace {

/// `Count`, for a case whose `Work` shows that it applies.
template <auto Count, auto Work>
std::string gpu_count(const Summary& summary) {
    if (summary.gpu.*Work == 0) return "";
    if constexpr (std::is_same_v<decltype(Count), bool GpuSummary::*>) {
        return summary.gpu.*Count ? "yes" : "no";
    } else {
        return std::to_string(summary.gpu.*Count);
    }
}

std::string shared_rows_count(const Summary& summary) {
    return summary.chip.is_gpu() ? "" : std::to_string(summary.shared_rows);
}

std::string channels_count(const Summary& summary) {
    return summary.channel_percent.size() > 1
               ? gpu_count<&GpuSummary::channels_used, &GpuSummary::channels_used>(summary)
               : "";
}

}  // namespace

std::vector<CountColumn> count_columns(const Sweep& sweep) {
    using Gpu = GpuSummary;
    std::vector<CountColumn> columns{
        {"Shared rows", "shared_rows", shared_rows_count},
        {"Channels", "channels_used", channels_count},
        {"Conflict degree", "conflict_degree", gpu_count<&Gpu::conflict_degree, &Gpu::wavefronts>},
        {"Wavefronts", "wavefronts", gpu_count<&Gpu::wavefronts, &Gpu::wavefronts>},
        {"Messages", "messages", gpu_count<&Gpu::messages, &Gpu::messages>},
        {"Lines", "cache_lines", gpu_count<&Gpu::cache_lines, &Gpu::messages>},
        {"Wasted bytes", "wasted_bytes", gpu_count<&Gpu::wasted_bytes, &Gpu::channels_used>},
        {"Fits registers", "fits_registers", gpu_count<&Gpu::fits_registers, &Gpu::register_bytes>},
        {"Fits local", "fits_local_memory", gpu_count<&Gpu::fits_local_memory, &Gpu::messages>}};
    std::erase_if(columns, [&](const CountColumn& column) {
        return std::ranges::all_of(sweep.cases, [&](const auto& numbered) {
            return column.cell(numbered.second.outcome.summary).empty();
        });
    });
    return columns;
}

}  // namespace stripesim
