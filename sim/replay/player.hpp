#pragma once

#include <set>

#include "models/chip/niu_driver.hpp"
#include "sim/observe/risc_result.hpp"
#include "sim/replay/script.hpp"

namespace stripesim {

/// The signals that have been given, each with the tile that it has reached.
using Signalled = std::set<std::pair<std::size_t, NocCoord>>;

/// Stands in for one RISC: it spends the script's software time, and waits for as long as the chip makes it.
class Player {
public:
    using LocalSignal = std::function<void(std::size_t signal)>;

    Player(const Chip& chip, NiuDriver& driver, const Script& script, const Signalled& signalled,
           LocalSignal give, bool timelines);

    /// Something that it may be waiting for has happened.
    void poll();
    void on_sent(const Transfer& transfer);
    void on_completed(const Transfer& transfer);
    void on_issued(const Transfer& transfer);

    /// Ends a semaphore wait whose signal can never come. False if it is not in one.
    bool give_up_waiting();

    const RiscResult& result() const { return result_; }
    /// The position of the step whose command the NIU refused, if there is one.
    std::optional<std::size_t> refused_step() const { return refused_; }

private:
    /// The step that each packet came from.
    using Packets = std::multiset<std::size_t>;
    struct InFlight {
        Packets reads;
        Packets writes;
        Packets unsent_writes;
        Packets atomics;
    };

    void play();
    Packets& packets_like(const Transfer& transfer);
    std::uint32_t buffer_for(const ScriptStep& step) const;
    std::optional<Activity> waits_for(const ScriptStep& step) const;
    void issue(const ScriptStep& step);
    void end_step();
    void spend(Activity activity, Cycle start, Cycle end);

    const Clock& clock_;
    NiuDriver& driver_;
    const Script& script_;
    const Signalled& signalled_;
    LocalSignal give_;
    bool timelines_;
    sc_core::sc_event due_;
    std::size_t step_ = 0;
    /// When the present step acts, if it does not have to wait.
    Cycle acts_at_;
    std::optional<Activity> waiting_;
    bool giving_up_ = false;
    std::array<InFlight, noc_count> in_flight_;
    std::optional<std::size_t> refused_;
    RiscResult result_;
};

}  // namespace stripesim
