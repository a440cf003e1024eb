#include "models/clock/agenda.hpp"

#include "models/clock/simulation_scope.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

struct Recorder : sc_core::sc_module {
    SC_HAS_PROCESS(Recorder);
    Recorder(const sc_core::sc_module_name& name, const Clock& clock)
        : sc_module(name), clock(clock), agenda(clock) {
        SC_METHOD(run);
        sensitive << agenda.event();
    }

    void run() {
        agenda.run_due([&](char task, Cycle /*due*/) { seen.emplace_back(task, clock.now()); });
    }

    const Clock& clock;
    Agenda<char> agenda;
    std::vector<std::pair<char, Cycle>> seen;
};

TEST_CASE("An agenda runs tasks at their cycle and in the order they came, in each new simulation") {
    for (const double mhz : {800.0, 1350.0}) {
        const SimulationScope scope;
        const Clock clock(mhz);
        Recorder recorder("recorder", clock);
        recorder.agenda.add(30, 'b');
        recorder.agenda.add(5, 'a');
        recorder.agenda.add(30, 'c');
        sc_core::sc_start();
        CHECK(recorder.seen == std::vector<std::pair<char, Cycle>>{{'a', 5}, {'b', 30}, {'c', 30}});
    }
}

}  // namespace
}  // namespace stripesim
