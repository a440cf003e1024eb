#pragma once

#include <map>

#include "models/coprocessor/control/configuration_unit.hpp"
#include "models/memory/device.hpp"

namespace stripesim::coprocessor {

/// The tile's debug registers that reach into the coprocessor: clock gating, which changes no value or time,
/// DBG_FEATURE_DISABLE, and the windows on the configuration and on Dst.
class DebugRegisters final : public Device {
public:
    DebugRegisters(State& state, const ConfigurationUnit& configuration);

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override;
    StoreKind store_kind(std::uint32_t offset, std::uint32_t value) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                       Issuer issuer) override;

    void carry(Archive& archive);

private:
    std::optional<std::uint32_t> chosen_dst_word() const;

    State& state_;
    const ConfigurationUnit& configuration_;
    /// Those that can be written, by offset.
    std::map<std::uint32_t, std::uint32_t> words_;
};

}  // namespace stripesim::coprocessor
