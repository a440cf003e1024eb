#pragma once

#include <nlohmann/json.hpp>

#include "sim/support/data_folder.hpp"
#include "sim/support/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {

inline constexpr const char* own_reader = R"(#include "dataflow_api.h"
void kernel_main() {
    const InterleavedAddrGen<true> tensor{get_arg_val<uint32_t>(0), 2048};
    for (uint32_t tile = 0; tile < get_compile_time_arg_val(0); ++tile) {
        cb_reserve_back(0, 1);
        noc_async_read(tensor.get_noc_addr(tile), get_write_ptr(0), 2048);
        noc_async_read_barrier();
        cb_push_back(0, 1);
    }
}
)";

inline constexpr const char* own_writer = R"(#include "dataflow_api.h"
#include "place.h"
void kernel_main() {
    const InterleavedAddrGen<true> tensor{get_arg_val<uint32_t>(0), 2048};
    for (uint32_t tile = 0; tile < get_compile_time_arg_val(0); ++tile) {
        cb_wait_front(16, 1);
        noc_async_write(get_read_ptr(16), tensor.get_noc_addr(PLACE), 2048);
        noc_async_write_barrier();
        cb_pop_front(16, 1);
    }
}
)";

inline constexpr const char* own_doubler = R"(#include "compute_kernel_api/eltwise_binary.h"
namespace NAMESPACE {
void MAIN {
    binary_op_init_common(0, 0, 16);
    add_tiles_init(0, 0);
    for (uint32_t tile = 0; tile < get_compile_time_arg_val(0); ++tile) {
        cb_wait_front(0, 1);
        cb_reserve_back(16, 1);
        tile_regs_acquire();
        add_tiles(0, 0, 0, 0, 0);
        tile_regs_commit();
        tile_regs_wait();
        pack_tile(0, 16);
        tile_regs_release();
        cb_push_back(16, 1);
        cb_pop_front(0, 1);
    }
}
}
)";

/// A user's folder, in which one of the scripts in `data` is run with ttnn 0.60.1.
struct TtnnUser : TempFolder {
    ProcessResult exec(const std::filesystem::path& python, const std::string& chip,
                       const std::string& script, const std::vector<std::string>& arguments) const {
        Command command{.program = program(),
                        .arguments = {"exec", "--chip", chip, "--json", "out.json"},
                        .folder = path(),
                        .environment = environment};
        command.arguments.insert(command.arguments.end(), options.begin(), options.end());
        command.arguments.insert(command.arguments.end(),
                                 {"--", python, data_folder() / "tests/sim/device/data" / script});
        command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
        return run_process(command);
    }

    nlohmann::json result() const { return nlohmann::json::parse(read_file(path() / "out.json")); }

    std::vector<std::string> options;
    std::map<std::string, std::string> environment{{"TT_LOGGER_LEVEL", "error"}};
};

/// Runs each capture in the user's folder `captures` alone, and holds it to its launch under `exec`.
inline void check_captures_run_alike(const TtnnUser& user) {
    const nlohmann::json launches = user.result().at("launches");
    const auto files = files_under(user / "captures", ".toml");
    REQUIRE(files.size() == launches.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        const ProcessResult ran = run_stripesim({"run", files[index], "--json", "-"}, user.path());
        CAPTURE(files[index], ran.err);
        CHECK(ran.status == 0);
        const auto alone = nlohmann::json::parse(ran.out);
        for (const char* field : {"cycles", "riscs", "links", "channels", "flows", "bottleneck"})
            CHECK(alone.at(field).dump() == launches[index].at(field).dump());
        CHECK(alone.at("capture").at("same_output") == true);
        CHECK(alone.at("capture").at("output_bytes") > 0);
    }
}

}  // namespace stripesim::test
