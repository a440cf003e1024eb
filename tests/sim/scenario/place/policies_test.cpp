#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "models/floor_plan/floor_plan.hpp"
#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

const std::string foundry_cores =
    "cores = '=local c = row_major(15, 96) table.insert(c, 1, {1, 5}) return c'\n";

Program striped(const std::string& keys, const std::vector<std::string>& settings = {}) {
    return test::ScenarioFolder().placed_kernel(keys, "", settings);
}

int own_port(const KernelCore& reader) {
    return reader.ports.at(static_cast<std::size_t>(reader.bank.value()));
}

std::string endpoints_of(const Program& program) {
    std::string text;
    for (const Kernel& kernel : program.kernels) {
        for (const KernelCore& reader : kernel.cores)
            text += fmt::format(" {}.{}", reader.bank.value(), own_port(reader));
    }
    return text.substr(1);
}

int response_hops_of(const Program& program) {
    const FloorPlan plan(program.chip.floor_plan);
    int hops = 0;
    for (const KernelCore& reader : program.kernels.at(0).cores) {
        const NocCoord core = plan.to_noc(reader.core);
        const NocCoord port = plan.banks()
                                  .at(static_cast<std::size_t>(*reader.bank))
                                  .ports.at(static_cast<std::size_t>(own_port(reader)));
        hops += (core.x - port.x + 17) % 17 + (core.y - port.y + 12) % 12;
    }
    return hops;
}

}  // namespace

TEST_CASE("the policies give Foundry's 16 readers what an independent implementation does", "[policies]") {
    const auto [bank, port, endpoints, hops] = GENERATE(table<std::string, std::string, std::string, int>({
        {"fixed", "greedy", "0.0 1.0 2.0 3.0 4.1 5.1 6.1 7.1 0.2 1.2 2.2 3.2 4.0 5.0 6.0 7.0", 226},
        {"rotate", "greedy", "2.0 3.0 4.0 5.0 6.1 7.1 0.1 1.1 2.2 3.2 4.2 5.2 6.0 7.0 0.0 1.0", 209},
        {"near", "nearest", "3.1 5.2 4.1 2.0 2.2 3.2 1.2 1.0 0.1 0.0 6.0 6.2 7.1 7.2 5.0 4.0", 132},
        {"near", "greedy", "3.0 5.0 4.0 2.0 2.1 3.1 1.1 1.2 0.1 0.2 6.2 6.0 7.2 7.0 5.1 4.1", 149},
        {"far", "farthest", "6.2 2.0 2.1 6.1 7.0 7.2 5.1 5.0 4.2 4.0 1.1 0.2 3.0 3.2 1.0 0.0", 319},
    }));
    const Program program = striped(foundry_cores + fmt::format("bank = '{}'\nport = '{}'", bank, port));
    CHECK(endpoints_of(program) == endpoints);
    CHECK(response_hops_of(program) == hops);
}

TEST_CASE("the simple policies follow their rules", "[policies]") {
    const auto [keys, endpoints] = GENERATE(table<std::string, std::string>({
        {"bank = 3\nport = 2", "3.2 3.2 3.2 3.2 3.2"},
        {"bank = '=i % 2'\nport = 'round-robin'", "0.0 1.0 0.1 1.1 0.2"},
        {"bank = 'fixed'\nport = 'by-bank'", "0.0 1.1 2.2 3.0 4.1"},
        {"bank = 'rotate'\nbank_cursor = 6", "6.2 7.2 0.2 1.0 2.0"},
        {"bank = [4, 3, 2, 1, 0]\nport = [0, 1, 2, 'by-bank', [1, 0, 0, 0, 0, 0, 0, 0]]",
         "4.0 3.1 2.2 1.1 0.1"},
        {"bank = 0\nnoc = '=i % 2'", "0.2 0.1 0.2 0.1 0.2"},
        {"bank = 'fixed'\nnoc = 1", "0.1 1.1 2.1 3.1 4.1"},
        // Bank 0's ports are on rows 0, 1 and 11, and the readers on row 2.
        {"bank = 0\nport = 'nearest'", "0.1 0.0 0.2 0.1 0.0"},
        // The firmware has port 2.
        {"bank = 0\nport = 'nearest'\nnoc = 1", "0.0 0.1 0.0 0.1 0.0"},
    }));
    CHECK(endpoints_of(striped("cores = '=row_major(5, 0)'\n" + keys)) == endpoints);
}

TEST_CASE("a reader without a bank is a stream for each bank", "[policies]") {
    const auto cores = striped("cores = '=row_major(2, 0)'\nport = 'greedy'").kernels.at(0).cores;
    CHECK_FALSE(cores.at(0).bank);
    CHECK(cores.at(0).ports == std::vector{0, 0, 0, 0, 1, 1, 1, 1});
    CHECK(cores.at(1).ports == std::vector{2, 2, 2, 2, 0, 0, 0, 0});
}

TEST_CASE("a kernel's other NoC shares its chosen port only on Wormhole", "[policies]") {
    const auto other_ports = [](const std::string& port, const std::string& chip) {
        return striped("cores = [[0, 0]]\nport = " + port, {"chip=" + chip})
            .kernels.at(0)
            .cores.at(0)
            .other_noc_ports;
    };
    CHECK(other_ports("'tt-metal'", "p150") == std::vector(8, 1));
    CHECK(other_ports("2", "p150") == std::vector(8, 1));
    CHECK(other_ports("1", "p150") == std::vector{0, 2, 2, 2, 0, 0, 0, 0});
    CHECK(other_ports("2", "n150") == std::vector(12, 2));
}

