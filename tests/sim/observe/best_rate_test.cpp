#include "sim/observe/analysis/best_rate.hpp"

#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

/// A flow of 100 requests for each of so many RISCs, all to one tile.
void add_flows(std::vector<Flow>& flows, TransferKind kind, int riscs, std::uint64_t request_bytes,
               NocCoord remote = {0, 0}) {
    for (int risc = 0; risc < riscs; ++risc)
        flows.push_back({kind,
                         0,
                         {1 + risc % 7, 2 + risc / 7},
                         Processor::brisc,
                         remote,
                         std::nullopt,
                         100,
                         100 * request_bytes});
}

Bound best_of(TransferKind kind, int riscs, std::uint64_t request_bytes, const Settings& settings = {}) {
    std::vector<Flow> flows;
    add_flows(flows, kind, riscs, request_bytes);
    const ChipSpec chip = load_chip("p150", settings);
    return find_best_rate(flows, chip, ChipMap(chip)).value();
}

TEST_CASE("many large transfers could at best fill the pins of every bank", "[best_rate]") {
    const Bound best = best_of(GENERATE(TransferKind::read, TransferKind::write), 70, 2048);
    CHECK(best.gbps == Approx(8 * 2 * 32));
    CHECK(best.cause == "the DRAM channels");
}

TEST_CASE("a few RISCs could at best fill a link each, less the headers", "[best_rate]") {
    const Bound best = best_of(TransferKind::read, 2, 2048);
    CHECK(best.gbps == Approx(2 * 64 * 1.35 * 32 / 33));
    CHECK(best.cause == "the cores' own links");
}

TEST_CASE("small reads could at best keep every endpoint's intake busy", "[best_rate]") {
    const Bound best = best_of(TransferKind::read, 70, 64);
    CHECK(best.gbps == Approx(24 * 2 * 64 / 16.4 * 1.35));
    CHECK(best.cause == "the DRAM endpoints");
}

TEST_CASE("the maximum flow finds a narrow cut between DRAM and the cores", "[best_rate]") {
    // One column of ten cores is left, and each has a link on each NoC.
    const Settings one_column{{"harvested_columns", "[2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16]"},
                              {"dispatch", "none"},
                              {"clock_mhz", "300"}};
    const Bound best = best_of(GENERATE(TransferKind::read, TransferKind::write), 30, 2048, one_column);
    CHECK(best.gbps == Approx(10 * 2 * 64 * 0.3 * 32 / 33));
    CHECK(best.cause == "the links to and from DRAM");
}

TEST_CASE("reads and writes share the pins, and traffic between cores comes on top", "[best_rate]") {
    const ChipSpec chip = load_chip("p150");
    std::vector<Flow> flows;
    CHECK_FALSE(find_best_rate(flows, chip, ChipMap(chip)));
    add_flows(flows, TransferKind::read, 70, 2048);
    add_flows(flows, TransferKind::write, 70, 2048);
    CHECK(find_best_rate(flows, chip, ChipMap(chip)).value().gbps == Approx(512));
    add_flows(flows, TransferKind::write, 70, 2048, {5, 5});
    CHECK(find_best_rate(flows, chip, ChipMap(chip)).value().gbps == Approx(768));
}

}  // namespace
}  // namespace stripesim
