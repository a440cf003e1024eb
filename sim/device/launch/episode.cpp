#include "sim/device/launch/episode.hpp"

#include <algorithm>
#include <filesystem>
#include <future>
#include <map>
#include <utility>

#include "models/tensix/risc.hpp"
#include "sim/device/launch/go_signal.hpp"
#include "sim/device/launch/stops.hpp"
#include "sim/observe/analysis/time_split.hpp"

namespace stripesim {
namespace {

/// For each RISC's timeline.
constexpr std::size_t most_waits = 4000;

/// Different kernels can compile to the same instructions, as the math of two that only move tiles does. A
/// compute kernel is told by all three of its parts.
std::vector<Build*> possible_builds(Processor processor,
                                    const std::array<const ElfCache::Text*, processor_count>& texts) {
    const ElfCache::Text* own = texts.at(static_cast<std::size_t>(processor));
    if (own == nullptr) return {};
    const auto fits_all = [&](const Build* build) {
        return std::ranges::all_of(std::span(texts).last(3), [&](const ElfCache::Text* part) {
            return part == nullptr || std::ranges::count(part->builds, build->folder(), &Build::folder) > 0;
        });
    };
    std::vector<Build*> fitting;
    if (own->builds.size() > 1 && is_trisc(processor))
        std::ranges::copy_if(own->builds, std::back_inserter(fitting), fits_all);
    return fitting.empty() ? own->builds : fitting;
}

/// Reading a kernel's debugging information takes longer than most launches do.
void load_side_by_side(const std::array<std::vector<Build*>, processor_count>& possible) {
    std::vector<std::future<void>> loads;
    for (const std::vector<Build*>& builds : possible) {
        if (!builds.empty() && !builds[0]->is_loaded())
            loads.push_back(std::async([build = builds[0]] { build->binary(); }));
    }
    for (std::future<void>& load : loads) load.get();
}

/// The compute kernel names a launch, or else NCRISC's, which is usually the reader.
std::string name_of_launch(const Launch& launch) {
    const auto named = std::ranges::max_element(launch.riscs, {}, [](const RiscResult& risc) {
        return std::pair(!risc.source.empty(), std::min(risc.processor, Processor::trisc0));
    });
    if (named == launch.riscs.end()) return "no kernel";
    return std::filesystem::path(launch.kernels.at(static_cast<std::size_t>(named->kernel))).stem();
}

}  // namespace

Episode::Episode(Session& session, const Mailboxes& mailboxes, ElfCache& elves, Detail detail)
    : session_(session),
      mailboxes_(mailboxes),
      elves_(elves),
      detail_(detail),
      origin_(session.now()),
      loads_before_(session.chip().loads()),
      traffic_(std::nullopt, detail.transfers, origin_),
      progress_(listeners_, origin_) {
    session.chip().set_timed(detail.timed);
    if (detail.timed) session.chip().add_observer(traffic_);
    session.chip().add_observer(progress_);
}

Episode::~Episode() {
    for (const LaunchedRisc& risc : riscs_) session_.chip().observe(risc.tile, risc.processor, nullptr);
    session_.chip().remove_observer(traffic_);
    session_.chip().remove_observer(progress_);
    session_.chip().set_timed(true);
}

void Episode::add(NocCoord tile) {
    if (has(tile)) return;
    tiles_.push_back(tile);
    for (int processor = 0; processor < processor_count; ++processor) {
        LaunchedRisc& risc = riscs_.emplace_back();
        risc.core = session_.floor_plan().to_logical(tile).value();
        risc.tile = tile;
        risc.processor = static_cast<Processor>(processor);
        risc.drives_thread = is_trisc(risc.processor);
        risc.origin = origin_;
        risc.timed = detail_.timed;
        risc.id = static_cast<std::uint32_t>(listeners_.size());
        KernelListener& listener =
            listeners_.emplace_back(risc, mailboxes_, origin_, detail_.waits ? most_waits : 0);
        risc.model = &session_.chip().observe(tile, risc.processor, &listener);
    }
}

bool Episode::has(NocCoord tile) const { return std::ranges::count(tiles_, tile) > 0; }

bool Episode::is_done(NocCoord tile) const {
    return mailboxes_.go_message &&
           session_.host().read_word(tile, *mailboxes_.go_message) >> 24U == go_signal::done;
}

void Episode::send_go(const std::optional<HostView>& host) {
    if (!std::exchange(go_sent_, true))
        send_go_as_on_a_card(session_, mailboxes_, tiles_, detail_.timed, [&] {
            if (host) start_check(*host);
        });
}

void Episode::start_check(const HostView& host) {
    identify_kernels();
    std::vector<ReadyRisc> ready;
    std::vector<KernelListener*> listeners;
    for (KernelListener& listener : listeners_) {
        if (!listener.in_kernel()) continue;
        ready.push_back({listener.risc(), builds_.at(listener.risc().id)});
        listeners.push_back(&listener);
    }
    if (ready.empty()) return;
    const auto stream = elves_.first_cb_stream(ready[0].risc.model->code_from(0));
    if (!stream ||
        !std::ranges::all_of(ready, [](const ReadyRisc& each) { return each.risc.binary != nullptr; })) {
        const FindingKind& kind = kind_of(FindingCode::not_checked);
        if (host.check)
            notices_.push_back({kind.severity,
                                std::string(kind.code),
                                "the ELF file of a kernel or of firmware was not found, so only faults and "
                                "hangs were looked for",
                                {}});
        return;
    }
    LaunchSetup setup = read_launch_layout(session_.chip(), host, *stream, ready);
    std::vector<LaunchedRisc> riscs;
    riscs.reserve(ready.size());
    for (ReadyRisc& each : ready) riscs.push_back(std::move(each.risc));
    check_.emplace(session_, std::move(setup), std::move(riscs), std::move(listeners), host.check);
}

std::optional<Ending> Episode::run(const std::function<bool()>& go_on) {
    std::optional<Ending> ending;
    bool interrupted = false;
    std::size_t done = 0;
    const auto inspect = [&] {
        while (done < tiles_.size() && is_done(tiles_[done])) ++done;
        ending = progress_.inspect(session_.now());
        const bool over =
            done == tiles_.size() && (progress_.network_is_still(session_.now()) || Chip::is_still());
        if (over && ending != Ending::fault) ending = Ending::returned;
    };
    session_.chip().advance(never, [&] {
        inspect();
        interrupted = go_on && !go_on();
        return !ending && !interrupted;
    });
    if (ending == Ending::returned) {
        session_.chip().advance(session_.now() + settling_cycles);
        inspect();
    }
    return ending || interrupted ? ending : Ending::hang;
}

bool Episode::waits_for_host() const {
    return std::ranges::any_of(riscs_, [&](const LaunchedRisc& risc) {
        const auto spin = is_done(risc.tile) ? std::nullopt : risc.model->spin();
        return spin && std::ranges::any_of(spin->loaded,
                                           [&](std::uint32_t word) { return mailboxes_.is_for_host(word); });
    });
}

void Episode::identify_kernels() {
    elves_.expect_new_builds();
    for (auto first = listeners_.begin(); first != listeners_.end(); first += processor_count) {
        const auto is_new = [&](const KernelListener& listener) {
            return listener.entry() && !builds_.contains(listener.risc().id);
        };
        std::array<const ElfCache::Text*, processor_count> texts{};
        for (auto listener = first; listener != first + processor_count; ++listener) {
            const LaunchedRisc& risc = listener->risc();
            if (is_new(*listener))
                texts[static_cast<std::size_t>(risc.processor)] =
                    elves_.kernel(risc.processor, risc.model->code_from(listener->entry().value_or(0)));
        }
        std::array<std::vector<Build*>, processor_count> possible;
        for (std::size_t processor = 0; processor < possible.size(); ++processor)
            possible[processor] = possible_builds(static_cast<Processor>(processor), texts);
        load_side_by_side(possible);
        for (auto listener = first; listener != first + processor_count; ++listener) {
            if (!is_new(*listener)) continue;
            LaunchedRisc& risc = listener->risc();
            const std::vector<Build*>& builds = builds_[risc.id] =
                std::move(possible[static_cast<std::size_t>(risc.processor)]);
            if (!builds.empty()) {
                if (risc.processor == Processor::trisc1)
                    math_fidelity_ = texts[static_cast<std::size_t>(risc.processor)]->math_fidelity();
                risc.source = builds[0]->source();
                risc.binary = builds[0]->binary();
                risc.load_offset = risc.binary ? listener->entry().value_or(0) - risc.binary->entry() : 0;
            }
            risc.kernel = static_cast<int>(std::ranges::find(sources_, risc.source) - sources_.begin());
            if (risc.kernel < std::ssize(sources_)) continue;
            sources_.push_back(risc.source);
            names_.push_back(builds.empty() ? "unknown" : builds[0]->file_name());
        }
    }
}

std::vector<Finding> Episode::findings(std::optional<Ending> ending) {
    if (check_) check_->finish();
    const bool explained = check_ && ending == Ending::hang && check_->explain_hang(mailboxes_);
    std::vector<Finding> found = check_ ? check_->findings() : notices_;
    if (explained || !ending || ending == Ending::returned) return found;
    identify_kernels();
    Stop stop{session_, mailboxes_, elves_, *ending, {}};
    for (const KernelListener& listener : listeners_) {
        if (ending == Ending::fault || !is_done(listener.risc().tile)) stop.riscs.push_back(&listener);
    }
    const std::vector<Finding> fatal = explain_stop(stop);
    found.insert(found.begin(), fatal.begin(), fatal.end());
    return found;
}

/// A hang is noticed some time after it sets in.
Cycle Episode::last_activity() const {
    Cycle last = progress_.last_move();
    for (const LaunchedRisc& risc : riscs_) {
        if (const Hart* hart = risc.model->hart()) last = std::max(last, hart->cycle());
    }
    return last - origin_;
}

/// Of the RISCs that run one kernel, only the busiest has its time split by line.
std::vector<RiscResult> Episode::risc_results() const {
    const Cycle stop = last_activity();
    std::vector<const KernelListener*> ran;
    for (const KernelListener& listener : listeners_) {
        if (listener.entry()) ran.push_back(&listener);
    }
    std::ranges::sort(ran, {}, [](const KernelListener* listener) {
        const LaunchedRisc& risc = listener->risc();
        return std::tuple(risc.kernel, risc.processor, risc.core.y, risc.core.x);
    });
    std::vector<RiscResult> results;
    std::map<std::pair<int, Processor>, std::size_t> busiest;
    for (const KernelListener* listener : ran) {
        const RiscResult& risc = results.emplace_back(listener->result(stop, false));
        std::size_t& index =
            busiest.try_emplace({risc.kernel, risc.processor}, results.size() - 1).first->second;
        if (TimeSplit(risc).own() > TimeSplit(results[index]).own()) index = results.size() - 1;
    }
    if (!detail_.timed) return results;
    for (const auto& [kernel, index] : busiest) results[index] = ran[index]->result(stop, true);
    return results;
}

Launch Episode::record() {
    Launch launch(session_.chip().spec());
    launch.from_tt_metal = true;
    identify_kernels();
    launch.kernels = names_;
    launch.math_fidelity = math_fidelity_;
    launch.riscs = risc_results();
    launch.title = name_of_launch(launch);
    launch.timed = detail_.timed;
    if (!launch.timed) return launch;
    if (!launch.riscs.empty()) {
        launch.span = {std::ranges::min_element(launch.riscs, {}, &RiscResult::start)->start,
                       std::ranges::max_element(launch.riscs, {}, &RiscResult::end)->end};
    }
    traffic_.finish(launch);
    std::map<std::pair<NocCoord, Processor>, int> nocs;
    for (const Flow& flow : launch.traffic.flows) nocs.try_emplace({flow.local, flow.processor}, flow.noc);
    for (RiscResult& risc : launch.riscs) risc.noc = nocs[{risc.tile, risc.processor}];
    launch.loads = loads_between(loads_before_, session_.chip().loads());
    return launch;
}

}  // namespace stripesim
