#include "sim/device/launch/launches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <set>
#include <utility>

#include "models/tensix/tile_registers.hpp"
#include "sim/device/capture/recording.hpp"
#include "sim/device/launch/episode.hpp"
#include "sim/device/launch/fresh_start.hpp"
#include "sim/device/launch/host_notes.hpp"
#include "sim/device/launch/installed_ops.hpp"
#include "sim/device/launch/kernel_area.hpp"
#include "sim/device/launch/repeats.hpp"
#include "sim/observe/findings/codes.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {
namespace {

/// A host that has polled a stuck chip this often and for this long, and written nothing, is not going to.
constexpr int most_idle_polls = 100;
constexpr std::chrono::seconds host_patience{30};
constexpr std::chrono::seconds time_between_progress_lines{10};

/// What such a launch computes may depend on its timing.
bool may_hide_race(const Finding& finding) {
    return finding.code == kind_of(FindingCode::not_checked).code ||
           (finding.severity == Severity::error && finding.code != kind_of(FindingCode::exit_in_flight).code);
}

}  // namespace

class Launches::Follower {
public:
    Follower(Session& session, LaunchOptions options, ExecReport& report)
        : session_(session),
          options_(std::move(options)),
          report_(report),
          elves_(options_.elf_folders),
          kernel_area_(session.host()),
          repeats_(session.chip(), kernel_area_) {}

    void writing(NocCoord tile, std::uint64_t address, std::size_t size) {
        if (episode_) not_alone_ = "the host wrote to the chip while it ran";
        if (awake_.contains(tile)) kernel_area_.writing(tile, address, size, mailboxes_.end);
    }
    void wrote(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data);
    void reading(NocCoord tile, std::uint64_t address, std::size_t size);
    /// Returns whether what the host has started is stuck.
    bool run();
    void end(std::optional<Ending> ending);
    void add(const Finding& finding);
    void note_outputs() { report_.add_outputs(take_outputs(options_.notes_folder)); }

    bool stopped = false;

private:
    struct Standstill {
        std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
        bool waits_for_host = false;
        int polls = 0;
        std::pair<NocCoord, std::uint64_t> polled = {};
    };

    void follow_reset(NocCoord tile);
    void start(NocCoord tile, bool boots);
    void open_episode(bool timed);
    void begin_launch();
    bool launch_is_timed() const { return report_.needs_times() && !original_; }
    void show_progress();
    void record(std::vector<Finding> findings, bool returned);
    void capture(const Launch& launch);
    bool is_go_poll(NocCoord tile, std::uint64_t address, std::size_t size);
    void print(const Finding& finding) const;

    Session& session_;
    LaunchOptions options_;
    ExecReport& report_;
    ElfCache elves_;
    Mailboxes mailboxes_;
    KernelArea kernel_area_;
    Repeats repeats_;
    /// The launch that the present one repeats.
    std::optional<std::size_t> original_;
    std::chrono::steady_clock::time_point next_progress_line_;
    /// The tiles whose BRISC is out of reset.
    std::set<NocCoord> awake_;
    /// Those whose go message is set, while the host may be setting more.
    std::vector<NocCoord> starting_;
    std::optional<Episode> episode_;
    PythonOp op_;
    std::optional<std::vector<Allocation>> allocations_;
    std::optional<Recording> recording_;
    /// Why the launch would not run alone as it does here, or null.
    const char* not_alone_ = nullptr;
    /// A mistake that each launch repeats is printed once.
    std::set<std::pair<std::string, SourceLocation>> printed_;
    bool booting_ = false;
    std::optional<Standstill> standstill_;
};

void Launches::Follower::wrote(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data) {
    if (stopped || session_.floor_plan().kind(tile) != TileKind::tensix) return;
    standstill_.reset();
    if (address == tile_register::soft_reset) return follow_reset(tile);
    if (!mailboxes_.go_message || !awake_.contains(tile)) return;
    const std::uint64_t signal = *mailboxes_.go_message + 3 - address;
    if (signal < data.size() && data[signal] == go_signal::go) start(tile, false);
}

