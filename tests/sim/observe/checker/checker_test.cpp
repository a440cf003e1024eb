#include "tests/kernels/run_kernels.hpp"
#include "tests/sim/observe/checker/cases.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

TEST_CASE("a circular buffer's rules are enforced, whichever RISC is first", "[checker]") {
    check_faults(
        "cbs",
        {
            {"reserve_beyond_capacity", "cb-capacity", {"3 pages", "only 2 pages"}},
            {"starved_consumer",
             "cb-starved",
             {"waits for 3 pages", "holds 2", "NCRISC of core (0,0), has returned"}},
            {"never_popped", "cb-full", {"0 of 2 free"}},
            {"two_consumers", "cb-two-consumers", {"NCRISC of core (0,0)"}},
            {"two_consumers_and_luck", "cb-two-consumers", {"NCRISC of core (0,0)"}},
            {"two_producers_in_turn", "cb-two-producers", {"wrong page"}},
            {"pointer_steps_over_the_end", "cb-wrap", {"from page 2", "lands exactly on the end"}},
            {"push_without_reserve", "cb-overflow"},
            {"pop_more_than_waited_for", "cb-underflow"},
            {"undefined_cb", "cb-undefined", {"CB 9"}},
            {"pointer_of_undefined_cb", "cb-undefined", {"CB 9"}},
            {"deadlock_between_cbs", "deadlock", {"of CB 0", "of CB 1"}},
            {"chain_of_waits",
             "semaphore-starved",
             {"stuck behind it: BRISC of core (0,0), in cb_wait_front"}},
            {"transfer_overruns_cb", "cb-overrun", {"112 bytes past the end of CB 2", "into CB 3"}},
            {"transfer_lands_in_next_cb", "cb-overrun", {"64 bytes past the end of CB 0", "into CB 1"}},
            {"stores_run_into_next_cb", "cb-overrun", {"4 bytes past the end of CB 0"}},
            {"write_overruns_remote_cb", "cb-overrun", {"64 bytes past the end of CB 0"}},
        });
}

TEST_CASE("a race is found even in a run that wins it", "[checker]") {
    check_faults(
        "races",
        {
            {"published_before_landed", "published-before-landed", {"cb_push_back", "noc_async_read"}},
            {"loaded_before_landed", "used-before-landed"},
            {"wrong_kind_of_barrier", "used-before-landed", {"noc_async_write_barrier", "does not settle"}},
            {"barrier_for_another_id", "used-before-landed", {"transaction id 2"}},
            {"barrier_that_does_not_count_the_read", "used-before-landed"},
            {"race_after_a_long_computation", "source-reused"},
            {"source_stored_to", "source-reused"},
            {"source_popped", "source-reused", {"cb_pop_front releases"}},
            {"posted_source_refilled", "source-reused", {"posted"}},
            {"exit_with_write_in_flight", "exit-in-flight", {"noc_async_write"}},
            {"exit_with_read_in_flight", "exit-in-flight"},
            {"exit_with_atomic_in_flight", "exit-in-flight"},
            {"signal_on_another_vc", "used-before-landed"},
            {"unicast_signal_after_multicast", "used-before-landed"},
            {"signal_before_the_data", "data-race"},
            {"dram_published_after_a_flush", "used-before-landed", {"buffer 'output'"}},
            {"dram_shared_without_a_signal", "data-race"},
            {"slot_overwritten_without_credit", "data-race"},
            {"page_read_beyond_the_wait", "data-race"},
            {"two_riscs_share_a_word", "data-race"},
            {"two_reads_into_one_slot", "overlapping-transfers"},
            {"overlap_that_is_then_read", "overlapping-transfers", {"then reads them"}},
            {"stored_word_sent_at_once", "store-not-landed"},
            {"two_riscs_read_on_one_noc", "noc-shared", {}, 1},
        });
}

TEST_CASE("mistakes with multicasts and semaphores are found", "[checker]") {
    check_faults("signals",
                 {
                     {"wrong_receiver_count", "multicast-count", {"num_dests = 3", "reaches 2 cores"}},
                     {"sender_counted_without_loopback", "multicast-count", {"besides the sender"}, 1},
                     {"corners_for_the_other_noc", "multicast-corners", {"NoC 1"}},
                     {"unicast_inside_a_link", "multicast-link"},
                     {"link_left_open", "multicast-link"},
                     {"link_blocks_another_sender", "multicast-link", {}, 1},
                     {"missed_semaphore_value",
                      "semaphore-missed",
                      {"exactly 1", "became 1 at cycle", "became 2 at cycle"}},
                     {"count_passes_the_exact_value", "semaphore-missed"},
                     {"reset_after_asking", "semaphore-missed", {"can be lost"}},
                     {"too_few_signals",
                      "semaphore-starved",
                      {"at least 3, and it is 2", "2 RISCs that signalled it have returned"}},
                     {"deadlock_between_cores", "deadlock", {"core (0,0)", "core (1,0)"}},
                     {"multicast_semaphore_reused", "source-reused"},
                     {"credits_taken_while_more_come", "semaphore-not-atomic", {"semaphore 0"}},
                     {"own_semaphore_raised_by_a_store", "semaphore-not-atomic", {"noc_semaphore_inc"}},
                     {"semaphore_that_was_not_created", "semaphore-undefined", {"semaphore 2"}},
                     {"semaphore_past_the_last", "semaphore-undefined", {"semaphore 16", "core (1,0)"}},
                     {"counter_falls_while_it_is_sent", "source-reused"},
                     {"rising_word_sent_to_another_place", "source-reused"},
                     {"rising_counter_overtakes_its_data", "source-reused"},
                 });
}

