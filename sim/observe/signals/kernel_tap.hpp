#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "models/tensix/risc_observer.hpp"
#include "sim/observe/findings/kernel_observer.hpp"
#include "sim/observe/findings/risc_status.hpp"
#include "sim/observe/signals/origins.hpp"

namespace stripesim {

/// Tells observers what one RISC's kernel does, from its loads and stores and its thread's instructions. It
/// knows nothing of the headers that the kernel was built with.
class KernelTap : public RiscObserver {
public:
    /// What the taps of a launch share. It must outlive them.
    struct Audience {
        const LaunchSetup& setup;
        Peek peek;
        std::vector<KernelObserver*> observers = {};
        /// Whether any of them wants accesses to L1, the NIUs' registers and the coprocessor's work.
        bool checks = false;
    };

    /// Before it is attached to the core.
    void connect(const LaunchedRisc& risc, const Audience& audience);
    /// After this, only its thread is heard.
    void kernel_returned(std::uint32_t pc, Cycle cycle);
    /// What it was waiting for when it last looked at this word, if that is known.
    std::optional<Wait> wait_on(std::uint32_t address) const;

    bool looked(const Access& access, std::uint32_t value) final;
    void storing_to_register(const Access& access, std::uint32_t value) final;
    void coprocessor_did(const coprocessor::Deed& deed) final;
    void misaligned(const Access& access, bool store) final;
    void stale_load(const Access& access) final;
    bool accessed(std::span<const LineAccess> accesses) final;

private:
    struct CbCounter {
        std::uint32_t index = 0;
        /// The side that counts in it.
        CbSide side = CbSide::producer;
    };

    template <class Call>
    void tell(Call call) const {
        for (KernelObserver* observer : audience_->observers) call(*observer);
    }
    Site site_of(const Access& access) const;
    std::optional<CbCounter> cb_counter_at(std::uint32_t address) const;
    std::optional<std::uint32_t> pointer_into(std::uint32_t index, CbSide side) const;
    void test_cb(const Access& access, std::uint32_t value, CbCounter counter);
    bool test_word(const Access& access, std::uint32_t value);
    void test_counter(const Access& access, std::uint32_t value) const;
    void move_cb(const Site& site, std::uint32_t address, std::uint32_t value) const;

    const LaunchedRisc* tapped_ = nullptr;
    const Audience* audience_ = nullptr;
    bool in_kernel_ = false;
    std::optional<Symbol> cb_interfaces_;
    std::unique_ptr<AccessLog> log_;
    PointerOrigins origins_;
    /// A core runs ahead of its thread, so pages are the thread's only from the next instruction that is
    /// pushed.
    std::deque<CbTest> grants_;
    std::optional<CbTest> last_cb_test_;
    std::optional<WordTest> last_word_test_;
};

}  // namespace stripesim
