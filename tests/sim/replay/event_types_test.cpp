// The records here are as tt-metal's dataflow_api.h and the JSON writer in its profiler.cpp give them.
#include <algorithm>

#include "sim/support/names.hpp"
#include "tests/sim/replay/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

constexpr NocCoord event_caller{1, 2};
constexpr NocCoord event_peer{5, 4};
constexpr NocCoord no_tile{-1, -1};

TraceText event_trace() { return TraceText().risc("BRISC", event_caller); }

Launch with_transfers(TraceText& text) { return replayed(text.end().json(), "p150", {.timelines = true}); }

}  // namespace

TEST_CASE("Each event that names its target makes one transfer to it", "[replay]") {
    using enum TransferKind;
    const auto [type, recorded_bytes, kind, bytes] = GENERATE(
        table<const char*, int, TransferKind, std::uint32_t>({{"READ", 2048, read, 2048},
                                                              {"WRITE_", 2048, write, 2048},
                                                              {"WRITE_WITH_TRID", 2048, write, 2048},
                                                              {"WRITE_INLINE", 32, inline_write, 4},
                                                              {"SEMAPHORE_SET_REMOTE", 32, write, 4},
                                                              {"SEMAPHORE_INC", 0, atomic_increment, 4}}));
    CAPTURE(type);
    const Launch result = with_transfers(event_trace().noc(1).call(type, 60, event_peer, recorded_bytes));
    REQUIRE(result.traffic.transfers.size() == 1);
    const Transfer& transfer = result.traffic.transfers[0].transfer;
    CHECK(transfer.kind == kind);
    CHECK(transfer.remote == event_peer);
    CHECK(transfer.bytes == bytes);
    CHECK(transfer.noc == 1);
}

TEST_CASE("Each event with state goes where the state of its NoC points", "[replay]") {
    using enum TransferKind;
    const auto [set, set_bytes, use, use_tile, use_bytes, kind] =
        GENERATE(table<const char*, int, const char*, NocCoord, int, TransferKind>(
            {{"READ_SET_STATE", 2048, "READ_WITH_STATE", no_tile, 0, read},
             {"READ_SET_STATE", 0, "READ_WITH_STATE", no_tile, 2048, read},
             {"READ_SET_STATE", 2048, "READ_WITH_STATE_AND_TRID", no_tile, 0, read},
             {"READ_DRAM_SHARDED_SET_STATE", 2048, "READ_DRAM_SHARDED_WITH_STATE", no_tile, 0, read},
             {"WRITE_SET_STATE", 2048, "WRITE_WITH_STATE", no_tile, 0, write},
             {"WRITE_WITH_TRID_SET_STATE", 0, "WRITE_WITH_TRID_WITH_STATE", {0, 0}, 2048, write}}));
    CAPTURE(set, use);
    TraceText text = event_trace();
    text.call(set, 60, event_peer, set_bytes, R"(,"vc":2)").noc(1).call(set, 60, {7, 7}, 64);
    const Launch result = with_transfers(text.noc(0).call(use, 60, use_tile, use_bytes));
    REQUIRE(result.traffic.transfers.size() == 1);
    const Transfer& transfer = result.traffic.transfers[0].transfer;
    CHECK(transfer.kind == kind);
    CHECK(transfer.remote == event_peer);
    CHECK(transfer.bytes == 2048);
    CHECK(transfer.vc == 2);

    CHECK_THAT(replay_refusal(event_trace().call(use, 60, use_tile, use_bytes).json()),
               ContainsSubstring("has no target"));
    CHECK_THAT(replay_refusal(event_trace().call(set, 60, event_peer).call(use, 60, use_tile).json()),
               ContainsSubstring("has no size"));
}

TEST_CASE("Each barrier and flush waits for its own kind of transfer, on its own NoC", "[replay]") {
    const auto [type, awaited] =
        GENERATE(table<const char*, Names>({{"READ_BARRIER_START", {"READ"}},
                                            {"READ_BARRIER_WITH_TRID", {"READ"}},
                                            {"WRITE_BARRIER_START", {"WRITE_"}},
                                            {"WRITE_BARRIER_WITH_TRID", {"WRITE_"}},
                                            {"WRITE_FLUSH", {"WRITE_"}},
                                            {"WRITE_FLUSH_WITH_TRID", {"WRITE_"}},
                                            {"ATOMIC_BARRIER", {"SEMAPHORE_INC"}},
                                            {"FULL_BARRIER", {"READ", "WRITE_", "SEMAPHORE_INC"}}}));
    const std::string transfer = GENERATE("READ", "WRITE_", "SEMAPHORE_INC");
    const int noc = GENERATE(0, 1);
    CAPTURE(type, transfer, noc);
    const Launch result =
        with_transfers(event_trace().call(transfer, 60, event_peer, 8000).noc(noc).call(type, 60));
    const bool waits = noc == 0 && std::ranges::count(awaited, transfer) > 0;
    REQUIRE(result.riscs[0].waits.size() == (waits ? 1 : 0));
    if (!waits) return;
    const Cycle early = result.traffic.transfers[0].completed - result.riscs[0].waits[0].end;
    CHECK((std::string(type).starts_with("WRITE_FLUSH") ? early > 0 : early == 0));
}