TEST_CASE("a page is used only by who holds it", "[checker]") {
    check_faults(
        "pages",
        {
            {"consumer_takes_the_write_pointer", "cb-not-held", {"page 0 of CB 1", "since the pop"}},
            {"producer_takes_the_read_pointer", "cb-not-held", {"since the push"}},
            {"filled_beyond_the_reservation", "cb-not-held", {"page 1 of CB 1", "not among those reserved"}},
            {"loaded_after_the_pop", "cb-not-held", {"since the pop"}},
            {"sent_after_the_push", "cb-not-held", {"since the push"}},
            {"pushed_while_it_is_sent", "source-reused", {"cb_push_back hands over"}},
            {"another_core_fills_beyond_the_reservation", "cb-not-held", {"NCRISC of core (1,0)"}},
            {"another_core_reads_after_the_pop", "cb-not-held", {"since the pop"}},
            {"popped_and_never_read", "cb-unread", {"page 1 of CB 1"}},
        });
    check_legal("pages", {"consumer_changes_its_page_in_place", "producer_looks_at_what_it_pushed",
                          "pointer_set_by_the_kernel", "scratch_that_is_pushed_once",
                          "shard_filled_by_both_riscs_and_pushed_by_one"});
}

TEST_CASE("a command is held to the NIU's limits and errata, at its call", "[checker]") {
    check_faults("commands",
                 {
                     {"one_packet_that_is_two", "bad-argument", {"16448 bytes", "holds 16384"}, 1},
                     {"no_bytes", "bad-argument", {"no bytes"}},
                     {"transaction_id_of_five_bits", "bad-argument", {"id 16"}},
                     {"unicast_on_a_multicast_vc", "bad-argument", {"VC 4"}},
                     {"vc_of_four_bits", "bad-argument", {"VC 9"}},
                     {"loopback_to_the_sender_alone", "bad-argument", {"only receiver"}},
                     {"unicast_to_a_rectangle", "bad-argument", {"multicast's address"}},
                     {"move_onto_itself", "transfer-overlaps-itself", {"by only 64"}},
                     {"more_reads_than_an_id_counts", "transaction-id", {"more than 255"}},
                     {"multicast_under_an_awaited_id", "transaction-id", {"id 2"}},
                     {"dram_buffer_sought_in_l1", "buffer-overrun", {"which is in DRAM"}},
                     {"id_left_set_for_writes", "state-left"},
                     {"inline_write_to_l1", "noc-erratum"},
                     {"cached_word_loaded_again", "stale-load"},
                     {"page_before_the_first", "buffer-overrun", {"before the start of buffer 'output'"}},
                 });
    check_legal("commands", {"barrier_written_by_hand"});
    CHECK(GuestCase("commands", "inline_write_to_l1").run({{"chip.preset", "n150"}}).findings.empty());
}

TEST_CASE("bad addresses, arguments and instructions are found", "[checker]") {
    check_faults("memory",
                 {
                     {"misaligned_transfer", "misaligned-transfer", {"modulo 64", "leaves 32", "leaves 0"}},
                     {"misaligned_write_to_l1", "misaligned-transfer", {"modulo 16"}},
                     {"misaligned_store", "misaligned-access", {"4-byte store"}},
                     {"misaligned_load", "misaligned-access", {"2-byte load"}},
                     {"page_past_the_last", "buffer-overrun", {"'input'", "10 pages"}},
                     {"page_in_the_next_buffer", "buffer-overrun", {"into buffer 'output'"}},
                     {"shard_on_a_core_without_one", "buffer-overrun", {"'shards'"}},
                     {"null_pointer_store", "reserved-memory"},
                     {"argument_out_of_range", "arg-out-of-range", {"argument 3", "given 3"}},
                     {"argument_array_out_of_range", "arg-out-of-range", {"common runtime argument 5"}},
                     {"stack_overflow", "stack-overflow", {"8192 of local RAM"}},
                     {"coordinate_off_the_grid", "bad-target", {"(40,2)", "off the grid"}},
                     {"core_fused_off", "bad-target", {"fused off"}},
                     {"past_the_end_of_l1", "bad-target", {"its L1"}},
                     {"past_the_end_of_a_bank", "bad-target", {"DRAM bank"}},
                     {"store_to_nowhere", "bad-address", {"0x180000"}},
                     {"illegal_instruction", "illegal-instruction", {"0x0000007b"}},
                     {"trap", "trap"},
                     {"wild_jump", "wild-jump"},
                     {"failed_assert", "assert-failed", {"me != reader0 || fixed"}},
                     {"endless_loop", "endless-loop"},
                     {"flag_never_set", "hang", {"stays 0"}},
                     {"flag_never_set_while_counting", "hang", {"stays 0"}},
                     {"flag_never_set_with_a_back_off", "hang", {"stays 0"}},
                 });
}

