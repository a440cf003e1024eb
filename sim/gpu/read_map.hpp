#pragma once

#include "models/gpu/channel_map.hpp"
#include "sim/input/interpreter.hpp"

namespace stripesim {

/// The keys of a GPU's `[map]`, gathered from its chip files and the scenario.
class MapKeys {
public:
    /// A table that says how to find the channel starts a new map. Any other changes the map so far.
    void lay_over(const Field& table);

    /// One request of `request_bytes` must not straddle two channels or banks.
    gpu::ChannelMap build(int request_bytes, const std::shared_ptr<Interpreter>& interpreter) const;
    std::string note() const;
    const Value& values() const { return table_; }

private:
    /// Not yet evaluated.
    Value table_{Value::Table{}};
};

}  // namespace stripesim
