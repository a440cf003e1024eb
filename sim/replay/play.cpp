#include "sim/replay/play.hpp"

#include "sim/machine/session.hpp"
#include "sim/observe/traffic_recorder.hpp"
#include "sim/replay/player.hpp"

namespace stripesim {
namespace {

/// The players on one chip. It passes each the news of its own transfers and of the signals that reach its
/// tile.
class Cast final : private TransferObserver {
public:
    Cast(Chip& chip, NiuDriver& driver, const Scripts& scripts, bool timelines)
        : floor_plan_(chip.floor_plan()), by_tile_(static_cast<std::size_t>(floor_plan_.tile_count())) {
        for (const Script& script : scripts) {
            const auto give = [this, tile = script.tile](std::size_t id) { signal(id, tile); };
            players_.push_back(std::make_unique<Player>(chip, driver, script, signalled_, give, timelines));
            role(script.tile, script.processor) = {players_.back().get(), &script};
        }
        chip.add_observer(*this);
    }

    const std::vector<std::unique_ptr<Player>>& players() const { return players_; }

private:
    struct Role {
        Player* player = nullptr;
        const Script* script = nullptr;
    };

    Role& role(NocCoord tile, Processor processor) {
        return by_tile_[floor_plan_.index(tile)][static_cast<std::size_t>(processor)];
    }
    Role& issuer(const Transfer& transfer) { return role(transfer.local, transfer.issuer.processor); }

    void poll(NocCoord tile) {
        for (const Role& role : by_tile_[floor_plan_.index(tile)]) {
            if (role.player != nullptr) role.player->poll();
        }
    }

    void signal(std::size_t id, NocCoord tile) {
        signalled_.emplace(id, tile);
        poll(tile);
    }

    void issued(const Transfer& transfer) override { issuer(transfer).player->on_issued(transfer); }
    void sent(const Transfer& transfer, Cycle /*now*/) override {
        issuer(transfer).player->on_sent(transfer);
    }
    void completed(const Transfer& transfer, Cycle /*now*/) override {
        issuer(transfer).player->on_completed(transfer);
    }
    void landed(const Transfer& transfer, NocCoord tile, Cycle /*now*/) override {
        // A player has no program counter, and gives the position of its step instead.
        for (const std::size_t id : issuer(transfer).script->steps[transfer.issuer.pc].signals)
            signal(id, tile);
    }

    const FloorPlan& floor_plan_;
    Signalled signalled_;
    std::vector<std::unique_ptr<Player>> players_;
    std::vector<std::array<Role, processor_count>> by_tile_;
};

Finding unpaired_wait(const Trace& trace, const RiscResult& risc, Cycle now) {
    return {.severity = Severity::warning,
            .code = "trace-unpaired-wait",
            .message = "a semaphore wait matches no signal that could come before it, so it was cut short",
            .where = {trace.file},
            .cores = {risc.core},
            .processor = risc.processor,
            .cycle = now,
            .other = {},
            .fix = "a trace has no semaphore ids; run the kernels in a scenario for an exact answer"};
}

}  // namespace

Launch play_scripts(const Trace& trace, const Scripts& scripts, const ChipSpec& spec, Stepping stepping,
                    bool timelines) {
    Session session(spec, stepping);
    Chip& chip = session.chip();
    TrafficRecorder recorder(std::nullopt, timelines);
    chip.add_observer(recorder);
    NiuDriver driver(session.host());
    const Cast cast(chip, driver, scripts, timelines);

    Launch launch(spec);
    chip.advance(never);
    const auto release_one = [&] {
        return std::ranges::find_if(cast.players(),
                                    [](const auto& player) { return player->give_up_waiting(); });
    };
    for (auto player = release_one(); player != cast.players().end(); player = release_one()) {
        launch.findings = {unpaired_wait(trace, (*player)->result(), chip.clock().now())};
        chip.advance(never);
    }

    launch.loads = chip.loads();
    for (std::size_t risc = 0; const auto& player : cast.players()) {
        if (const auto step = player->refused_step())
            refuse_record(trace, trace.riscs[risc].records[*step], "no NIU can carry out this transfer");
        RiscResult& played = launch.riscs.emplace_back(player->result());
        played.source = trace.file;
        played.kernel = static_cast<int>(played.processor);
        launch.span.end = std::max(launch.span.end, played.end);
        ++risc;
    }
    recorder.finish(launch);
    return launch;
}

}  // namespace stripesim