TEST_CASE("legal patterns raise nothing, and take the same time unchecked", "[checker]") {
    check_legal("cbs", {"scratch_cb_and_unwritten_pages", "cb_over_a_shard", "own_consumer_with_uneven_steps",
                        "polling_a_cb", "neighbouring_cbs_filled_by_one_loop"});
    check_legal("races",
                {"source_reused_after_an_answer", "write_then_read_on_one_vc", "order_through_a_third_core",
                 "plain_words_as_flags", "flag_polled_between_computations", "polling_a_remote_flag",
                 "dram_updated_in_place"});
    check_legal("signals",
                {"multicast_handshake", "senders_take_turns_with_loopback", "gather_of_many_signals"});
    check_legal("memory", {"long_computation", "zeros_and_free_memory"});
}

TEST_CASE("a read from DRAM offset 32 is aligned on Wormhole", "[checker]") {
    CHECK(GuestCase("memory", "misaligned_transfer").run({{"chip.preset", "n150"}}).findings.empty());
}

TEST_CASE("two RISCs may share a NoC in dynamic mode", "[checker]") {
    CHECK(GuestCase("races", "two_riscs_read_on_one_noc").run({{"noc_mode", "dynamic"}}).findings.empty());
}

TEST_CASE("pages that a compute stand-in pushes count as written by it", "[checker]") {
    const auto codes = [](const std::string& fixed) {
        const Launch result =
            GuestCase("cbs", "output_sent_before_the_wait").run({{"fixed", fixed}, {"computes", "1"}});
        return result.findings.empty() ? "" : result.findings[0].code;
    };
    CHECK(codes("0") == "data-race");
    CHECK(codes("1").empty());
}

TEST_CASE("cores that are stuck alike give one finding", "[checker]") {
    const Launch result = GuestCase("cbs", "starved_on_every_core").run({});
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].cores == std::vector<LogicalCoord>{{0, 0}, {1, 0}, {2, 0}});
}

TEST_CASE("circular buffers that do not fit give the L1 map", "[checker]") {
    const GuestCase guest("cbs", "reserve_beyond_capacity");
    const Launch result = guest.run({{"cbs.0.total_size", "819200"}, {"cbs.1.total_size", "819200"}});
    REQUIRE(result.findings.size() == 1);
    CAPTURE(result.findings[0].message);
    CHECK(result.findings[0].code == "l1-overflow");
    CHECK(result.findings[0].where.line > 0);
    CHECK_THAT(result.findings[0].message, ContainsSubstring("CB 0") && ContainsSubstring("CB 1"));
    CHECK(guest.run({{"cbs.0.total_size", "409600"}, {"cbs.1.total_size", "819200"}}).findings.empty());
}

TEST_CASE("an overlap of transfers is an error only if its bytes are read", "[checker]") {
    const auto [name, is_error] =
        GENERATE(std::pair("two_reads_into_one_slot", false), std::pair("overlap_that_is_then_read", true),
                 std::pair("overlap_that_is_replaced_before_it_is_read", false));
    const Launch result = GuestCase("races", name).run({});
    CHECK(result.findings.size() == 1);
    CHECK(result.has_errors() == is_error);
}

TEST_CASE("a scenario can allow a code, but not one that ends a run", "[checker]") {
    const GuestCase guest("races", "source_popped");
    CHECK(guest.run({{"allow", "['source-reused']"}}).findings.empty());
    CHECK(guest.run({{"allow", "['data-race']"}}).has_errors());
    CHECK_THROWS_WITH(guest.run({{"allow", "['source-resued']"}}),
                      ContainsSubstring("Did you mean 'source-reused'"));
    CHECK_THROWS_WITH(guest.run({{"allow", "['deadlock']"}}), ContainsSubstring("cannot be allowed"));
}

TEST_CASE("without the checker a race passes and a hang is still explained", "[checker]") {
    CHECK(GuestCase("races", "source_popped").run({}, false).findings.empty());
    CHECK(GuestCase("cbs", "starved_consumer").run({}, false).findings.at(0).code == "cb-starved");
}

}  // namespace stripesim::test
