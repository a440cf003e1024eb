#pragma once

#include "../base/marker.hpp"

namespace stripesim {

struct Zone {
    FORCE_INLINE explicit Zone(int) {}
    FORCE_INLINE ~Zone() { mark<Marker::zone_end>(); }
};

}  // namespace stripesim

#define STRIPESIM_PASTE(a, b) a##b
#define STRIPESIM_ZONE_NAME(number) STRIPESIM_PASTE(stripesim_zone_, number)

#define DeviceZoneScopedN(name) \
    const stripesim::Zone STRIPESIM_ZONE_NAME(__COUNTER__){(STRIPESIM_MARK_LABELLED(zone_begin, name), 0)};

#define DeviceZoneScopedMainN(name) DeviceZoneScopedN(name)
#define DeviceZoneScopedMainChildN(name) DeviceZoneScopedN(name)

// The result sums every zone.
#define DeviceZoneScopedSumN1(name) DeviceZoneScopedN(name)
#define DeviceZoneScopedSumN2(name) DeviceZoneScopedN(name)

#define DeviceTimestampedData(name, value) STRIPESIM_MARK_LABELLED(timestamped_data, name, value)

#define DeviceRecordEvent(id) stripesim::mark<stripesim::Marker::event>(id)
