#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/floor_plan/coordinates.hpp"

namespace stripesim {

/// For each NoC, the port that tt-metal uses for each bank of the unharvested chip.
using PortTable = std::array<std::vector<int>, noc_count>;

struct FloorPlanSpec {
    int width = 0;
    int height = 0;
    std::vector<int> tensix_columns;
    std::vector<int> tensix_rows;
    std::vector<int> harvested_columns;
    std::vector<int> harvested_rows;
    std::optional<int> harvested_bank;

    /// Where tt-metal's command queue runs, and the last columns and rows that each choice keeps from
    /// kernels.
    std::string dispatch = "none";
    std::map<std::string, std::array<int, 2>> dispatch_lines;

    /// The translated x of each Tensix column and y of each row: live ones in order, then the fused ones.
    std::vector<int> translated_columns;
    std::vector<int> translated_rows;
    /// Where the block of translated DRAM coordinates starts. Without it, DRAM keeps its NoC0 coordinates.
    std::optional<TranslatedCoord> translated_dram_origin;

    /// The PCIe tile that the host is joined to, and its translated coordinates if it has any.
    std::optional<NocCoord> pcie;
    std::optional<TranslatedCoord> translated_pcie;
    /// The management processor, for which a host answers.
    std::optional<NocCoord> arc;

    /// The endpoints of each DRAM group, by port. A group is the memory that one set of endpoints reaches.
    std::vector<std::vector<NocCoord>> dram_groups;
    int banks_per_group = 1;
    /// The distance between the banks of one group, and how much of each a program may use.
    std::uint64_t bank_stride_bytes = 0;
    std::uint64_t bank_bytes = 0;

    /// tt-metal's port tables, by the name of the port policy.
    std::map<std::string, PortTable> port_tables;
    /// The port that tt-metal uses on each NoC for every bank, whatever the table, once a bank is harvested.
    std::vector<int> harvested_bank_ports;
    /// Whether DRAM can hang if the NoCs share an endpoint, or mix endpoints and VCs.
    bool endpoint_errata = false;
};

}  // namespace stripesim
