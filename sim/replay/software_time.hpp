#pragma once

#include <map>
#include <tuple>

#include "sim/replay/call_kind.hpp"
#include "sim/replay/trace.hpp"

namespace stripesim {

/// The software around the moment at which a call acts: it issues its command, or starts to poll.
struct CallTime {
    Cycle before = 0;
    Cycle after = 0;
};

/// Tells the software in the gaps between a trace's records from the waiting. Nothing here reads how long a
/// barrier took.
class SoftwareTime {
public:
    SoftwareTime(const Trace& trace, std::uint32_t packet_bytes);

    /// `in_burst` says that the RISC has started a transfer since its last barrier, so its NIU may be busy.
    CallTime of(const RiscTrace& risc, std::size_t record, bool in_burst) const;

    /// What a call that does not wait costs, with the profiler's record of it.
    Cycle plain_call() const { return plain_call_; }

private:
    using Pair = std::tuple<Processor, CallKind, CallKind>;

    static Pair pair_at(const RiscTrace& risc, std::size_t record);

    /// The usual gap after a transfer, by the call that follows it.
    std::map<Pair, Cycle> usual_;
    Cycle plain_call_ = 0;
};

}  // namespace stripesim
