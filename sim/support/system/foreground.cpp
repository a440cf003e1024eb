#include "sim/support/system/foreground.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <chrono>
#include <cstring>
#include <fstream>
#include <iterator>
#include <set>
#include <thread>

#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

constexpr std::chrono::seconds time_to_obey(2);

/// One that was ignored when we started, as under nohup, stays so.
int hold_signals(sigset_t& before) {
    sigset_t held;
    sigemptyset(&held);
    std::signal(SIGCHLD, SIG_DFL);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGCHLD}) {
        struct sigaction action {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held, signal);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    return checked_call(signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK), "wait for signals");
}

/// Returns only if the program cannot be started.
void become_program(const std::vector<std::string>& command,
                    const std::map<std::string, std::string>& environment) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    std::signal(SIGXFSZ, SIG_DFL);
    for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    execvp(arguments.front(), arguments.data());
}

std::vector<pid_t> our_children() {
    std::ifstream list(fmt::format("/proc/self/task/{}/children", getpid()));
    return {std::istream_iterator<pid_t>(list), {}};
}

}  // namespace

HeldSignals::HeldSignals() : descriptor_(hold_signals(before_)) {}

HeldSignals::~HeldSignals() {
    while (take()) continue;
    let_go();
}

std::optional<HeldSignals::Signal> HeldSignals::take() const {
    signalfd_siginfo signal{};
    if (read(descriptor(), &signal, sizeof signal) <= 0) return std::nullopt;
    return Signal{static_cast<int>(signal.ssi_signo), signal.ssi_code == SI_KERNEL};
}

void HeldSignals::let_go() const { sigprocmask(SIG_SETMASK, &before_, nullptr); }

Foreground::Foreground(const std::vector<std::string>& command,
                       const std::map<std::string, std::string>& environment, const HeldSignals& signals) {
    // Its orphans become our children, so that all of them can be found.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int ends[2];
    checked_call(pipe2(ends, O_CLOEXEC), "make a pipe");
    const Descriptor failure(ends[0]);
    if (const Descriptor to_parent(ends[1]); (id_ = checked_call(fork(), "start a process")) == 0) {
        signals.let_go();
        become_program(command, environment);
        const int error = errno;
        _exit(write(to_parent.number(), &error, sizeof error) < 0 ? 126 : 127);
    }
    if (int error = 0; read(failure.number(), &error, sizeof error) > 0) {
        waitpid(id_, nullptr, 0);
        throw InputError(fmt::format("cannot start {}: {}", command.front(), std::strerror(error)));
    }
}

Foreground::~Foreground() {
    if (poll() == 0) return;
    const auto patience_ends = std::chrono::steady_clock::now() + time_to_obey;
    std::set<pid_t> warned;
    for (auto children = status_ ? our_children() : std::vector{id_}; !children.empty();
         children = our_children()) {
        const bool late = std::chrono::steady_clock::now() > patience_ends;
        for (const pid_t child : children) {
            if (warned.insert(child).second || late) kill(child, late ? SIGKILL : SIGTERM);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        poll();
    }
}

std::optional<int> Foreground::poll() {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (ended == id_) status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return status_;
}

void Foreground::signal(int number) const {
    if (!status_) kill(id_, number);
}

}  // namespace stripesim
