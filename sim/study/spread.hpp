#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <vector>

#include "sim/study/case.hpp"
#include "sim/study/pool.hpp"

namespace stripesim {

enum class RankBy { gbps, time };

/// A case that has run as given.
struct SpreadCase {
    Case task;
    const Summary* summary = nullptr;
};

/// Reruns each in workers. It has none for a GPU, which starts no kernels, or where Ctrl-C stopped the
/// reruns.
std::vector<std::optional<Spread>> measure_spreads(const std::vector<SpreadCase>& cases, const Method& method,
                                                   PoolOptions pool);

/// Whether their ranges meet. A result without one has only its own figure.
bool is_tie(const Summary& one, const std::optional<Spread>& ones, const Summary& other,
            const std::optional<Spread>& others, RankBy by);

/// Such as "441.0 to 447.9 GB/s".
std::string range_text(const Spread& spread, RankBy by);

void to_json(nlohmann::json& json, const Spread& spread);
void from_json(const nlohmann::json& json, Spread& spread);

}  // namespace stripesim
