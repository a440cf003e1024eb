#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "sim/device/launch/launch_check.hpp"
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
        /// If not, the chip is untimed for as long as the episode lasts.
        bool timed = true;
    };

    /// It starts now. The arguments must outlive it.
    Episode(Session& session, const Mailboxes& mailboxes, ElfCache& elves, Detail detail);
    ~Episode();
    Episode(const Episode&) = delete;
    Episode& operator=(const Episode&) = delete;

    void add(NocCoord tile);
    bool has(NocCoord tile) const;
    Cycle age() const { return session_.now() - origin_; }
    const std::deque<LaunchedRisc>& riscs() const { return riscs_; }
    /// The builds that an identified kernel may be. It is taken for the first.
    const std::vector<Build*>& builds_of(const LaunchedRisc& risc) const { return builds_.at(risc.id); }

    /// For a launch, once all its tiles are added. With no view of it, nothing follows its kernels.
    void send_go(const std::optional<HostView>& host);
    /// Advances the chip until every tile says that it is done, which is `returned`, or until nothing more
    /// will come of it. Returns nothing if `go_on` stopped it.
    std::optional<Ending> run(const std::function<bool()>& go_on);
    /// After a hang: whether it is one that the host's next write may end, as when DPRINT's buffer is full.
    bool waits_for_host() const;

    /// Once, at its end. It has no ending if the host cut it short.
    std::vector<Finding> findings(std::optional<Ending> ending);
    /// Once, at its end.
    Launch record();

private:
    bool is_done(NocCoord tile) const;
    Cycle last_activity() const;
    /// Finds the kernel of each RISC that has entered one since the last call.
    void identify_kernels();
    void start_check(const HostView& host);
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
    /// By RISC, the builds that its kernel may be, once that has been sought.
    std::map<std::uint32_t, std::vector<Build*>> builds_;
    /// The kernels' files, and their names.
    std::vector<std::string> sources_;
    std::vector<std::string> names_;
    std::optional<LaunchCheck> check_;
    std::vector<Finding> notices_;
    bool go_sent_ = false;
};

}  // namespace stripesim
