#pragma once

#include <optional>

#include "sim/device/launch/mailboxes.hpp"
#include "sim/observe/findings/launched_risc.hpp"
#include "sim/observe/signals/kernel_tap.hpp"
#include "sim/observe/time_ledger.hpp"

namespace stripesim {

/// Follows one RISC from firmware into its kernel and back. It times what tt-metal's profiler does: the
/// kernel's zone opens when its start-up code has seen the go message, and closes before that code's
/// epilogue.
class KernelListener : public KernelTap {
public:
    /// Its cycles count from `origin`. A timeline keeps no more waits than `most_spans`.
    KernelListener(LaunchedRisc& risc, const Mailboxes& mailboxes, Cycle origin, std::size_t most_spans);

    void left_reset(std::uint32_t pc) override;
    void jumped(const FarJump& jump) override;
    void loaded(const Access& access, std::uint32_t value) override;
    void waited(const Access& poll, Cycle end) override;

    LaunchedRisc& risc() const { return risc_; }
    /// Where its kernel is, once firmware has called it.
    std::optional<std::uint32_t> entry() const { return entry_; }
    bool in_kernel() const { return entry_ && end_ == never; }
    /// Firmware lies below every kernel.
    bool is_kernels(std::uint32_t pc) const { return entry_ && pc >= *entry_; }
    /// The last jump by which it left some code for other code.
    const FarJump& last_jump() const { return last_jump_; }

    /// For a launch that stopped at `stop`. Only if it is `itemised` is the time spent running split by line.
    RiscResult result(Cycle stop, bool itemised) const;

private:
    LaunchedRisc& risc_;
    const Mailboxes& mailboxes_;
    Cycle origin_;
    TimeLedger ledger_;
    std::optional<std::uint32_t> entry_;
    FarJump last_jump_;
    Cycle start_ = never;
    Cycle end_ = never;
    std::uint64_t instructions_at_start_ = 0;
    std::uint64_t instructions_at_end_ = 0;
};

}  // namespace stripesim
