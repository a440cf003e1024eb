#include "sim/replay/omissions.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/support/system/temp_folder.hpp"
#include "tests/sim/replay/trace_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

/// A letter for each call: `s` sets the id, `r` reads, `B` waits for an id, and `F` for every read.
std::string reads_with_ids(std::string_view calls, int bytes = 2048) {
    TraceText text;
    text.risc("NCRISC", {1, 2});
    for (const char call : calls) {
        if (call == 's') text.call("READ_SET_TRID", 60);
        if (call == 'r') text.call("READ", 60, {0, 11}, bytes);
        if (call == 'B') text.call("READ_BARRIER_WITH_TRID", 200);
        if (call == 'F') text.read_barrier(200);
    }
    return text.end().json();
}

/// For each barrier on an id, how many reads it waits for.
std::vector<int> reads_awaited(const RiscTrace& risc) {
    std::vector<int> counts;
    for (std::ptrdiff_t position = 0; const TraceRecord& record : risc.records) {
        const auto end = record.awaits_before ? static_cast<std::ptrdiff_t>(*record.awaits_before) : position;
        if (record.call.with_id) {
            counts.push_back(static_cast<int>(std::ranges::count(
                risc.records.begin(), risc.records.begin() + end, "READ", &TraceRecord::type)));
        }
        ++position;
    }
    return counts;
}

std::string saturated_trace() {
    TraceText text;
    text.risc("BRISC", {1, 2}).call("WRITE_", 60, {2, 2}, 8160).call("READ", 60, {2, 2}, 8160).end();
    return text.risc("NCRISC", {1, 2})
        .call("READ", 60, {2, 2}, 8160)
        .call("READ", 60, {2, 2}, 8128)
        .end()
        .json();
}

}  // namespace

TEST_CASE("A barrier on one id waits for the oldest block of transfers", "[replay]") {
    const auto [calls, awaited, guessed] = GENERATE(table<const char*, std::vector<int>, bool>({
        {"srr srr B srr B B", {2, 4, 6}, false},
        {"srrr sr B srr B B", {3, 4, 6}, false},
        {"srr srr B srr B F", {2, 4}, true},
        {"srsr srsr B srsr B B", {2, 4, 6}, false},
        {"rr rr rr B rr B B B", {2, 4, 6, 8}, false},
        {"rrr rrr B r B B", {3, 6, 7}, false},
        {"rr rr B B  r r B r B B", {2, 4, 5, 6, 7}, false},
        {"rrr F  rr rr B B", {5, 7}, false},
        {"rrrr B rr B", {4, 6}, false},
        {"B rr B rr B rr B B", {0, 0, 2, 4, 6}, false},
        {"B rr B rr B rr F", {0, 0, 2}, true},
    }));
    CAPTURE(calls);
    Trace trace = parse_trace(reads_with_ids(calls), "trace.json");
    std::vector<Finding> findings;
    find_awaited_transfers(trace, findings);
    CHECK(reads_awaited(trace.riscs[0]) == awaited);
    CHECK(findings.size() == (guessed ? 1 : 0));
}

TEST_CASE("A barrier on one id ends with its own block, while the next is in flight", "[replay]") {
    const Launch result = replayed(reads_with_ids("srr srr B B", 16384), "p150", {.timelines = true});
    const auto& transfers = result.traffic.transfers;
    const auto& waits = result.riscs[0].waits;
    REQUIRE(waits.size() == 2);
    CHECK(waits[0].end == transfers[1].completed);
    CHECK(waits[1].end == transfers[3].completed);
}

TEST_CASE("A barrier on one id leaves in flight what its record says", "[replay]") {
    auto records = nlohmann::json::parse(reads_with_ids("rrrrr B F"));
    records[6]["left_in_flight"] = 3;
    Trace trace = parse_trace(records.dump(), "trace.json");
    std::vector<Finding> findings;
    find_awaited_transfers(trace, findings);
    CHECK(reads_awaited(trace.riscs[0]) == std::vector{2});
}

