#include <bit>
#include <cstring>
#include <set>

#include "models/memory/l1_use.hpp"
#include "models/support/archive.hpp"
#include "sim/device/capture/memory_image.hpp"
#include "tests/sim/device/ttnn_user.hpp"

namespace stripesim::test {
namespace {

/// A user who has captured the one launch of own_kernels.py.
struct CapturingUser : TtnnUser {
    ProcessResult capture(const std::filesystem::path& python, const std::string& chip,
                          const std::string& writer = own_writer) {
        options.insert(options.end(), {"--capture", "captures"});
        write("place.h", "#define PLACE tile\n");
        return exec(
            python, chip, "own_kernels.py",
            {write("reader.cpp", reader), write("writer.cpp", writer), write("doubler.cpp", own_doubler)});
    }

    ProcessResult on_capture(const std::string& command, std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {command, file});
        return run_stripesim(arguments, path());
    }

    nlohmann::json run_alone(const std::string& setting) const {
        return nlohmann::json::parse(on_capture("run", {"--set", setting, "--json", "-"}).out);
    }

    std::string reader = own_reader;
    std::string file = "captures/0001-doubler.toml";
};

std::set<int> ports_in_use(const nlohmann::json& result) {
    std::set<int> ports;
    for (const auto& endpoint : result.at("endpoints")) {
        if (endpoint.at("requests") > 0) ports.insert(endpoint.at("port").get<int>());
    }
    return ports;
}

void check_same_findings(const CapturingUser& user) {
    const nlohmann::json found = user.result().at("findings");
    const nlohmann::json alone = user.run_alone("port=captured").at("findings");
    REQUIRE(found.size() == alone.size());
    REQUIRE_FALSE(found.empty());
    for (std::size_t k = 0; k < found.size(); ++k)
        for (const char* field : {"code", "message", "file", "line", "cycle"})
            CHECK(alone[k].at(field) == found[k].at(field));
}

std::string with_replaced(std::string text, const std::string& old_part, const std::string& new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

}  // namespace

TEST_CASE("an image stores a repeated block once, and refuses bytes that are cut short", "[capture]") {
    std::vector<std::uint8_t> kernel(8192 + 5);
    for (std::size_t at = 0; at < kernel.size(); ++at) kernel[at] = static_cast<std::uint8_t>(at * at >> 7U);
    const std::string flat = flatten({{{1, 2}, 64, kernel}, {{3, 4}, 128, kernel}});
    CHECK(flat.size() < kernel.size() + 200);

    const std::string file = deflated(flat);
    const MemoryImage image = unflatten(inflated(file));
    REQUIRE(image.size() == 2);
    CHECK((image[1].tile == NocCoord{3, 4} && image[1].address == 128 && image[1].bytes == kernel));
    CHECK_THROWS_AS(inflated(file.substr(0, file.size() - 1)), BadArchive);
    CHECK_THROWS_AS(unflatten(flat.substr(0, flat.size() - 1)), BadArchive);
}

TEST_CASE("a line of L1 is needed unless all of it was replaced before it was read", "[capture]") {
    L1Use use;
    use.start(80);
    use.read(0, 1);
    use.write(0, 40);
    use.read(16, 48);
    std::vector<bool> needed;
    for (const std::uint8_t line : use.lines()) needed.push_back((line & L1Use::needed) != 0);
    CHECK(needed == std::vector{true, false, true, true, false});
}

TEST_CASE("exec --capture leaves a file of the user's alone, and does not start the program", "[capture]") {
    const TempFolder user;
    user.write("captures/0001-mine.toml", "title = 'mine'\n");
    const ProcessResult ran =
        run_stripesim({"exec", "--capture", "captures", "--", "touch", "ran"}, user.path());
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("0001-mine.toml"));
    CHECK(read_file(user / "captures/0001-mine.toml") == "title = 'mine'\n");
    CHECK_FALSE(std::filesystem::exists(user / "ran"));
}