void Launches::Follower::follow_reset(NocCoord tile) {
    Host& host = session_.host();
    if ((host.read_word(tile, tile_register::soft_reset) & tile_register::reset_of(Processor::brisc).held) !=
        0) {
        if (std::ranges::count(starting_, tile) > 0) begin_launch();
        if (awake_.erase(tile) > 0 && episode_ && episode_->has(tile)) end(std::nullopt);
        kernel_area_.clear(tile);
    } else if (awake_.insert(tile).second) {
        const Instruction first = decode(host.read_word(tile, 0), 0, session_.chip().spec().core);
        const std::uint32_t firmware = first.op == Op::jal ? first.immediate : 0;
        if (firmware != mailboxes_.end) mailboxes_ = {firmware, std::nullopt};
        start(tile, true);
    }
}

/// The host starts the cores one by one, and the chip stands still meanwhile, so they start in the same
/// cycle.
void Launches::Follower::start(NocCoord tile, bool boots) {
    if ((episode_ || !starting_.empty()) && booting_ != boots && run()) end(Ending::hang);
    if (stopped) return;
    booting_ = boots;
    if (boots && !episode_) open_episode(true);
    if (!boots) kernel_area_.launched(tile);
    if (episode_) return episode_->add(tile);
    if (starting_.empty()) {
        note_outputs();
        op_ = take_op(options_.notes_folder);
        allocations_ = take_allocations(options_.notes_folder);
    }
    if (std::ranges::count(starting_, tile) == 0) starting_.push_back(tile);
}

void Launches::Follower::open_episode(bool timed) {
    episode_.emplace(session_, mailboxes_, elves_,
                     Episode::Detail{timed && report_.needs_timelines(), report_.needs_transfers(), timed});
    next_progress_line_ = std::chrono::steady_clock::now() + time_between_progress_lines;
}

void Launches::Follower::begin_launch() {
    const auto saved = save_before_go(session_, mailboxes_, starting_);
    not_alone_ = saved ? nullptr : "an earlier launch had left transfers or instructions under way";
    if (saved && options_.captured)
        recording_.emplace(session_, mailboxes_, kernel_area_, *saved, allocations_);
    // Only the checker can tell that a launch gives the same values untimed.
    if (saved && options_.reuse && options_.check && options_.allowed.empty())
        original_ = repeats_.begin(starting_, op_, allocations_.value_or(std::vector<Allocation>{}));
    if (saved) start_afresh(session_, mailboxes_, *saved);
    open_episode(launch_is_timed());
    for (const NocCoord tile : std::exchange(starting_, {})) episode_->add(tile);
}

void Launches::Follower::show_progress() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_progress_line_ || booting_ || !options_.print) return;
    next_progress_line_ = now + time_between_progress_lines;
    const double ns = static_cast<double>(episode_->age()) / session_.chip().clock().cycles_per_ns();
    options_.print(fmt::format("stripesim: launch {}{} is still running{}", report_.launches(),
                               op_.name.empty() ? "" : fmt::format(" ({})", printable(op_.name)),
                               launch_is_timed() ? ", at " + describe_time(ns) : ""));
}

void Launches::Follower::capture(const Launch& launch) {
    if (recording_ && recording_->reached_host()) not_alone_ = "its kernels use the host's memory";
    if (recording_ && not_alone_ == nullptr) {
        CapturedLaunch captured = recording_->finish(launch, *episode_, elves_);
        captured.allowed = options_.allowed;
        captured.strict = options_.strict;
        options_.captured(report_.launches(), captured, launch);
    } else if (options_.print) {
        options_.print(
            fmt::format("stripesim: launch {} cannot run alone: {}", report_.launches(), not_alone_));
    }
    recording_.reset();
}

bool Launches::Follower::is_go_poll(NocCoord tile, std::uint64_t address, std::size_t size) {
    if (size != 4 || !mailboxes_.holds(address) || !awake_.contains(tile)) return false;
    if (!mailboxes_.go_message && session_.host().peek(tile, address).value_or(0) >> 24U == go_signal::init)
        mailboxes_.go_message = static_cast<std::uint32_t>(address);
    return address == mailboxes_.go_message;
}

