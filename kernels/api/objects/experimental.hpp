#pragma once

#include "operands.hpp"
#include "semaphore.hpp"

/// Where the objects were until May 2026.
namespace experimental {

using ::AllocatorBank, ::AllocatorBankType, ::MulticastEndpoint, ::UnicastEndpoint;
using ::CircularBuffer, ::CircularBufferView, ::DataflowBuffer, ::DFBAccessor, ::use;
using ::CoreLocalMem, ::PageView, ::ShardView, ::Semaphore;
using ::Noc, ::NocOptions, ::NocOptVals, ::has_flag;

}  // namespace experimental
