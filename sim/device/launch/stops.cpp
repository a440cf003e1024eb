#include "sim/device/launch/stops.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "models/coprocessor/coprocessor.hpp"
#include "models/tensix/risc.hpp"
#include "sim/device/launch/progress_watch.hpp"
#include "sim/device/launch/waits.hpp"
#include "sim/observe/findings/faults.hpp"
#include "sim/observe/names.hpp"

namespace stripesim {
namespace {

/// A RISC that has not finished, and what it is doing.
struct Straggler {
    Site site;
    std::string doing;
    /// How likely it is to be the cause, and not to stand behind it.
    int suspicion = 0;
    bool endless = false;
};

int suspicion_of(Activity activity) {
    if (activity == Activity::coprocessor) return 1;
    if (activity == Activity::circular_buffer) return 2;
    return activity == Activity::semaphore ? 3 : 4;
}

/// Without a line, the address that the ELF file gives the instruction.
std::string place_in_short(const Site& site) {
    if (site.line().line > 0) return site.short_line();
    return fmt::format("{:#x}{}", site.pc - site.risc->load_offset,
                       site.line().file.empty() ? "" : " of " + site.short_line());
}

class StopReport {
public:
    explicit StopReport(const Stop& stop)
        : stop_(stop), findings_(setup_), l1_(stop.session.chip().spec().tensix.l1_bytes) {
        setup_.chip = stop.session.chip().spec();
        setup_.from_tt_metal = true;
    }

    std::vector<Finding> findings();

private:
    Build* firmware(NocCoord tile, Processor processor);
    Site site_of(const KernelListener& listener, std::uint32_t pc);
    void add_fault(const KernelListener& listener);
    std::optional<Straggler> straggler(const KernelListener& listener);
    static std::string list(const std::vector<Straggler>& stragglers);
    std::string returned_beside(const Site& site) const;
    void add_standstill();

