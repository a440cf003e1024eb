#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stripesim {

/// A program to run. No shell is involved, so arguments stay as they are.
struct Command {
    std::filesystem::path program;
    std::vector<std::string> arguments;
    /// Its standard input.
    std::string input = {};
    /// Its working folder, if not ours.
    std::filesystem::path folder = {};
    /// Added to our own environment.
    std::map<std::string, std::string> environment = {};
    std::optional<std::chrono::seconds> time_limit = {};
    /// A cap on the address space and the output of the program, and of each that it starts.
    std::optional<std::uint64_t> memory_limit_bytes = {};
};

struct ProcessResult {
    /// The exit status, or as in a shell 128 plus `signal`.
    int status = 0;
    /// The signal that ended it, or 0.
    int signal = 0;
    bool timed_out = false;
    std::string out;
    std::string err;
};

/// A running program. It and whatever it started end when this object does: by SIGTERM, or failing that by
/// SIGKILL.
class Process {
public:
    /// Throws `InputError` if the program cannot be started.
    explicit Process(const Command& command);
    Process(Process&&) noexcept;
    Process& operator=(Process&&) noexcept;
    ~Process();

    int id() const;
    /// Nothing while it runs.
    std::optional<ProcessResult> poll();
    /// Throws `Interrupted` after a signal that `DeferredInterrupts` holds back.
    ProcessResult wait();

private:
    struct State;
    std::unique_ptr<State> state_;
};

inline ProcessResult run_process(const Command& command) { return Process(command).wait(); }

/// Where `PATH` has a program of this name.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace stripesim
