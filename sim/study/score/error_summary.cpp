#include "sim/study/score/error_summary.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>

namespace stripesim {
namespace {

Errors errors_of(std::vector<double> errors) {
    if (errors.empty()) return {};
    for (double& error : errors) error = std::abs(error);
    const double mean =
        std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
    return {errors.size(), mean, quantile(errors, 0.5), quantile(errors, 0.9), quantile(errors, 1)};
}

/// A call's function, and the shape that each `T(` is given.
std::string op_and_shapes(const std::string& call) {
    std::string key = call.substr(0, call.find('('));
    for (std::size_t at = 0; (at = call.find("T((", at)) != std::string::npos; ++at)
        key += call.substr(at, call.find(')', at) - at);
    return key;
}

void add_summary(std::vector<ErrorSummary>& summaries, const std::vector<Measurement>& measurements,
                 const std::string& chip, const std::string& name,
                 const std::function<bool(const Measurement&)>& counts) {
    std::vector<double> all;
    std::vector<double> held_out;
    for (const Measurement& measurement : measurements) {
        if (!measurement.predicted_cycles || !counts(measurement)) continue;
        all.push_back(measurement.error());
        if (!measurement.fitted) held_out.push_back(measurement.error());
    }
    if (!all.empty())
        summaries.push_back({chip, name, errors_of(all), errors_of(held_out), quantile(all, 0.5)});
}

}  // namespace

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double position = share * static_cast<double>(values.size() - 1);
    return std::lerp(values[static_cast<std::size_t>(position)],
                     values[static_cast<std::size_t>(std::ceil(position))], position - std::floor(position));
}

std::vector<ErrorSummary> errors_by_set(const std::vector<Measurement>& measurements) {
    std::vector<ErrorSummary> summaries;
    const auto add = [&](const char* name, DataSet set, std::uint32_t least_bytes = 0) {
        add_summary(summaries, measurements, "", name, [&](const Measurement& measurement) {
            return measurement.set == set && measurement.transfer_bytes >= least_bytes;
        });
    };
    add("Multi-core traces", DataSet::multi_core_traces);
    add("One-core traces", DataSet::one_core_traces);
    add("Noc Estimator, 2 KiB and more", DataSet::estimator, 2048);
    add("Noc Estimator", DataSet::estimator);
    for (const bool scaled : {false, true}) {
        add_summary(
            summaries, measurements, "",
            scaled ? "Noc Estimator, scaled from a window" : "Noc Estimator, 2 KiB and more, run whole",
            [&](const Measurement& measurement) {
                return measurement.set == DataSet::estimator && (measurement.scale > 1) == scaled &&
                       (scaled || measurement.transfer_bytes >= 2048);
            });
    }
    add("Row arbitration", DataSet::arbitration);
    add("Other tables", DataSet::other_tables);
    add("Ops", DataSet::ops);
    for (const bool fitted : {true, false}) {
        add_summary(summaries, measurements, "",
                    fitted ? "Ops, the families fitted to" : "Ops, the other families",
                    [&](const Measurement& row) { return row.set == DataSet::ops && row.fitted == fitted; });
    }
    for (const char* chip : {"blackhole", "wormhole"}) {
        add_summary(summaries, measurements, chip, "Ops",
                    [&](const Measurement& row) { return row.set == DataSet::ops && row.chip == chip; });
    }
    return summaries;
}

Winners op_winners(const std::vector<Measurement>& measurements) {
    std::map<std::string, std::vector<const Measurement*>> configurations;
    for (const Measurement& row : measurements) {
        if (row.set == DataSet::ops && row.op && row.predicted_cycles)
            configurations[row.experiment.preset + op_and_shapes(row.op->call)].push_back(&row);
    }
    Winners winners;
    for (const auto& [op, rows] : configurations) {
        for (const Measurement* faster : rows) {
            for (const Measurement* slower : rows) {
                if (slower->measured_cycles <= 1.1 * faster->measured_cycles) continue;
                ++winners.pairs;
                winners.right += faster->predicted_cycles < slower->predicted_cycles ? 1 : 0;
            }
        }
    }
    return winners;
}

std::vector<ErrorSummary> errors_by_family(const std::vector<Measurement>& measurements) {
    std::set<std::tuple<std::string, DataSet, std::string>> families;
    for (const Measurement& measurement : measurements) {
        if (measurement.set != DataSet::unscored_ops)
            families.emplace(measurement.chip, measurement.set, measurement.family);
    }
    std::vector<ErrorSummary> summaries;
    for (const auto& family : families) {
        add_summary(summaries, measurements, std::get<0>(family), std::get<2>(family),
                    [&](const Measurement& measurement) {
                        return std::tie(measurement.chip, measurement.set, measurement.family) == family;
                    });
    }
    return summaries;
}

}  // namespace stripesim
