#include "sim/device/launch/launch_check.hpp"

#include <algorithm>

#include "models/coprocessor/coprocessor.hpp"
#include "models/tensix/risc.hpp"
#include "sim/device/launch/waits.hpp"
#include "sim/observe/checker/checker.hpp"
#include "sim/observe/findings/hangs.hpp"

namespace stripesim {

LaunchCheck::LaunchCheck(Session& session, LaunchSetup setup, std::vector<LaunchedRisc> riscs,
                         std::vector<KernelListener*> listeners, bool check)
    : session_(session),
      setup_(std::move(setup)),
      roster_(session.chip(), std::move(riscs)),
      listeners_(std::move(listeners)),
      findings_(setup_),
      audience_{setup_,
                [&session](NocCoord tile, std::uint32_t address) {
                    return session.host().peek(tile, address).value_or(0);
                },
                {},
                check},
      history_(roster_, audience_.peek),
      checker_(check ? make_checker(setup_, roster_, audience_.peek, findings_) : nullptr) {
    audience_.observers.push_back(&history_);
    if (checker_) audience_.observers.push_back(checker_.get());
    for (KernelObserver* observer : audience_.observers) session.chip().add_observer(*observer);
    for (const LaunchedRisc& risc : roster_.all()) {
        listeners_[risc.id]->connect(risc, audience_);
        session.chip().observe(risc.tile, risc.processor, listeners_[risc.id]);
    }
}

LaunchCheck::~LaunchCheck() {
    for (KernelObserver* observer : audience_.observers) session_.chip().remove_observer(*observer);
}

void LaunchCheck::finish() {
    if (checker_) checker_->finish();
}

/// A thread that is held is further back in the program than its core, so that is where the RISC stands.
RiscStatus LaunchCheck::status_of(const LaunchedRisc& risc) const {
    const KernelListener& listener = *listeners_[risc.id];
    const Hart& hart = *risc.model->hart();
    RiscStatus status;
    status.site = {&risc, hart.users_pc(hart.pc()), hart.cycle()};
    status.blocked = true;
    if (const auto held = risc.model->thread_wait()) {
        status.site.pc = held->instruction.pc;
        status.thread = describe_thread_wait(*held, risc.processor);
        return status;
    }
    status.returned = !listener.in_kernel();
    const auto spin = status.returned ? std::nullopt : risc.model->spin();
    status.blocked = spin.has_value();
    if (!spin || !spin->polled) return status;
    const std::uint32_t address = spin->polled->address;
    status.site.pc = hart.users_pc(spin->polled->pc);
    status.polled = address;
    status.wait = listener.wait_on(address);
    if (activity_waiting_on(address) == Activity::coprocessor) {
        status.thread = {describe_poll(risc.tile, address, audience_.peek),
                         risc.processor == Processor::trisc1 ? Processor::trisc0 : Processor::trisc1};
    }
    return status;
}

bool LaunchCheck::explain_hang(const Mailboxes& mailboxes) {
    Standstill standstill{setup_, history_, audience_.peek, {}};
    for (const LaunchedRisc& risc : roster_.all()) standstill.riscs.push_back(status_of(risc));
    const auto waits_for_firmware = [&](const RiscStatus& status) {
        return status.polled && mailboxes.holds(*status.polled);
    };
    if (std::ranges::all_of(standstill.riscs, &RiscStatus::returned) ||
        std::ranges::any_of(standstill.riscs, waits_for_firmware))
        return false;
    report_hang(standstill, findings_);
    return true;
}

}  // namespace stripesim
