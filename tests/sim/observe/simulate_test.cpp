#include <algorithm>
#include <random>

#include "tests/kernels/run_kernels.hpp"
#include "tests/sim/observe/guest_code.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

enum class Job {
    idle,
    watch_clock,
    watch_low_clock,
    slow_producer,
    stream,
    ping_pong,
    print_for_ever,
    count
};

Launch run_job(Job job, Cycle amount, Settings settings = {}, const SimulateOptions& options = {}) {
    settings.push_back({"job", std::to_string(static_cast<int>(job))});
    settings.push_back({"amount", std::to_string(amount)});
    return simulate(place_file(data_folder() / "tests/sim/observe/data/timing.toml", settings), options);
}

Launch run_stepwise(Job job, Cycle amount) {
    SimulateOptions options;
    options.stepping = Stepping::reference;
    return run_job(job, amount, {}, options);
}

Cycle cycles_on(const RiscResult& risc, int line, Activity activity) {
    const auto found = std::ranges::find_if(risc.lines, [&](const LineTime& time) {
        return time.where.line == line && time.activity == activity;
    });
    return found == risc.lines.end() ? 0 : found->cycles;
}

bool lines_add_up(const RiscResult& risc) {
    Cycle total = 0;
    for (const LineTime& time : risc.lines) total += time.cycles;
    return total == risc.end - risc.start;
}

Settings window_of(Cycle warmup, Cycle length) {
    return {{"measure.warmup_cycles", std::to_string(warmup)},
            {"measure.window_cycles", std::to_string(length)}};
}

}  // namespace

TEST_CASE("a start delay and an idle wait move a RISC by exactly that much", "[simulate]") {
    const RiscResult prompt = run_job(Job::idle, 0, {{"delay", "1000"}}).riscs[0];
    const RiscResult late = run_job(Job::idle, 70'000, {{"delay", "51000"}}).riscs[0];
    CHECK(late.start == prompt.start + 50'000);
    CHECK(late.end == prompt.end + 120'000);
}

TEST_CASE("sleeping and skipping give the cycles of running every instruction", "[simulate]") {
    const auto [job, amount] =
        GENERATE(std::pair(Job::watch_clock, 54'321), std::pair(Job::watch_low_clock, 12'345),
                 std::pair(Job::slow_producer, 5));
    const Launch fast = run_job(job, amount);
    const Launch slow = run_stepwise(job, amount);
    CAPTURE(job, findings_text(fast));
    CHECK(fast.findings.empty());
    for (std::size_t risc = 0; risc < 2; ++risc) {
        CHECK(fast.riscs[risc].end == slow.riscs[risc].end);
        CHECK(fast.riscs[risc].instructions == slow.riscs[risc].instructions);
    }
}

TEST_CASE("RISCs that take turns through a plain word are within 1% of the reference", "[simulate]") {
    const Launch fast = run_job(Job::ping_pong, 20);
    CHECK(fast.findings.empty());
    CHECK(fast.ns() == Approx(run_stepwise(Job::ping_pong, 20).ns()).epsilon(0.01));
}

TEST_CASE("a long wait takes only a few slices of the run", "[simulate]") {
    constexpr Cycle wait = 2'000'000'000;
    int slices = 0;
    SimulateOptions options;
    options.progress = [&](const Progress& /*progress*/) { ++slices; };
    const Job job = GENERATE(Job::idle, Job::watch_clock, Job::watch_low_clock);
    const Launch result = run_job(job, wait, {{"max_cycles", "3000000000"}}, options);
    CHECK(result.cycles() >= wait);
    CHECK(result.cycles() < wait + 200);
    CHECK(slices > 0);
    CHECK(slices < 20);
}

TEST_CASE("a RISC's time is split by line and by what it waits for", "[simulate]") {
    SimulateOptions options;
    options.timelines = true;
    options.buffers = {"input", "output"};
    const Launch result = run_job(Job::slow_producer, 10, {}, options);
    const RiscResult& reader = result.riscs[0];
    const RiscResult& writer = result.riscs[1];
    CHECK(std::ranges::all_of(result.riscs, lines_add_up));
    CHECK(cycles_on(reader, 18, Activity::running) >= 10'000);
    CHECK(cycles_on(reader, 9, Activity::read_barrier) > 3000);
    CHECK(cycles_on(writer, 21, Activity::circular_buffer) > 8000);
    CHECK(std::ranges::count(writer.waits, Activity::circular_buffer, &ActivitySpan::activity) == 10);
    CHECK(std::ranges::count(writer.waits, Activity::write_barrier, &ActivitySpan::activity) == 10);
    CHECK(reader.zones.at("page").count == 10);
    CHECK(reader.zone_spans.size() == 10);
    CHECK(result.buffers.at("output") == result.buffers.at("input"));
    CHECK(result.buffers.at("output").at(4) == 1);
}

TEST_CASE("a measured window ends an endless kernel with no finding", "[simulate]") {
    const Launch result = run_job(Job::stream, 0, window_of(5000, 50'000));
    CHECK(result.findings.empty());
    CHECK(result.span.end == 55'000);
    CHECK(result.load_span().length() == 50'000);
    CHECK(static_cast<double>(result.traffic.window_bytes) ==
          Approx(static_cast<double>(result.traffic.bytes_read) * 50 / 55).epsilon(0.03));
    CHECK_FALSE(result.riscs[0].returned);
    CHECK(std::ranges::all_of(result.riscs, lines_add_up));
}

TEST_CASE("kernels that return during the warm-up get a warning", "[simulate]") {
    const Launch result = run_job(Job::slow_producer, 1, window_of(50'000, 1000));
    CHECK(result.findings.at(0).code == "empty-window");
    CHECK_FALSE(result.has_errors());
    CHECK(result.gbps() == 0);
}

TEST_CASE("a run stops at max_cycles and says what was running", "[simulate]") {
    const Launch result = run_job(Job::count, 1'000'000, {{"max_cycles", "100000"}});
    CHECK(result.span.end == 100'000);
    CHECK(result.findings.at(0).code == "cycle-limit");
    CHECK_THAT(result.findings.at(0).message, ContainsSubstring("not over after 100,000 cycles"));
    CHECK_THAT(result.findings.at(0).message,
               ContainsSubstring("NCRISC of core (0,0), at timing.cpp:62, is running"));
}

TEST_CASE("a loop with no exit ends the run long before max_cycles", "[simulate]") {
    const Launch result = run_job(GENERATE(Job::stream, Job::print_for_ever), 0);
    CHECK(result.findings.at(0).code == "endless-loop");
}

TEST_CASE("random guest code ends in a result, which the checker does not change", "[simulate]") {
    std::mt19937 random(1);
    std::uint64_t transfers = 0;
    for (int round = 0; round < 40; ++round) {
        std::vector<std::uint8_t> bytes(1000);
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
        const Launch checked = run_guest_code(bytes);
        const Launch unchecked = run_guest_code(bytes, false);
        CAPTURE(round);
        CHECK(checked.span.end == unchecked.span.end);
        CHECK(checked.traffic.bytes_written == unchecked.traffic.bytes_written);
        const bool all_returned = std::ranges::all_of(unchecked.riscs, &RiscResult::returned);
        CHECK((all_returned || unchecked.has_errors()));
        transfers += checked.traffic.transfers.size();
    }
    CHECK(transfers > 200);
}

}  // namespace stripesim::test
