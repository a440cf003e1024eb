#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "sim/device/launch/elf_cache.hpp"
#include "sim/device/launch/progress_watch.hpp"
#include "sim/machine/session.hpp"
#include "sim/observe/traffic_recorder.hpp"

namespace stripesim {

/// What the host has started on some tiles and will wait for: their firmware's boot, or a launch.
class Episode {
public:
    /// Enough for firmware to tidy up after it has said that it is done, and to fall asleep.
    static constexpr Cycle settling_cycles = 8192;

    struct Detail {
        bool waits = false;
        bool transfers = false;
    };

    /// It starts now. The arguments must outlive it.
    Episode(Session& session, const Mailboxes& mailboxes, ElfCache& elves, Detail detail);
    ~Episode();
    Episode(const Episode&) = delete;
    Episode& operator=(const Episode&) = delete;

    void add(NocCoord tile);
    bool has(NocCoord tile) const;
    const std::deque<LaunchedRisc>& riscs() const { return riscs_; }

    /// For a launch, once all its tiles are added.
    void send_go();
    /// Advances the chip until every tile says that it is done, which is `returned`, or until nothing more
    /// will come of it. Returns nothing if `go_on` stopped it.
    std::optional<Ending> run(const std::function<bool()>& go_on);
    /// After a hang: whether it is one that the host's next write may end, as when DPRINT's buffer is full.
    bool waits_for_host() const;

    /// The findings of any ending but `returned`.
    std::vector<Finding> explain(Ending ending);
    /// Once, at its end.
    Launch record();

private:
    bool is_done(NocCoord tile) const;
    Cycle last_activity() const;
    /// Finds each RISC's kernel, and returns the names of their files.
    std::vector<std::string> identify_kernels();
    std::vector<RiscResult> risc_results() const;

    Session& session_;
    const Mailboxes& mailboxes_;
    ElfCache& elves_;
    Detail detail_;
    Cycle origin_;
    Loads loads_before_;
    std::vector<NocCoord> tiles_;
    /// Five for each tile, in the same order.
    std::deque<LaunchedRisc> riscs_;
    std::deque<KernelListener> listeners_;
    TrafficRecorder traffic_;
    ProgressWatch progress_;
    std::string math_fidelity_;
    bool go_sent_ = false;
};

}  // namespace stripesim
