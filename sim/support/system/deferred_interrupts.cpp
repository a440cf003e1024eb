#include "sim/support/system/deferred_interrupts.hpp"

#include <atomic>

namespace stripesim {
namespace {

std::atomic<int> deferred_signal = 0;

void defer_signal(int signal) { deferred_signal = signal; }

}  // namespace

DeferredInterrupts::DeferredInterrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaction(signal, nullptr, &before_[signal]);
        if (before_[signal].sa_handler != SIG_IGN) std::signal(signal, defer_signal);
    }
}

DeferredInterrupts::~DeferredInterrupts() {
    for (const auto& [signal, action] : before_) sigaction(signal, &action, nullptr);
    if (const int signal = deferred_signal.exchange(0)) std::raise(signal);
}

void DeferredInterrupts::throw_if_pending() {
    if (deferred_signal != 0) throw Interrupted();
}

}  // namespace stripesim
