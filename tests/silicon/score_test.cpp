#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "sim/study/score/error_summary.hpp"
#include "sim/support/system/temp_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

/// Made-up rows in the form of Tenstorrent's tables. Only the latencies and the last row's count differ.
std::string one_to_one_table(const std::string& line_end) {
    std::string text =
        "Transaction Size (bytes),Number of Transactions,Memory type,Mechanism,Pattern,Same axis,"
        "Stateful,Loopback,Number of subordinates,NoC Index,Latency (cycles)" +
        line_end;
    for (const auto& [size_and_count, cycles] :
         {std::pair{"16384,64", "17000"}, {"16384,64", "34000.0"}, {"16384,1024", "268000"}}) {
        text +=
            std::string(size_and_count) + ",L1,unicast,one_to_one,True,False,False,0,0," + cycles + line_end;
    }
    return text;
}

ProcessResult score_table(const std::string& text, const std::string& most_mib = "1") {
    const TempFolder folder;
    folder.write("Blackhole/Noc Estimator - L1 One to One.csv", text);
    return run_stripesim({"score", folder.path(), "--most-mib", most_mib, "--json", "-"});
}

nlohmann::json errors_of_set(const nlohmann::json& score, const std::string& name) {
    for (const auto& set : score["sets"]) {
        if (set["name"] == name) return set["all"];
    }
    return {};
}

}  // namespace

TEST_CASE("A quantile interpolates between its neighbours", "[score]") {
    CHECK(quantile({4, 1, 3, 2}, 0.5) == 2.5);
    CHECK(quantile({0, 10}, 0.9) == 9);
    CHECK(quantile({7}, 1) == 7);
}

TEST_CASE("The scorer predicts a row from its set-up alone", "[score]") {
    const auto score = nlohmann::json::parse(score_table("\xEF\xBB\xBF" + one_to_one_table("\r\n")).out);
    REQUIRE(score["rows"].size() == 3);
    const double predicted = score["rows"][0]["predicted_cycles"];
    CHECK(predicted == Approx(64 * 16384 / 62.6 + 200).epsilon(0.02));
    CHECK(score["rows"][1]["predicted_cycles"] == predicted);
    CHECK(errors_of_set(score, "Noc Estimator")["worst"].get<double>() == Approx(1 - predicted / 34000));
}

TEST_CASE("A table gives the same score however its lines end and its cells are typed", "[score]") {
    const auto sets = [](const std::string& text) {
        return nlohmann::json::parse(score_table(text).out)["sets"];
    };
    const auto clean = sets(one_to_one_table("\n"));
    CHECK(sets(one_to_one_table("\r") + ",,,\r") == clean);
    CHECK(sets(boost::to_upper_copy(boost::replace_all_copy(one_to_one_table("\n"), ",", ", "))) == clean);
}

TEST_CASE("A large row is scaled from a window, which gives what a whole run does", "[score]") {
    const auto large_row = [](const std::string& most_mib) {
        return nlohmann::json::parse(score_table(one_to_one_table("\n"), most_mib).out)["rows"][2];
    };
    const auto whole = large_row("16");
    const auto scaled = large_row("5");
    CHECK(whole["scale"] == 1);
    CHECK(scaled["scale"] == 4);
    CHECK(scaled["predicted_cycles"].get<double>() ==
          Approx(whole["predicted_cycles"].get<double>()).epsilon(0.005));
    CHECK(large_row("0.001")["scale"] == 1024);
}

TEST_CASE("The scorer names the line and column of a cell that it cannot use", "[score]") {
    const auto process =
        score_table(one_to_one_table("\n") + "many,1,L1,unicast,one_to_one,True,False,False,0,0,9\n");
    CHECK(process.status == 2);
    CHECK_THAT(process.err, ContainsSubstring(".csv:5: 'Transaction Size (bytes)' is 'many'"));
    CHECK_THAT(score_table("").err, ContainsSubstring("no known table"));
}

TEST_CASE("The scorer runs an op's call, and scores only the rows of the same kernels", "[score][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const auto row = [](const std::string& id, int ns, const std::string& same, const std::string& memory) {
        return fmt::format(
            "{},n150,8x8,1000,unary,\"ttnn.relu(T((64, 96), ttnn.bfloat16, ttnn.TILE_LAYOUT, "
            "ttnn.{}_MEMORY_CONFIG))\","
            "kernel_ns,{},{}\r\n",
            id, memory, ns, same);
    };
    const TempFolder folder;
    const std::string heading = "id,chip,grid,clock_mhz,family,call,metric,value,same_kernels\r\n";
    folder.write("ops/made_up.csv", heading + row("a", 4000, "yes", "DRAM") + row("b", 3000, "yes", "L1") +
                                        row("c", 9, "no", "DRAM"));
    const auto score = nlohmann::json::parse(
        run_stripesim({"score", folder.path(), "--python", *python, "--json", "-"}).out);
    REQUIRE(score["rows"].size() == 3);
    CHECK(score["rows"][2]["scored"] == false);
    CHECK(errors_of_set(score, "Ops")["count"] == 2);
    CHECK(errors_of_set(score, "Ops")["worst"] < 1);
    CHECK(score["op_winners"] == nlohmann::json{{"pairs", 1}, {"right", 1}});

    folder.write("ops/made_up.csv", heading + row("a", 4000, "yes", "DRAM") + row("b", 3000, "yes", "NO"));
    const auto failed = run_stripesim({"score", folder.path(), "--python", *python});
    CHECK(failed.status == 2);
    CHECK_THAT(failed.err,
               ContainsSubstring("made_up.csv:3: this call failed") && ContainsSubstring("NO_MEMORY_CONFIG"));
}

TEST_CASE("The traces and a sample of the tables are predicted within their limits", "[score][silicon]") {
    const auto folder = reference_data_or_skip("silicon");
    if (!folder) return;
    const auto process =
        run_stripesim({"score", *folder, "--sample", "12", "--most-mib", "16", "--json", "-"});
    REQUIRE(process.status == 0);
    const auto score = nlohmann::json::parse(process.out);
    const auto error = [&](const char* set, const char* statistic) {
        return errors_of_set(score, set).at(statistic).get<double>();
    };
    CHECK(error("Multi-core traces", "mean") <= 0.02);
    CHECK(error("Multi-core traces", "worst") <= 0.07);
    CHECK(error("One-core traces", "mean") <= 0.03);
    CHECK(error("Noc Estimator, 2 KiB and more", "median") <= 0.025);
    CHECK(error("Noc Estimator, 2 KiB and more, run whole", "nine_in_ten") <= 0.08);
    CHECK(error("Noc Estimator", "median") <= 0.04);
    CHECK(error("Noc Estimator", "nine_in_ten") <= 0.15);
    CHECK(error("Row arbitration", "worst") <= 0.05);
    if (!errors_of_set(score, "Ops").is_null()) CHECK(error("Ops", "median") <= 0.07);
}

}  // namespace stripesim::test
