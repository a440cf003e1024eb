#pragma once

#include <csignal>
#include <map>
#include <stdexcept>

namespace stripesim {

/// Unwinds work that was cut short.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

/// While it lives, Ctrl-C, SIGTERM or a closed terminal makes `Process::wait` throw `Interrupted`, in every
/// thread, so that processes and temporary folders are cleared away. The signal takes effect when it ends.
class DeferredInterrupts {
public:
    DeferredInterrupts();
    DeferredInterrupts(const DeferredInterrupts&) = delete;
    DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
    ~DeferredInterrupts();

    static void throw_if_pending();

private:
    std::map<int, struct sigaction> before_;
};

}  // namespace stripesim
