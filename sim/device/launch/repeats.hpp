#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/device/launch/host_notes.hpp"
#include "sim/device/launch/steering_watch.hpp"
#include "sim/observe/launch.hpp"

namespace stripesim {

/// Knows a launch that will do just what a timed one did: the same cores, steered by the same words. Only its
/// data and, if it asks little of DRAM, the places of its buffers there may differ.
class Repeats {
public:
    /// Both must outlive it.
    Repeats(Chip& chip, const KernelArea& kernel_area) : chip_(chip), kernel_area_(kernel_area) {}

    /// Before a launch starts. Returns the index of the launch that it repeats, or else watches it.
    std::optional<std::size_t> begin(std::vector<NocCoord> tiles, const PythonOp& op,
                                     const std::vector<Allocation>& allocations);
    /// After it, if it may be repeated.
    void remember(std::size_t index, const Launch& launch);
    void end() { watch_.reset(); }

private:
    /// Launches that are steered by the same addresses, by the digest of what those held.
    struct Family {
        std::vector<AddressRange> words;
        bool buffers_may_move = false;
        std::map<std::string, std::size_t> launches;
    };
    using L1Of = std::function<std::span<const std::uint8_t>(NocCoord)>;

    std::string digest_of(const Family& family, const L1Of& l1_of) const;

    Chip& chip_;
    const KernelArea& kernel_area_;
    /// By a digest of what is quick to compare.
    std::map<std::string, std::vector<Family>> families_;

    /// These are the present launch's.
    std::string outline_;
    std::vector<NocCoord> tiles_;
    std::map<std::uint32_t, Allocation> dram_buffers_;
    std::optional<SteeringWatch> watch_;
};

}  // namespace stripesim