TEST_CASE("a capture runs from any folder, on other ports and constants", "[capture][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    const std::string chip = GENERATE("n150", "p150");
    CapturingUser user;
    user.options = {"--set", "chip.dram.read_latency_ns=333"};
    REQUIRE(user.capture(*python, chip).status == 0);
    check_captures_run_alike(user);
    const int cycles = user.result().at("cycles");

    std::filesystem::rename(user / "captures", user / "modèle 1");
    user.file = "modèle 1/0001-doubler.toml";
    for (const char* source : {"reader.cpp", "writer.cpp", "doubler.cpp"})
        std::filesystem::remove(user / source);
    CHECK(user.on_capture("check").status == 0);

    // Tile n holds 2n, and a bfloat16 is the top half of a float.
    REQUIRE(user.on_capture("run", {"--dump", "output=output.bin"}).status == 0);
    const std::string output = read_file(user / "output.bin");
    REQUIRE(output.size() == 8192);
    for (std::size_t at = 0; at < output.size(); at += 1024) {
        std::uint16_t half = 0;
        std::memcpy(&half, &output[at], sizeof half);
        const std::size_t tile = at / 2048;
        CHECK(std::bit_cast<float>(std::uint32_t{half} << 16U) == static_cast<float>(2 * tile));
    }

    CHECK(user.run_alone("port=tt-metal").at("cycles") == cycles);
    for (const int port : {0, 2}) {
        const auto result = user.run_alone("port=" + std::to_string(port));
        CHECK(ports_in_use(result) == std::set{port});
        CHECK(result.at("capture").at("same_output") == true);
    }
    // The reader waits for each of its four tiles in turn.
    const auto slower = user.run_alone("chip.dram.read_latency_ns=1333");
    CHECK(slower.at("ns").get<double>() - user.result().at("ns").get<double>() == Approx(4000).epsilon(0.1));

    const ProcessResult swept =
        user.on_capture("compare", {"--vary", "port=captured,nearest", "--json", "-"});
    CHECK(swept.status == 0);
    CHECK(nlohmann::json::parse(swept.out).at("cases").size() == 2);
    CHECK_THAT(user.on_capture("run", {"--set", "chip.preset=p100"}).err,
               ContainsSubstring("Capture the program again"));

    const auto damaged = files_under(user / "modèle 1", ".bin").front();
    write_file(damaged, read_file(damaged).substr(0, 20));
    const ProcessResult refused = user.on_capture("run");
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, ContainsSubstring(damaged.filename().string() + "' is damaged"));
}

// The writer dawdles over tile 0 and the reader over tile 7. The two overlap, which nearly halves the time,
// only if the CBs have room for eight tiles. As captured they have four.
TEST_CASE("exec --explain and tune find what deeper CBs save, in a capture", "[capture][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    CapturingUser user;
    user.options = {"--explain"};
    user.environment["TILES"] = "8";
    const std::string dawdle = "for (volatile int n = 0; n < 4000; n = n + 1) {}\n";
    user.reader =
        with_replaced(own_reader, "noc_async_read(", "if (tile == 7) " + dawdle + "noc_async_read(");
    REQUIRE(user.capture(*python, "n150",
                         with_replaced(own_writer, "noc_async_write(",
                                       "if (tile == 0) " + dawdle + "noc_async_write("))
                .status == 0);
    const nlohmann::json relief = user.result().at("launches").at(0).at("relief");
    const auto gain_of = [&](const char* kind) {
        const auto found =
            std::ranges::find_if(relief, [&](const auto& each) { return each.at("kind") == kind; });
        REQUIRE(found != relief.end());
        return found->at("gain").template get<double>();
    };
    CHECK(gain_of("channel") < 0.02);
    CHECK(gain_of("cb-depth") > 0.3);

    const ProcessResult tuned = user.on_capture("tune", {"--no-spread", "--out", "best.toml"});
    CAPTURE(tuned.err);
    CHECK_THAT(tuned.out, ContainsSubstring("Raise the total_size of CB"));
    user.file = "best.toml";
    const auto best = user.run_alone("port=captured");
    CHECK(best.at("cycles").get<double>() < 0.7 * user.result().at("cycles").get<double>());
    CHECK(best.at("capture").at("same_output") == true);
}

TEST_CASE("a capture finds output that depends on time", "[capture][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    CapturingUser user;
    user.capture(*python, "n150",
                 with_replaced(own_writer, "noc_async_write(",
                               "*(volatile uint32_t*)get_read_ptr(16) = *(volatile uint32_t*)0xFFB121F0;\n"
                               "noc_async_write("));
    CHECK(user.run_alone("port=captured").at("capture").at("same_output") == true);
    const ProcessResult ran = user.on_capture("run", {"--set", "chip.dram.read_latency_ns=1000"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring("of output") && ContainsSubstring("output-differs"));
}

TEST_CASE("a capture has its launch's findings, but for those that exec allowed", "[capture][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    CapturingUser user;
    user.options = {"--allow", "source-reused"};
    user.reader = with_replaced(own_reader, "noc_async_read_barrier();", "");
    CHECK(user.capture(*python, "p150", with_replaced(own_writer, "noc_async_write_barrier();", "")).status ==
          1);
    check_same_findings(user);
    CHECK_THAT(user.on_capture("run").err,
               ContainsSubstring("published-before-landed") && !ContainsSubstring("source-reused"));
    CHECK_THAT(user.on_capture("run", {"--set", "allow=[]"}).err, ContainsSubstring("source-reused"));

    // A launch that hangs is captured too, and takes the earlier one's place.
    user.write("captures/notes.txt", "mine");
    user.options.clear();
    user.reader = own_reader;
    CHECK(
        user.capture(*python, "p150", with_replaced(own_writer, "cb_wait_front(16, 1", "cb_wait_front(16, 2"))
            .status == 1);
    check_same_findings(user);
    CHECK(read_file(user / "captures/notes.txt") == "mine");
}

}  // namespace stripesim::test