/// The threads of DPRINT and the watcher read the mailboxes and registers at any time, even between two
/// cores' go messages, so those reads must not start the chip.
void Launches::Follower::reading(NocCoord tile, std::uint64_t address, std::size_t size) {
    if (stopped) return;
    const bool polls_go = is_go_poll(tile, address, size);
    const bool in_tensix = session_.floor_plan().kind(tile) == TileKind::tensix;
    if (!polls_go && in_tensix && (mailboxes_.holds(address) || address >= local_ram_address)) return;
    if (!run()) return;

    Standstill& standstill = standstill_.value();
    if (polls_go && episode_->has(tile) && !standstill.waits_for_host) return end(Ending::hang);
    const std::pair polled{tile, address};
    standstill.polls =
        polls_go || std::exchange(standstill.polled, polled) == polled ? standstill.polls + 1 : 0;
    if (standstill.polls > most_idle_polls &&
        std::chrono::steady_clock::now() - standstill.since > host_patience)
        end(Ending::hang);
}

bool Launches::Follower::run() {
    if (stopped || standstill_) return !stopped;
    if (!starting_.empty()) begin_launch();
    if (!episode_) {
        // Firmware also answers messages that start nothing, such as one that resets its read pointer.
        if (!Chip::is_still()) session_.chip().advance(session_.now() + Episode::settling_cycles);
        return false;
    }
    if (original_) {
        episode_->send_go(std::nullopt);
    } else if (!booting_) {
        episode_->send_go(HostView{kernel_area_, allocations_, options_.check, options_.allowed});
    }
    const std::optional<Ending> ending = episode_->run([this] {
        show_progress();
        return !options_.go_on || options_.go_on();
    });
    if (ending == Ending::hang) {
        standstill_ = Standstill{.waits_for_host = episode_->waits_for_host()};
    } else if (ending) {
        end(ending);
    }
    return standstill_.has_value();
}

/// With no ending, the host has cut it short.
void Launches::Follower::end(std::optional<Ending> ending) {
    if (!episode_) return;
    stopped = ending && ending != Ending::returned;
    std::vector<Finding> findings = episode_->findings(ending);
    if (booting_) {
        for (Finding& finding : findings) {
            finding.message = "while firmware boots, " + finding.message;
            add(finding);
        }
    } else if (original_ && ending == Ending::returned) {
        const std::string line = report_.add_repeat(*original_, op_);
        if (options_.print) options_.print(line);
    } else {
        record(std::move(findings), ending == Ending::returned);
    }
    episode_.reset();
    repeats_.end();
    original_.reset();
    standstill_.reset();
}

void Launches::Follower::record(std::vector<Finding> findings, bool returned) {
    Launch launch = episode_->record();
    launch.op = op_;
    for (Finding& finding : findings) finding.launch = {report_.launches(), launch.title, op_};
    launch.findings = findings;
    const bool may_repeat =
        returned && not_alone_ == nullptr && std::ranges::none_of(findings, may_hide_race);
    if (!options_.strict) excuse_installed_op(launch);
    findings = launch.findings;
    if (launch.timed) launch.analyse();
    if (options_.captured) capture(launch);
    if (may_repeat) repeats_.remember(report_.launches(), launch);
    const std::string line = report_.add(std::move(launch));
    if (options_.print) options_.print(line);
    for (const Finding& finding : findings) {
        if (printed_.emplace(finding.code, finding.where).second || stopped) print(finding);
    }
}

void Launches::Follower::add(const Finding& finding) {
    report_.add(finding);
    print(finding);
}

void Launches::Follower::print(const Finding& finding) const {
    std::string text =
        finding_text(finding, finding.severity == Severity::error ? Colour::red : Colour::yellow);
    text.pop_back();
    if (options_.print) options_.print(text);
}

Launches::Launches(Session& session, LaunchOptions options, ExecReport& report)
    : follower_(std::make_unique<Follower>(session, std::move(options), report)) {}

Launches::~Launches() = default;

void Launches::writing(NocCoord tile, std::uint64_t address, std::size_t size) {
    follower_->writing(tile, address, size);
}

void Launches::wrote(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data) {
    follower_->wrote(tile, address, data);
}

void Launches::reading(NocCoord tile, std::uint64_t address, std::size_t size) {
    follower_->reading(tile, address, size);
}

void Launches::wait() { follower_->run(); }
bool Launches::stopped() const { return follower_->stopped; }
void Launches::add(const Finding& finding) { follower_->add(finding); }

void Launches::finish() {
    follower_->note_outputs();
    follower_->run();
    follower_->end(std::nullopt);
}

}  // namespace stripesim
