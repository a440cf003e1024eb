#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>
#include <numeric>
#include <thread>

#include "sim/support/files.hpp"
#include "sim/support/system/descriptor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

using HostWords = std::vector<std::uint32_t>;

/// `exec` of a shell script that says where the card is, and then waits to be told to end.
class RunningExec {
public:
    explicit RunningExec(const std::string& chip, const std::string& first = "")
        : process({.program = program(),
                   .arguments = {"exec", "--chip", chip, "--json", "out.json", "--", "sh", "-c", first + R"(
                                 printf %s "$STRIPESIM_EXEC_FOLDER" >part; mv part folder
                                 until [ -e end ]; do sleep 0.02; done)"},
                   .folder = user.path(),
                   .time_limit = std::chrono::seconds(120)}) {
        while (!std::filesystem::exists(user / "folder")) {
            if (const auto ended = process.poll()) FAIL(ended->err);
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        folder = read_file(user / "folder");
    }

    ProcessResult end() {
        user.write("end", "");
        return process.wait();
    }

    TempFolder user;
    Process process;
    std::filesystem::path folder;
};

/// tt-metal 0.60's end of the socket. It shares no code with the program's.
class MockDriver {
public:
    enum : std::uint32_t { write_command, read_command, release_command, hold_command };

    explicit MockDriver(const RunningExec& exec) : socket_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
        sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
        (exec.folder / "nng").native().copy(address.sun_path, sizeof address.sun_path - 1);
        REQUIRE(connect(socket_.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0);
        const std::string handshake("\0SP\0\0\x11\0\0", 8);
        put(handshake);
        REQUIRE(take(8) == handshake);
        receive();
    }

    void request(std::uint32_t command, std::uint32_t x, std::uint32_t y, std::uint64_t address,
                 const HostWords& data = {}, std::uint32_t size = 0) const {
        // The root's offset; a vtable of five fields; the table, at byte 24; its vector.
        HostWords words{24,
                        14 | 40 << 16,
                        4 | 36 << 16,
                        8 | 24 << 16,
                        32,
                        0,
                        20,
                        command,
                        x,
                        0,
                        y,
                        0,
                        static_cast<std::uint32_t>(address),
                        static_cast<std::uint32_t>(address >> 32),
                        size,
                        4,
                        static_cast<std::uint32_t>(data.size())};
        words.insert(words.end(), data.begin(), data.end());
        send_message({reinterpret_cast<const char*>(words.data()), 4 * words.size()});
    }

    void send_message(const std::string& message) const {
        const std::uint64_t length = __builtin_bswap64(message.size() + 4);
        put('\1' + std::string(reinterpret_cast<const char*>(&length), 8) + std::string("\0\0\0\1", 4) +
            message);
    }

    HostWords read(std::uint32_t x, std::uint32_t y, std::uint64_t address, std::uint32_t words) const {
        request(read_command, x, y, address, {0}, 4 * words);
        const HostWords answer = receive();
        const std::uint32_t table = answer.at(0);
        const std::uint32_t data_entry = table - answer.at(table / 4) + 6;
        const std::uint32_t field = table + (answer.at(data_entry / 4) >> data_entry % 4 * 8 & 0xFFFF);
        const auto vector = answer.begin() + (field + answer.at(field / 4)) / 4;
        return {vector + 1, vector + 1 + *vector};
    }

private:
    void put(const std::string& bytes) const {
        REQUIRE(send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes));
    }

    std::string take(std::size_t size) const {
        std::string bytes(size, '\0');
        REQUIRE(recv(socket_.number(), bytes.data(), size, MSG_WAITALL) == std::ssize(bytes));
        return bytes;
    }

    HostWords receive() const {
        std::uint64_t length = 0;
        std::memcpy(&length, take(13).data() + 1, sizeof length);
        HostWords words((__builtin_bswap64(length) - 4) / 4);
        std::memcpy(words.data(), take(4 * words.size()).data(), 4 * words.size());
        return words;
    }

    Descriptor socket_;
};

ProcessResult exec_script(const std::string& script, std::map<std::string, std::string> environment = {}) {
    return run_process({.program = program(),
                        .arguments = {"exec", "--", "sh", "-c", script},
                        .input = "typed\n",
                        .environment = std::move(environment)});
}

bool is_alive(const std::filesystem::path& file_with_id) {
    return kill(std::stoi(read_file(file_with_id)), 0) == 0;
}

}  // namespace

