#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "models/riscv/fetched_code.hpp"
#include "sim/observe/findings/launched_risc.hpp"
#include "sim/observe/risc_result.hpp"

namespace stripesim {

/// Splits one RISC's time by source line, and into running and each kind of wait.
class TimeLedger {
public:
    /// A timeline keeps no more waits than this.
    explicit TimeLedger(std::size_t most_spans) : most_spans_(most_spans) {}

    /// `profile` is the core's cycles by instruction: those so far are not the kernel's.
    void begin(const Profile& profile);
    void add_wait(std::uint32_t pc, Activity activity, Cycle start, Cycle end);

    /// Fills in `lines` and `waits`, which add up to the result's `start` to `end` exactly. The core stood at
    /// `last`, which is not `end` if it ran ahead.
    void close(const Site& last, const Profile& profile, RiscResult& result);

private:
    struct Span {
        std::uint32_t pc = 0;
        Activity activity = Activity::running;
        Cycle start = 0;
        Cycle end = 0;
    };

    void commit();

    std::size_t most_spans_;
    std::optional<Profile> before_;
    Span open_;
    std::map<std::pair<std::uint32_t, Activity>, Cycle> waited_;
    TimeSeries<activity_count> series_;
    std::vector<Span> spans_;
};

}  // namespace stripesim