    const Stop& stop_;
    LaunchSetup setup_;
    Findings findings_;
    std::vector<std::uint8_t> l1_;
    /// Every tile has the same.
    std::map<Processor, Build*> firmware_;
    /// A RISC that stands in firmware, with that as its binary.
    std::deque<LaunchedRisc> in_firmware_;
};

Build* StopReport::firmware(NocCoord tile, Processor processor) {
    const auto [known, is_new] = firmware_.try_emplace(processor);
    if (is_new) {
        stop_.session.host().read(tile, 0, l1_);
        if (const auto* text = stop_.elves.firmware(processor, l1_)) known->second = text->builds.front();
    }
    return known->second;
}

/// A function of tt-metal's that is not inlined has no line of the user's, but its caller may.
Site StopReport::site_of(const KernelListener& listener, std::uint32_t pc) {
    const LaunchedRisc* risc = &listener.risc();
    const Hart& hart = *risc->model->hart();
    if (!listener.is_kernels(pc)) {
        LaunchedRisc& copy = in_firmware_.emplace_back(*risc);
        Build* build = firmware(risc->tile, risc->processor);
        copy.binary = build != nullptr ? build->binary() : nullptr;
        copy.source = build != nullptr ? build->elf().string() : "";
        copy.load_offset = 0;
        risc = &copy;
    }
    if (listener.is_kernels(pc)) pc = hart.users_pc(pc);
    return {risc, pc, hart.cycle()};
}

void StopReport::add_fault(const KernelListener& listener) {
    const Risc& risc = *listener.risc().model;
    const auto* pushed = std::get_if<CoprocessorFault>(&risc.fault());
    const std::uint32_t pc = pushed != nullptr ? pushed->pc : risc.hart()->pc();
    const Site site = site_of(listener, pc);
    const auto& binary = site.risc->binary;
    const bool astray =
        binary && pc - site.risc->load_offset - binary->code().address >= binary->code().bytes.size();
    if (astray) {
        const CoreFault jump{CoreFault::Cause::wild_jump, listener.last_jump().to};
        return report_fault(stop_.session.floor_plan(), setup_, site_of(listener, listener.last_jump().from),
                            jump, findings_);
    }
    report_fault(stop_.session.floor_plan(), setup_, site, risc.fault(), findings_);
}

std::optional<Straggler> StopReport::straggler(const KernelListener& listener) {
    const LaunchedRisc& risc = listener.risc();
    if (risc.model->state() == Risc::State::in_reset) return std::nullopt;
    const Hart& hart = *risc.model->hart();
    const auto spin = risc.model->spin();
    const auto held = risc.model->thread_wait();
    if (held && spin && spin->polled && activity_waiting_on(spin->polled->address) == Activity::coprocessor) {
        return Straggler{site_of(listener, held->instruction.pc),
                         describe_thread_wait(*held, risc.processor).what,
                         suspicion_of(Activity::coprocessor)};
    }
    if (spin && spin->polled) {
        const std::uint32_t address = spin->polled->address;
        const Peek peek = [this](NocCoord tile, std::uint32_t word) {
            return stop_.session.host().peek(tile, word).value_or(0);
        };
        const Site site = site_of(listener, spin->polled->pc);
        if (stop_.mailboxes.is_for_host(address))
            return Straggler{site, fmt::format("waits for the host to answer at {:#x}", address), 5};
        const bool idle = !listener.in_kernel() && stop_.mailboxes.holds(address);
        return Straggler{site, describe_poll(risc.tile, address, peek),
                         idle ? 0 : suspicion_of(activity_waiting_on(address))};
    }
    const auto loop = listener.in_kernel() ? hart.endless_loop() : std::nullopt;
    if (spin || loop)
        return Straggler{site_of(listener, loop.value_or(hart.pc())), "is in a loop that has no exit", 7,
                         true};
    return Straggler{site_of(listener, hart.pc()), "is running", 6};
}

/// A line for each set of RISCs that stand at one place.
std::string StopReport::list(const std::vector<Straggler>& stragglers) {
    const auto alike = [](const Site& one, const Site& other) {
        return one.risc->processor == other.risc->processor && one.line() == other.line();
    };
    std::string text;
    for (auto each = stragglers.begin(); each != stragglers.end(); ++each) {
        const Site& site = each->site;
        const auto is_alike = [&](const Straggler& other) { return alike(site, other.site); };
        if (std::any_of(stragglers.begin(), each, is_alike)) continue;
        const auto others = std::count_if(each + 1, stragglers.end(), is_alike);
        const std::string call = site.call("");
        text += fmt::format("\n{}{}, {}at {}, {}", site.risc->name(),
                            others > 0 ? fmt::format(" (and {} alike)", others) : "",
                            call.empty() ? "" : "in " + call + " ", place_in_short(site), each->doing);
    }
    return text;
}

void StopReport::add_standstill() {
    std::vector<Straggler> stragglers;
    for (const KernelListener* listener : stop_.riscs) {
        if (auto found = straggler(*listener)) stragglers.push_back(std::move(*found));
    }
    if (stragglers.empty()) {
        return findings_.add(
            FindingCode::hang, {},
            {"the host waits for a core whose RISCs are all in reset", "start its firmware first"});
    }
    std::ranges::stable_sort(stragglers, std::greater{}, &Straggler::suspicion);
    // RISCs that only wait for their neighbours' kernels say nothing new.
    if (stragglers.front().suspicion > 0)
        std::erase_if(stragglers, [](const Straggler& each) { return each.suspicion == 0; });

    const Straggler& first = stragglers.front();
    std::vector<Site> sites;
    for (const Straggler& each : stragglers) {
        if (each.site.line() == first.site.line()) sites.push_back(each.site);
    }
    const std::string riscs = list(stragglers) + returned_beside(first.site);
    if (stop_.ending == Ending::cycle_limit) {
        findings_.add_fatal(
            FindingCode::cycle_limit, sites, {},
            {fmt::format("it is not over after {} cycles{}", with_commas(ProgressWatch::most_cycles), riscs),
             "look for a loop that does not end"});
    } else if (first.endless) {
        findings_.add_fatal(
            FindingCode::endless_loop, sites, {},
            {"a RISC is in a loop that has no exit, so the host would wait for ever" + riscs,
             "give the loop an end; with the watcher on, a failed ASSERT stops in such a loop"});
    } else {
        findings_.add_fatal(
            FindingCode::hang, sites, {},
            {"every RISC that has not finished waits, and nothing will end that" + riscs,
             "check that each CB's pages are pushed and popped in equal numbers, and that each "
             "semaphore is signalled as often as it is waited for"});
    }
}

std::string StopReport::returned_beside(const Site& site) const {
    std::vector<std::string> names;
    for (const KernelListener* listener : stop_.riscs) {
        if (listener->risc().tile == site.risc->tile && listener->entry() && !listener->in_kernel())
            names.emplace_back(name_of(listener->risc().processor));
    }
    if (names.empty()) return "";
    return fmt::format("\non core {}, the kernel has returned on {}", name_of(site.risc->core),
                       listed(names));
}

std::vector<Finding> StopReport::findings() {
    if (stop_.ending != Ending::fault) add_standstill();
    for (const KernelListener* listener : stop_.riscs) {
        if (listener->risc().model->state() == Risc::State::faulted) add_fault(*listener);
    }
    return findings_.sorted();
}

}  // namespace

std::vector<Finding> explain_stop(const Stop& stop) { return StopReport(stop).findings(); }

}  // namespace stripesim
