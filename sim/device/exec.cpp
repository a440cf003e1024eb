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

constexpr int signalled_status = 128;

/// Passes signals on to the program, and knows when it has had long enough to act on one.
class Supervisor {
public:
    explicit Supervisor(const HeldSignals& signals) : signals_(signals) {}

    int serve_until_exit(Server& server, const ExecOptions& options, const ExecFolder& folder) {
        program_.emplace(options.command, folder.environment(), signals_);
        while (!program_->poll()) {
            const auto start = std::chrono::steady_clock::now();
            const auto patience = signal_ != 0 ? std::optional(250ms) : std::nullopt;
            const bool served = server.serve(signals_.descriptor(), patience);
            // A program may take Ctrl-C and go on, as Python's prompt does. But it cannot while it waits for
            // a launch.
            if (!served && signal_ == SIGINT && patience &&
                std::chrono::steady_clock::now() - start >= *patience)
                signal_ = 0;
            if (is_overdue()) return signalled_status + signal_;
        }
        while (server.serve(-1, 0ms)) continue;
        return program_->poll().value();
    }

    /// Whether anybody still wants the launch that is under way.
    bool wants_launch() {
        if (program_) has_given_up_ |= is_overdue() || program_->poll().value_or(0) != 0;
        return !has_given_up_;
    }

    void end_program() {
        wants_launch();
        program_.reset();
    }

private:
    bool is_overdue() {
        while (const auto signal = signals_.take()) {
            if (signal->number == SIGCHLD || signal->number == SIGPIPE) continue;
            if (!signal->from_terminal) program_->signal(signal->number);
            if (signal_ == 0) deadline_ = std::chrono::steady_clock::now() + 2s;
            if (signal_ == 0 || signal_ == SIGINT) signal_ = signal->number;
        }
        return signal_ != 0 && std::chrono::steady_clock::now() > deadline_;
    }

    const HeldSignals& signals_;
    std::optional<Foreground> program_;
    int signal_ = 0;
    std::chrono::steady_clock::time_point deadline_;
    bool has_given_up_ = false;
};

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
    Supervisor supervisor(signals);
    Session session(as_a_card(chip));
    session.chip().advance(first_card_cycle);
    Launches launches(session,
                      {.elf_folders = folder.kernel_folders(),
                       .notes_folder = folder.path(),
                       .check = options.check,
                       .allowed = options.allowed,
                       .strict = options.strict,
                       .reuse = options.reuse,
                       .print = options.print,
                       .captured = options.captured,
                       .go_on = [&] { return supervisor.wants_launch(); }},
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
        outcome.status = supervisor.serve_until_exit(server, options, folder);
    } catch (const CardStopped&) {
        outcome.status.reset();
    }
    supervisor.end_program();
    launches.finish();
    return outcome;
}

}  // namespace stripesim
