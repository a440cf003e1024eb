#include "sim/support/system/process.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>
#include <utility>

// Boost 1.86 moved this interface.
#if __has_include(<boost/process/v1.hpp>)
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
#include <cstring>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>
namespace bp = boost::process;
#endif

#include "sim/support/input_error.hpp"
#include "sim/support/system/deferred_interrupts.hpp"

namespace stripesim {
namespace {

constexpr std::chrono::milliseconds poll_interval(2);
constexpr std::chrono::seconds time_to_clean_up(2);

/// A standard stream of the child. Unlike a pipe it never fills, so neither side waits for the other.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes = {}) : descriptor_(memfd_create("stream", MFD_CLOEXEC)) {
        if (pwrite(descriptor_, bytes.data(), bytes.size(), 0) != static_cast<ssize_t>(bytes.size())) {
            throw std::system_error(errno, std::generic_category(), "cannot make a stream for a process");
        }
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor_); }

    void become(int stream) const { dup2(descriptor_, stream); }

    std::string contents() const {
        std::string bytes(static_cast<std::size_t>(lseek(descriptor_, 0, SEEK_END)), '\0');
        const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), 0);
        bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        return bytes;
    }

private:
    int descriptor_;
};

void limit_resource(int resource, std::uint64_t most) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
}

/// Runs in the child, between fork and exec.
void confine(const Command& command) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (command.memory_limit_bytes) {
        limit_resource(RLIMIT_AS, *command.memory_limit_bytes);
        limit_resource(RLIMIT_FSIZE, *command.memory_limit_bytes);
    }
    // This ends the child's own children too, should we die before the time is up.
    if (command.time_limit)
        limit_resource(RLIMIT_CPU, static_cast<rlim_t>(2 * command.time_limit->count() + 1));
    if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) _exit(127);
}

}  // namespace

struct Process::State {
    explicit State(std::string_view input) : in(input) {}
    /// A worker needs the warning, to stop its compiler, which is in a group of its own.
    ~State() {
        if (!running()) return;
        kill(-child.id(), SIGTERM);
        const auto patience_ends = std::chrono::steady_clock::now() + time_to_clean_up;
        while (running() && std::chrono::steady_clock::now() < patience_ends)
            std::this_thread::sleep_for(poll_interval);
        stop();
    }

    bool running() {
        std::error_code ignored;
        return child.valid() && child.running(ignored);
    }

    void stop() {
        if (!running()) return;
        kill(-child.id(), SIGKILL);
        std::error_code ignored;
        child.wait(ignored);
    }

    MemoryFile in;
    MemoryFile out;
    MemoryFile err;
    bp::child child;
    std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
};

Process::Process(const Command& command) : state_(std::make_unique<State>(command.input)) {
    // Boost's own environment reads past the end of an entry that is shorter than the name it looks for.
    std::vector<std::string> added;
    added.reserve(command.environment.size());
    std::vector<char*> environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!command.environment.contains(std::string(*entry, std::strcspn(*entry, "="))))
            environment.push_back(*entry);
    }
    for (const auto& [name, value] : command.environment)
        environment.push_back(added.emplace_back(name).append("=").append(value).data());
    environment.push_back(nullptr);
    const auto set_up = [&](auto& executor) {
        executor.env = environment.data();
        state_->in.become(STDIN_FILENO);
        state_->out.become(STDOUT_FILENO);
        state_->err.become(STDERR_FILENO);
        confine(command);
    };
    try {
        state_->child = bp::child(bp::exe = command.program.string(), bp::args = command.arguments,
                                  bp::extend::on_exec_setup = set_up);
    } catch (const bp::process_error& error) {
        throw InputError("cannot start " + command.program.string() + ": " + error.code().message());
    }
    if (command.time_limit) state_->deadline = std::chrono::steady_clock::now() + *command.time_limit;
}

Process::Process(Process&&) noexcept = default;
Process& Process::operator=(Process&&) noexcept = default;
Process::~Process() = default;

int Process::id() const { return state_->child.id(); }

std::optional<ProcessResult> Process::poll() {
    const bool running = state_->child.running();
    if (running && std::chrono::steady_clock::now() < state_->deadline) return std::nullopt;
    state_->stop();

    const int status = state_->child.native_exit_code();
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return ProcessResult{.status = signal != 0 ? 128 + signal : WEXITSTATUS(status),
                         .signal = signal,
                         .timed_out = running,
                         .out = state_->out.contents(),
                         .err = state_->err.contents()};
}

ProcessResult Process::wait() {
    for (;;) {
        auto result = poll();
        DeferredInterrupts::throw_if_pending();
        if (result) return std::move(*result);
        std::this_thread::sleep_for(poll_interval);
    }
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
    const std::string found = bp::search_path(name).string();
    if (found.empty()) return std::nullopt;
    return found;
}

}  // namespace stripesim
