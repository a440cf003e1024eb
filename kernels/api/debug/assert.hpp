#pragma once

#include "../base/marker.hpp"

namespace stripesim {

FORCE_INLINE void assert_failed(const char* condition) {
    mark<Marker::assert_failed>(reinterpret_cast<uintptr_t>(condition));
}

}  // namespace stripesim

#define ASSERT(condition, ...) \
    (__builtin_expect(!(condition), 0) ? stripesim::assert_failed(#condition) : void())

#define WAYPOINT(name) STRIPESIM_MARK_LABELLED(waypoint, name)