TEST_CASE("Each event that moves nothing takes its recorded time", "[replay]") {
    const std::string type = GENERATE("READ_SET_TRID", "WRITE_SET_TRID", "READ_BARRIER_END",
                                      "WRITE_BARRIER_END", "SEMAPHORE_SET", "UNDEF", "UNSUPPORTED");
    CAPTURE(type);
    const Launch result = with_transfers(event_trace().call(type, 777));
    CHECK(result.cycles() == 50 + 777);
    CHECK(result.traffic.transfers.empty());
    CHECK(result.findings.size() == (type.starts_with("UN") ? 1 : 0));
}

TEST_CASE("Each fabric event is refused", "[replay]") {
    const std::string type = GENERATE("UNICAST_WRITE", "UNICAST_INLINE_WRITE", "UNICAST_ATOMIC_INC",
                                      "FUSED_UNICAST_ATOMIC_INC", "MULTICAST_WRITE", "MULTICAST_ATOMIC_INC",
                                      "UNICAST_SCATTER_WRITE", "ROUTING_FIELDS_1D", "ROUTING_FIELDS_2D");
    CHECK_THAT(replay_refusal(event_trace().call("FABRIC_" + type, 60, event_peer, 64).json()),
               ContainsSubstring("multi-chip"));
}

TEST_CASE("Each event that signals a core ends its semaphore wait", "[replay]") {
    const std::string type =
        GENERATE("SEMAPHORE_SET", "SEMAPHORE_INC", "SEMAPHORE_SET_REMOTE", "WRITE_INLINE", "WRITE_");
    CAPTURE(type);
    TraceText text = event_trace();
    text.call("SEMAPHORE_WAIT", 50'000).end();
    text.risc("NCRISC", type == "SEMAPHORE_SET" ? event_caller : event_peer, 2000)
        .call(type, 60, event_caller, 32);
    const Launch result = with_transfers(text);
    const Cycle released = result.riscs[0].waits.at(0).end;
    CHECK(released > 2000);
    CHECK(released <=
          (type == "SEMAPHORE_SET" ? result.riscs[1].end : result.traffic.transfers.at(0).completed));
}

TEST_CASE("A semaphore multicast reaches the whole rectangle of which the profiler wrote a corner",
          "[replay]") {
    const std::string type = GENERATE("SEMAPHORE_SET_MULTICAST", "SEMAPHORE_INC_MULTICAST");
    const int noc = GENERATE(0, 1);
    const std::string clue = GENERATE("data before", "data after", "reports", "waits", "its own fields");
    CAPTURE(type, noc, clue);
    const Rectangle rectangle = noc == 0 ? Rectangle{{2, 3}, {3, 4}} : Rectangle{{3, 4}, {2, 3}};

    TraceText text;
    text.noc(noc).risc("BRISC", event_caller, 2000);
    if (clue == "data before") text.multicast(rectangle, 2048);
    if (clue == "its own fields") {
        text.multicast(rectangle, 32, type);
    } else {
        text.call(type, 60, type == "SEMAPHORE_SET_MULTICAST" ? rectangle.start : rectangle.end, 32);
    }
    if (clue == "data after") text.multicast(rectangle, 2048);
    for (const NocCoord tile : {NocCoord{2, 3}, {2, 4}, {3, 3}, {3, 4}}) {
        text.end().risc("BRISC", tile);
        if (clue == "reports") text.call("SEMAPHORE_INC", 60, event_caller);
        text.call("SEMAPHORE_WAIT", 50'000);
    }
    if (clue != "waits") text.end().risc("BRISC", {7, 7}).call("SEMAPHORE_WAIT", 100);

    const Launch result = with_transfers(text);
    const auto& transfers = result.traffic.transfers;
    const auto signal = std::ranges::find_if(transfers, [](const TransferSpan& span) {
        return span.transfer.local == event_caller && span.transfer.bytes == 4;
    });
    REQUIRE(signal != transfers.end());
    CHECK(signal->transfer.multicast == rectangle);
    for (std::size_t risc = 1; risc <= 4; ++risc) {
        const Cycle released = result.riscs[risc].waits.at(0).end;
        CHECK((signal->transfer.issued < released && released < signal->completed));
    }
    REQUIRE(result.findings.size() == (clue == "reports" || clue == "waits" ? 1 : 0));
    for (const Finding& finding : result.findings) CHECK(finding.code == "trace-guessed-rectangle");
}

TEST_CASE("A semaphore multicast whose rectangle nothing shows is refused", "[replay]") {
    CHECK_THAT(replay_refusal(event_trace().call("SEMAPHORE_SET_MULTICAST", 60, event_peer, 32).end().json()),
               ContainsSubstring("only one corner") && ContainsSubstring("'mcast_end_x'"));
}

TEST_CASE("A multicast to the sender alone loops back", "[replay]") {
    CHECK(with_transfers(event_trace().multicast({event_caller, event_caller}, 2048)).traffic.bytes_written ==
          2048);
}

}  // namespace stripesim::test
