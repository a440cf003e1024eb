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

#define DeviceZoneScopedN(name)                                                                         \
    const stripesim::Zone STRIPESIM_ZONE_NAME(__COUNTER__){({                                           \
        asm volatile inline(STRIPESIM_LABEL(1) STRIPESIM_MARKER(0)::"i"(stripesim::Marker::zone_begin), \
                            "i"(name));                                                                 \
        0;                                                                                              \
    })};

#define DeviceZoneScopedMainN(name) DeviceZoneScopedN(name)
#define DeviceZoneScopedMainChildN(name) DeviceZoneScopedN(name)

// The result sums every zone.
#define DeviceZoneScopedSumN1(name) DeviceZoneScopedN(name)
#define DeviceZoneScopedSumN2(name) DeviceZoneScopedN(name)

#define DeviceTimestampedData(name, value)                                                          \
    ({                                                                                              \
        const uint64_t stripesim_value = (value);                                                   \
        asm volatile inline(STRIPESIM_LABEL(3) STRIPESIM_MARKER(2) STRIPESIM_OPERAND(1)             \
                                STRIPESIM_OPERAND(2)::"i"(stripesim::Marker::timestamped_data),     \
                            "rI"(uint32_t(stripesim_value)), "rI"(uint32_t(stripesim_value >> 32)), \
                            "i"(name));                                                             \
    })

#define DeviceRecordEvent(id) stripesim::mark<stripesim::Marker::event>(id)
