// Any text, read as a scenario, gives a program or an `InputError`. Seed it with the files under scenarios/.
#include <array>
#include <cstdlib>
#include <fstream>

#include "sim/scenario/place/npy.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/expectation.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim {
namespace {

/// As deep in a folder as the shipped scenarios are, so that their paths to kernels hold.
std::filesystem::path scenario_path() {
    static const TempFolder folder;
    static const auto path = [] {
        std::filesystem::create_directory_symlink(data_folder() / "kernels", folder / "kernels");
        return folder.write("scenarios/fuzz/input.toml", "");
    }();
    return path;
}

void check_last_page(const Buffer& buffer) {
    const PageAddress last = locate_page(buffer, buffer.pages - 1);
    if (page_at(buffer, last.bank, last.address) != buffer.pages - 1) std::abort();
    if (last.address + buffer.page_size > buffer.address + bytes_per_bank(buffer)) std::abort();
    std::array<std::uint8_t, 1> last_byte{};
    read_initial(buffer, buffer.size() - 1, last_byte);
}

void read_as_scenario(std::string_view text) {
    std::ofstream(scenario_path(), std::ios::binary) << text;
    const Scenario scenario = load_scenario(scenario_path());
    const Program program = place(scenario);
    for (const Buffer& buffer : program.buffers) check_last_page(buffer);
    list_expectations(scenario);
    portable_scenario_text(scenario);
}

}  // namespace
}  // namespace stripesim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    try {
        if (text.starts_with('\x93')) {
            stripesim::parse_npy(text);
        } else {
            stripesim::read_as_scenario(text);
        }
    } catch (const stripesim::InputError&) {
        // A refusal is a right answer.
    }
    return 0;
}