TEST_CASE("A long gap after a write with an id is kept, since its barrier leaves no record", "[replay]") {
    TraceText text;
    text.risc("BRISC", {1, 2});
    for (int write = 0; write < 8; ++write) text.call("WRITE_WITH_TRID", write == 5 ? 900 : 60, {2, 2}, 64);
    CHECK(replayed(text.end().json()).cycles() == 50 + 7 * 60 + 900);
}

TEST_CASE("A size that the profiler cut to 8160 is refused until it is given", "[replay]") {
    const TempFolder folder;
    const auto file = folder.write("trace.json", saturated_trace());
    const auto refused = run_stripesim({"replay", file, "--chip", "p150"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, ContainsSubstring("8160") && ContainsSubstring("--large-bytes BRISC.READ=BYTES"));

    const auto given =
        run_stripesim({"replay", "--large-bytes", "ncrisc.read=64KiB", "--large-bytes", "WRITE=20000",
                       "--large-bytes", "16384", file, "--chip", "p150", "--json", "-"});
    const auto result = nlohmann::json::parse(given.out);
    CHECK(result["bytes_read"] == 65536 + 16384 + 8128);
    CHECK(result["bytes_written"] == 20000);
}

TEST_CASE("A size that cannot be that of a cut transfer is refused", "[replay]") {
    const auto refusal_of = [](const char* size) {
        return replay_refusal(saturated_trace(), "p150", {.large_bytes = {size}});
    };
    for (const char* size : {"8128", "2MiB", "many", "", "READ="})
        CHECK_THAT(refusal_of(size), ContainsSubstring("expected 8129 to 1572864 bytes"));
    CHECK_THAT(refusal_of("RAED=16384"), ContainsSubstring("'RAED' is no RISC"));
    CHECK_THAT(refusal_of("BRISC=16384"), ContainsSubstring("NCRISC.READ=BYTES"));
}

TEST_CASE("A cut size of one packet is known on Wormhole, whose packets hold 8192 bytes", "[replay]") {
    TraceText text;
    text.risc("NCRISC", {1, 2})
        .call("READ_SET_STATE", 60, {2, 2}, 8160)
        .call("READ_WITH_STATE_AND_TRID", 60)
        .end();
    CHECK(replayed(text.json(), "n150").traffic.bytes_read == 8192);
    CHECK_THAT(replay_refusal(text.json(), "p150"), ContainsSubstring("--large-bytes"));
}

TEST_CASE("A cut size is the step between addresses, where they are recorded and even", "[replay]") {
    const auto trace = [](const std::vector<int>& slots) {
        TraceText text;
        text.risc("NCRISC", {1, 2});
        for (const int slot : slots)
            text.call("READ", 60, {2, 2}, 8160, fmt::format(R"(,"src_addr":{})", 100'000 + slot * 24576));
        return text.end().json();
    };
    const Launch result = replayed(trace({0, 1, 2, 0, 1}));
    CHECK(result.traffic.bytes_read == 5UL * 24576);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].code == "trace-guessed-size");
    CHECK_THAT(replay_refusal(trace({0, 1, 0, 1})), ContainsSubstring("--large-bytes"));
    CHECK_THAT(replay_refusal(trace({0, 1, 3})), ContainsSubstring("--large-bytes"));
}

TEST_CASE("A write of several packets starts when its call does, however late the call returned",
          "[replay]") {
    TraceText text;
    text.risc("BRISC", {1, 2})
        .call("WRITE_", 800, {2, 2}, 8160)
        .call("WRITE_BARRIER_START", 500)
        .call("WRITE_BARRIER_END", 60);
    const Launch result = replayed(text.end().json(), "p150", {.timelines = true, .large_bytes = {"64KiB"}});
    CHECK(result.traffic.transfers.at(0).transfer.issued <= 50 + 60);
}

}  // namespace stripesim::test
