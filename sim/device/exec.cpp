#include "sim/device/exec.hpp"

#include "sim/device/adapter/names.hpp"
#include "sim/device/card.hpp"
#include "sim/device/launch/fresh_start.hpp"
#include "sim/device/launch/launches.hpp"
#include "sim/device/nng_protocol.hpp"
#include "sim/device/pcie/pcie_protocol.hpp"
#include "sim/device/server.hpp"
#include "sim/observe/findings/findings.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/system/foreground.hpp"

namespace stripesim {
namespace {

using namespace std::chrono_literals;

/// Passes signals on to the program, and knows when it has had long enough to act on one.
class Interruption {
public:
    void hear(const HeldSignals& signals, const Foreground& program) {
        while (const auto signal = signals.take()) {
            if (signal->number == SIGCHLD || signal->number == SIGPIPE) continue;
            if (!signal->from_terminal) program.signal(signal->number);
            if (signal_ == 0) deadline_ = std::chrono::steady_clock::now() + 2s;
            if (signal_ == 0 || signal_ == SIGINT) signal_ = signal->number;
        }
    }

    /// A program may take Ctrl-C and go on, as Python's prompt does. But it cannot while it waits for a
    /// launch.
    void host_is_idle() {
        if (signal_ == SIGINT) signal_ = 0;
    }

    int signal() const { return signal_; }
    bool overdue() const { return signal_ != 0 && std::chrono::steady_clock::now() > deadline_; }

private:
    int signal_ = 0;
    std::chrono::steady_clock::time_point deadline_;
};

int serve_until_exit(Server& server, Foreground& program, const HeldSignals& signals) {
    for (Interruption interruption; !program.poll();) {
        const auto start = std::chrono::steady_clock::now();
        const auto patience = interruption.signal() != 0 ? std::optional(250ms) : std::nullopt;
        const bool served = server.serve(signals.descriptor(), patience);
        if (!served && patience && std::chrono::steady_clock::now() - start >= *patience)
            interruption.host_is_idle();
        interruption.hear(signals, program);
        if (interruption.overdue()) return 128 + interruption.signal();
    }
    while (server.serve(-1, 0ms)) continue;
    return program.poll().value();
}

}  // namespace

ExecOutcome exec_on_card(const ChipSpec& chip, const ExecOptions& options, ExecReport& report) {
    if (!chip.tensix.coprocessor.exists()) {
        throw InputError(
            "the chip file has no [coprocessor] table, which tt-metal's firmware needs. Start it from a "
            "preset with extends = \"NAME\", or copy the table from one");
    }
    require_allowable(options.allowed, {"--allow"});
    const HeldSignals signals;
    const ExecFolder folder(chip, options.protocol);
    Session session(as_a_card(chip));
    Launches launches(session,
                      {.elf_folders = folder.kernel_folders(),
                       .notes_folder = folder.path(),
                       .check = options.check,
                       .allowed = options.allowed,
                       .strict = options.strict,
                       .print = options.print,
                       .captured = options.captured},
                      report);
    Card card(session, launches);
    HostDma dma(session.chip());

    ExecOutcome outcome;
    Server server([&] { card.host_left(); });
    server.listen(folder.path() / exec_names::nng_socket, [&](int /*socket*/) {
        outcome.opened_device = true;
        return std::make_unique<NngProtocol>(card);
    });
    server.listen(folder.path() / exec_names::pcie_socket, [&](int socket) {
        outcome.opened_device = true;
        return std::make_unique<PcieProtocol>(card, dma, socket);
    });
    try {
        Foreground program(options.command, folder.environment(), signals);
        outcome.status = serve_until_exit(server, program, signals);
    } catch (const CardStopped&) {
        outcome.status.reset();
    }
    launches.finish();
    return outcome;
}

}  // namespace stripesim