TEST_CASE("exec leaves the program its streams and its exit status", "[exec]") {
    const ProcessResult ran = exec_script("cat; echo complaint >&2; exit 7");
    CHECK(ran.status == 7);
    CHECK(ran.out == "typed\n");
    CHECK(ran.err == "complaint\nstripesim: the program did not open the device\n");
    CHECK(exec_script("true").status == 0);
    CHECK(exec_script("kill -USR1 $$").status == 128 + SIGUSR1);
    CHECK(run_stripesim({"exec", "--", "printf", "%s|", "--json", "run", "[a,b]", "", "--"}).out ==
          "--json|run|[a,b]||--|");
}

TEST_CASE("exec refuses bad options before it starts the program", "[exec]") {
    using Arguments = std::vector<std::string>;
    const auto [arguments, cause] = GENERATE(table<Arguments, std::string>({
        {{"exec"}, "COMMAND is required"},
        {{"exec", "--", "./absent"}, "cannot start ./absent: No such file"},
        {{"exec", "--chip", "p151", "--", "echo", "ran"}, "p150"},
        {{"exec", "--chpi", "n150", "--", "echo", "ran"}, "--chip"},
        {{"exec", "--untimed", "--report", "out.html", "--", "echo", "ran"}, "--untimed excludes --report"},
        {{"exec", "--json", "/absent/out.json", "--", "echo", "ran"}, "/absent"},
        {{"exec", "--set", "chip.harvested_columns=[1,2,3]", "--", "echo", "ran"},
         "up to two harvested_columns"},
    }));
    const ProcessResult ran = run_stripesim(arguments);
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, ContainsSubstring(cause));
}

TEST_CASE("exec's folder is private, is safe in a shell line, and goes when it ends", "[exec]") {
    const TempFolder user;
    std::filesystem::create_directory(user / "a b");
    const ProcessResult ran =
        exec_script("stat -c '%a %n' $STRIPESIM_EXEC_FOLDER", {{"TMPDIR", user / "a b"}});
    REQUIRE(ran.out.starts_with("700 /"));
    CHECK(ran.err == "stripesim: the program did not open the device\n");
    CHECK_FALSE(std::filesystem::exists(ran.out.substr(4, ran.out.size() - 5)));
}

TEST_CASE("exec tells tt-metal what is fused, and offers the protocol that it is asked to", "[exec]") {
    const auto printed = [](const std::string& option, const std::string& value, const std::string& script) {
        return run_stripesim({"exec", option, value, "--", "sh", "-c", script}).out;
    };
    // Columns 7 and 10 are the 7th and 8th of Tensix; rows 5 and 11 are the 5th and 10th.
    CHECK(printed("--chip", "p100", "echo $STRIPESIM_HARVESTING") ==
          fmt::format("{} {}\n", 1 << 6 | 1 << 7, 1 << 7));
    CHECK(printed("--chip", "n300", "echo $STRIPESIM_HARVESTING") == fmt::format("{} 0\n", 1 << 4 | 1 << 9));
    CHECK(printed("--protocol", "nng", "ls $TT_METAL_SIMULATOR") == "run.sh\nsoc_descriptor.yaml\n");
    CHECK(printed("--protocol", "pcie", "basename $TT_METAL_SIMULATOR") == "libttsim.so\n");
}

