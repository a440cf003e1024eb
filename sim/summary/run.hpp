#pragma once

#include <optional>

#include "sim/analysis/bottleneck.hpp"
#include "sim/analysis/shared_rows.hpp"
#include "sim/place/program.hpp"

namespace stripesim {

/// A result with what every report of it needs. A replay has no program.
struct Run {
    explicit Run(Result simulated, std::optional<Program> placed = std::nullopt)
        : result(std::move(simulated)),
          program(std::move(placed)),
          map(result.chip),
          bottleneck(find_bottleneck(result, map)),
          shared_rows(find_shared_rows(result, map)) {}

    Result result;
    std::optional<Program> program;
    ChipMap map;
    Bottleneck bottleneck;
    SharedRows shared_rows;
};

}  // namespace stripesim
