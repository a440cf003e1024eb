#include <array>

#include "sim/support/files.hpp"
#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {

TEST_CASE("runs that fill one cache at once give the result of a run alone", "[cli][compile]") {
    const Movers user;
    const nlohmann::json alone = user.result({});
    const stripesim::Command command{.program = program(),
                                     .arguments = {"run", "movers.toml", "--json", "-"},
                                     .folder = user.path(),
                                     .environment = {{"XDG_CACHE_HOME", user / "cache"}}};
    std::array runs{Process(command), Process(command), Process(command)};
    for (Process& run : runs) CHECK(nlohmann::json::parse(run.wait().out) == alone);

    const auto entries = files_under(user / "cache", ".kernel");
    REQUIRE(entries.size() == 1);
    const auto written = std::filesystem::last_write_time(entries.front());
    CHECK(nlohmann::json::parse(run_process(command).out) == alone);
    CHECK(std::filesystem::last_write_time(entries.front()) == written);
}

}  // namespace stripesim::test
