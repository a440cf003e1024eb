#pragma once

// Every kernel is compiled with this header in front of it, after the macros that describe its chip and its
// scenario (see sim/scenario/compile/generated_headers.cpp). Names that kernels often define for themselves
// stay out until their tt-metal header is included (see include_paths.txt).

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/arguments.hpp"
#include "base/circular_buffers.hpp"
#include "base/constants.hpp"
#include "base/core.hpp"
#include "debug/assert.hpp"
#include "debug/print.hpp"
#include "debug/profiler.hpp"
#include "noc/barriers.hpp"
#include "noc/multicast.hpp"
#include "noc/reads.hpp"
#include "noc/registers.hpp"
#include "noc/semaphores.hpp"
#include "noc/writes.hpp"
#include "tensor/accessor_tuples.hpp"
#include "tensor/page_transfers.hpp"

// A kernel that is older than the objects may have a `Semaphore` or a `Noc` of its own.
#ifndef STRIPESIM_WITHOUT_OBJECTS
#include "objects/experimental.hpp"
#endif