TEST_CASE("hosts share one card, at the coordinates that translation gives", "[exec]") {
    RunningExec exec("p100");
    HostWords tensor(300'000);
    std::iota(tensor.begin(), tensor.end(), 1);
    {
        const MockDriver first(exec);
        first.request(MockDriver::write_command, 17, 12, 0x8000'0000, tensor);
        first.request(MockDriver::write_command, 7, 2, 0x2'0000, {11, 22});
    }
    const MockDriver second(exec);
    // (17,12) to (17,14) are one bank. Column 7 is fused, so translation has moved another there.
    CHECK(second.read(17, 14, 0x8000'0000, 300'000) == tensor);
    CHECK(second.read(17, 15, 0x8000'0000, 1) == HostWords{0});
    CHECK(MockDriver(exec).read(7, 2, 0x2'0004, 1) == HostWords{22});
    CHECK(second.read(11, 2, 0x2'0004, 1) == HostWords{0});
    CHECK(exec.end().status == 0);
}

TEST_CASE("a host releases one BRISC, and holds all cores with (0,0)", "[exec]") {
    constexpr std::uint32_t soft_reset = 0xFFB121B0;
    RunningExec exec("n150");
    const MockDriver host(exec);
    host.request(MockDriver::hold_command, 0, 0, 0);
    CHECK(host.read(25, 26, soft_reset, 1) == HostWords{0x47800});
    host.request(MockDriver::write_command, 25, 26, 0, {0x6F});  // j .
    host.request(MockDriver::release_command, 25, 26, 0);
    CHECK(host.read(25, 26, soft_reset, 1) == HostWords{0x47000});
    CHECK(host.read(24, 26, soft_reset, 1) == HostWords{0x47800});
    host.request(MockDriver::hold_command, 0, 0, 0);
    CHECK(host.read(25, 26, soft_reset, 1) == HostWords{0x47800});
}

TEST_CASE("a request that the card cannot serve ends all of the program, with a finding", "[exec]") {
    RunningExec exec("n150", "(trap '' HUP; sleep 600 & echo $! >orphan)");
    const MockDriver host(exec);
    std::string cause;
    SECTION("a fused tile") {
        host.request(MockDriver::write_command, 18, 27, 0, {1});
        cause = "wrote 4 bytes at 0x0 of the tile at NoC0 (1,11)";
    }
    SECTION("no tile") {
        host.request(MockDriver::read_command, 200, 3, 0, {}, 4);
        cause = "(200,3), which is no tile";
    }
    SECTION("an address that would spill into the coordinates") {
        host.request(MockDriver::read_command, 18, 18, std::uint64_t{1} << 36, {}, 4);
        cause = "read 4 bytes at 0x1000000000";
    }
    SECTION("no request") {
        host.send_message("a damaged message");
        cause = "no request";
    }
    const ProcessResult ran = exec.process.wait();
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring(cause));
    CHECK(nlohmann::json::parse(read_file(exec.user / "out.json")).at("findings").size() == 1);
    CHECK_FALSE(is_alive(exec.user / "orphan"));
    CHECK_FALSE(std::filesystem::exists(exec.folder));
}

TEST_CASE("a signal to exec reaches the program, which cannot outstay it", "[exec]") {
    const auto [trap, status] = GENERATE(table<std::string, int>({
        {"trap 'exit 9' TERM", 9},
        {"trap '' TERM", 128 + SIGTERM},
    }));
    RunningExec exec("n150", trap + "; echo $$ >shell");
    kill(exec.process.id(), SIGTERM);
    CHECK(exec.process.wait().status == status);
    CHECK_FALSE(is_alive(exec.user / "shell"));
    CHECK(std::filesystem::exists(exec.user / "out.json"));
    CHECK_FALSE(std::filesystem::exists(exec.folder));
}

TEST_CASE("a program that crashes leaves its results, and no process or socket", "[exec]") {
    RunningExec exec("n150", "(trap '' HUP; sleep 600 & echo $! >orphan); echo $$ >shell");
    kill(std::stoi(read_file(exec.user / "shell")), SIGKILL);
    CHECK(exec.process.wait().status == 128 + SIGKILL);
    CHECK(nlohmann::json::parse(read_file(exec.user / "out.json")).at("launches").empty());
    CHECK_FALSE(is_alive(exec.user / "orphan"));
    CHECK_FALSE(std::filesystem::exists(exec.folder));
}

TEST_CASE("a kernel is compiled again only when something that it reads has changed", "[exec]") {
    const TempFolder user;
    const auto compiler =
        user.write("g++", "#!/bin/sh\necho >>\"${0%/*}/calls\"\nexec riscv64-unknown-elf-g++ \"$@\"\n");
    std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
    const auto source =
        user.write("kernel.cpp", "#include \"own.h\"\n#include \"made.h\"\nint sum = OWN + MADE + GIVEN;\n");
    user.write("own.h", "#define OWN 100\n");
    // Each is a run of its own, with a new folder for tt-metal's files.
    const auto build = [&](int made, int given) {
        const TempFolder kernels;
        kernels.write("kernel/made.h", fmt::format("#define MADE {}\n", made));
        std::filesystem::create_directory(kernels / "kernel/brisc");
        // A file as new as the compile could have changed during it, and is not trusted.
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        const ProcessResult ran = run_process(
            {.program = program(),
             .arguments = {"compile-step", "--", compiler, "-I..", "-S", "-c", "-o", "out.s", source,
                           fmt::format("-DGIVEN={}", given)},
             .folder = kernels / "kernel/brisc",
             .environment = {{"STRIPESIM_NNG_CACHE", kernels.path()}, {"XDG_CACHE_HOME", user / "cache"}}});
        REQUIRE(ran.status == 0);
        const std::string code = read_file(kernels / "kernel/brisc/out.s");
        return std::pair{std::stoi(code.substr(code.find(".word") + 5)), read_file(user / "calls").size()};
    };
    CHECK(build(10, 1) == std::pair{111, std::size_t{1}});
    CHECK(build(10, 1) == std::pair{111, std::size_t{1}});
    CHECK(build(20, 1) == std::pair{121, std::size_t{2}});
    CHECK(build(10, 2) == std::pair{112, std::size_t{3}});
    user.write("own.h", "#define OWN 200\n");
    CHECK(build(10, 1) == std::pair{211, std::size_t{4}});
}

}  // namespace stripesim::test