TEST_CASE("no pair of policies puts both NoCs, or NoC 1 and the firmware, on one endpoint", "[policies]") {
    const std::vector<std::string> policies{"tt-metal", "round-robin", "by-bank",
                                            "greedy",   "nearest",     "farthest"};
    // The ports that the firmware may read, a bit each, from tt-metal's blackhole_140_arch.yaml.
    const auto [setting, firmware] =
        GENERATE(table<std::string, std::vector<unsigned>>({{"chip.firmware=19.3", {4, 1, 1, 1, 4, 4, 4, 4}},
                                                            {"chip.firmware=19.19", {1, 2, 2, 2, 4, 4, 4, 4}},
                                                            {"chip=p100", {5, 5, 5, 5, 5, 5, 5}}}));
    for (std::size_t k = 0; k < 2 * policies.size() * policies.size(); ++k) {
        const std::string keys = fmt::format(
            "cores = '=row_major(3)'\nnoc = {}\nport = '{}'\n[[kernels]]\nsource = 'k.cpp'\n"
            "cores = '=row_major(3, 3)'\nnoc = {}\nport = '{}'",
            k % 2, policies[k / 2 % policies.size()], 1 - k % 2, policies[k / 2 / policies.size()]);
        CAPTURE(setting, keys);
        std::array used{firmware, std::vector<unsigned>(firmware.size())};
        for (const Kernel& kernel : striped(keys, {setting}).kernels) {
            for (const KernelCore& core : kernel.cores) {
                for (std::size_t bank = 0; bank < firmware.size(); ++bank)
                    used.at(static_cast<std::size_t>(kernel.noc))[bank] |= 1U << core.ports.at(bank);
            }
        }
        CHECK(std::ranges::equal(used[0], used[1], [](unsigned a, unsigned b) { return (a & b) == 0; }));
    }
}

TEST_CASE("a policy leaves out the port that a later kernel on the other NoC names", "[policies]") {
    const std::string readers = "cores = '=row_major(3)'\nbank = 0\nport = 'round-robin'\n";
    const std::string writer = "[[kernels]]\nsource = 'k.cpp'\ncores = [[0, 1]]\nnoc = 1\nbank = 0\n";
    CHECK(endpoints_of(striped(readers)) == "0.0 0.1 0.2");
    CHECK(endpoints_of(striped(readers + "noc_mode = 'dynamic'")) == "0.0 0.2 0.0");
    CHECK(endpoints_of(striped(readers + writer)) == "0.0 0.2 0.0 0.1");
    CHECK(endpoints_of(striped(readers + writer + "port = 0")) == "0.1 0.2 0.1 0.0");
    CHECK(endpoints_of(striped(readers + writer + "port = 0", {"chip=n150"})) == "0.0 0.1 0.2 0.0");
}

TEST_CASE("the relocated table comes with the firmware that has moved", "[policies]") {
    const std::string keys = "cores = '=row_major(5)'\nbank = 'fixed'\n";
    const std::string relocated = keys + "port = 'tt-metal-relocated'";
    CHECK(endpoints_of(striped(keys, {"chip.firmware=19.18"})) == "0.2 1.0 2.0 3.0 4.2");
    CHECK(endpoints_of(striped(keys, {"chip.firmware=19.19"})) == "0.0 1.1 2.1 3.1 4.2");
    CHECK(endpoints_of(striped(relocated, {"chip.firmware=19.19"})) == "0.0 1.1 2.1 3.1 4.2");
    CHECK_THROWS_WITH(striped(relocated),
                      ContainsSubstring("s.toml:8: kernels[0].port") && ContainsSubstring("chip.firmware"));
}

TEST_CASE("a policy counts the readers of earlier kernels on its NoC", "[policies]") {
    const std::string reader = "bank = 0\nport = 'round-robin'\n";
    const std::string next = "[[kernels]]\nsource = 'k.cpp'\n" + reader;
    CHECK(endpoints_of(striped(reader + "cores = [[0, 0]]\n" + next + "cores = [[1, 0]]\nnoc = 1\n" + next +
                               "cores = [[2, 0]]")) == "0.0 0.1 0.2");
}

TEST_CASE("users can write the built-in policies as expressions", "[policies]") {
    const auto [policy, price] = GENERATE(table<std::string, std::string>({
        {"greedy", "1000 * streams(bank, p) + row_streams(bank, p)"},
        {"nearest", "1000 * streams(bank, p) + hops(bank, p)"},
    }));
    const std::string keys = foundry_cores + "bank = 'near'\nport = ";
    CHECK(endpoints_of(striped(keys + "'=argmin(dram.ports, function(p) return " + price + " end)'")) ==
          endpoints_of(striped(keys + "'" + policy + "'")));
}

TEST_CASE("a bank, port or policy that does not exist is refused", "[policies]") {
    const auto [keys, message] = GENERATE(table<std::string, std::string>({
        {"bank = 5\nport = 3", "s.toml:8: kernels[0].port: bank 5 has no port 3; it has 3 ports"},
        {"port = '=bank'", "bank 3 has no port 3"},
        {"port = [0, 1]", "one for each of the kernel's 1 cores"},
        {"port = [[0, 1]]", "one for each of 8 banks"},
        {"bank = 8", "there is no bank 8; this chip has 8 banks"},
        {"bank = -1", "there is no bank -1"},
        {"port = 'gredy'", "unknown port policy 'gredy'. Did you mean 'greedy'?"},
        {"bank = 'nearest'", "unknown bank policy 'nearest'. Did you mean 'near'?"},
        {"port = '=1 / 2'", "// divides and rounds down"},
    }));
    CHECK_THROWS_WITH(striped("cores = [[0, 0]]\n" + keys), ContainsSubstring(message));
}

}  // namespace stripesim
