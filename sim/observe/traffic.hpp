#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/niu/transfer.hpp"
#include "sim/observe/time_series.hpp"

namespace stripesim {

/// The transfers of one kind between one RISC and one other tile or rectangle.
struct Flow {
    TransferKind kind = TransferKind::read;
    int noc = 0;
    NocCoord local;
    Processor processor = Processor::brisc;
    NocCoord remote;
    std::optional<Rectangle> multicast;
    std::uint64_t requests = 0;
    std::uint64_t bytes = 0;
    /// The multicasts that kept their path for the next one.
    std::uint64_t linked = 0;
    /// From issue to completion, summed over the requests.
    Cycle latency_cycles = 0;
};

/// When a flow's transfers completed.
struct FlowSeries : TimeSeries<3> {
    enum Amount : std::uint8_t { requests, bytes, latency_cycles };
};

/// The DRAM banks that one RISC read, or wrote, request by request. A long walk is cut short.
struct BankWalk {
    NocCoord local;
    bool reading = true;
    std::vector<std::uint8_t> banks;
};

struct TransferSpan {
    Transfer transfer;
    /// `never` if the run ended first.
    Cycle completed = never;
};

/// What the RISCs moved. A `TrafficRecorder` gathers it.
struct Traffic {
    /// Request packets and their payload, over the whole run. A multicast counts once.
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;
    /// The payload that arrived within the window of a steady-rate run.
    std::uint64_t window_bytes = 0;
    /// The transfers that completed: within the window, if there is one.
    std::vector<Flow> flows;
    /// One for each flow.
    std::vector<FlowSeries> flow_series;
    std::vector<BankWalk> walks;

    /// The payload that arrived in each interval of `sample_cycles` from cycle 0.
    Cycle sample_cycles = 0;
    std::vector<std::uint64_t> sampled_bytes;

    /// Filled in only when timelines are asked for, in the order of issue.
    std::vector<TransferSpan> transfers;
};

}  // namespace stripesim
