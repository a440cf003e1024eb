#pragma once

#include <vector>

#include "sim/device/capture/capture.hpp"

/// tt-metal's kernels look up a bank's endpoint in a table in their RISC's local RAM. A port policy is tried
/// on a capture by changing that table.
namespace stripesim {

class Field;
class Scope;

/// What `port` in this table chooses for each bank that each RISC reached.
std::vector<PortChoice> choose_ports(Scope& scope, const Field& table, const FloorPlan& plan,
                                     const CapturedLaunch& launch);

/// For restored tiles whose kernels have not started. Throws `InputError`.
void write_ports(Session& session, const Capture& capture);

}  // namespace stripesim
