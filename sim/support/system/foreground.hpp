#pragma once

#include <csignal>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/support/system/descriptor.hpp"

namespace stripesim {

/// While it lives, the signals that would end this process, and news of its children, wait on a descriptor.
class HeldSignals {
public:
    struct Signal {
        int number = 0;
        /// A terminal signals the whole foreground job itself.
        bool from_terminal = false;
    };

    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();

    int descriptor() const { return descriptor_.number(); }
    std::optional<Signal> take() const;
    /// For a child, between fork and exec.
    void let_go() const;

private:
    sigset_t before_{};
    Descriptor descriptor_;
};

/// A user's command, with our own terminal and standard streams. It must be this process's only child.
class Foreground {
public:
    /// Looks for the program as a shell would. Throws `InputError` if it cannot be started.
    Foreground(const std::vector<std::string>& command, const std::map<std::string, std::string>& environment,
               const HeldSignals& signals);
    Foreground(const Foreground&) = delete;
    Foreground& operator=(const Foreground&) = delete;
    /// Unless it has ended well, ends it and all that it has started: by SIGTERM, or failing that by SIGKILL.
    ~Foreground();

    /// Its exit status, or as in a shell 128 plus the signal that ended it. Nothing while it runs.
    std::optional<int> poll();
    void signal(int number) const;

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

}  // namespace stripesim
