#include "sim/support/files.hpp"

#include <sys/resource.h>

#include <csignal>

#include "sim/support/system/temp_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {

TEST_CASE("a file that cannot be read is named with the cause", "[files]") {
    const TempFolder folder;
    CHECK_THROWS_WITH(read_file(folder / "absent"),
                      ContainsSubstring("absent: cannot read this file: No such"));
    CHECK_THROWS_WITH(read_file(folder.path()), ContainsSubstring("Is a directory"));
    CHECK_THROWS_WITH(read_file(folder.write("big", "12345"), 4), ContainsSubstring("limit of 4 bytes"));
    CHECK_THROWS_WITH(read_file("/dev/zero", 4), ContainsSubstring("limit of 4 bytes"));
}

TEST_CASE("a write that runs out of room leaves the old file and nothing else", "[files]") {
    const TempFolder folder;
    const auto path = folder.write("result.json", "old");

    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{1 << 20, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    CHECK_THROWS_WITH(write_file(path, std::string(2 << 20, 'x')), ContainsSubstring("cannot write"));
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    CHECK(read_file(path) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a write goes through a link and keeps it", "[files]") {
    const TempFolder folder;
    const auto target = folder.write("target", "old");
    std::filesystem::create_symlink(target, folder / "link");
    write_file(folder / "link", "new");
    CHECK(read_file(target) == "new");
    std::filesystem::remove(target);
    write_file(folder / "link", "again");
    CHECK(read_file(target) == "again");
}

TEST_CASE("a replaced file keeps its mode", "[files]") {
    const TempFolder folder;
    const auto path = folder.write("result.json", "old");
    for (const int mode : {0600, 0775}) {
        std::filesystem::permissions(path, std::filesystem::perms(mode));
        write_file(path, "new");
        CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms(mode));
    }
}

}  // namespace stripesim
