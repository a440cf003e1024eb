#pragma once

namespace stripesim {

/// The way from the PCIe tile's NIUs to the host's memory. The defaults are Wormhole's.
struct PcieSpec {
    double read_gbps = 24.5;
    double write_gbps = 26.4;
    double read_latency_ns = 580;
    double write_latency_ns = 150;
};

}  // namespace stripesim
