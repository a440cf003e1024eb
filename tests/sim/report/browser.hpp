#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {

inline std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
    return count;
}

/// Opens a page of the user's folder in headless Chromium, with no network, and returns its DOM.
inline std::string browse(const std::filesystem::path& chromium, const TempFolder& user,
                          const std::string& page, const std::string& screenshot) {
    const ProcessResult ran =
        run_process({.program = chromium,
                     .arguments = {"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                                   "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                                   "--user-data-dir=profile", "--window-size=1300,3000", "--dump-dom",
                                   "--screenshot=" + screenshot, "file://" + (user / page).string()},
                     .folder = user.path(),
                     .environment = {{"HOME", user.path()},
                                     {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                                     {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"}},
                     .time_limit = std::chrono::seconds(120)});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    return ran.out;
}

}  // namespace stripesim::test
