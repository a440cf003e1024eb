// Plays what record.py has recorded to a library with ttsim's C ABI, and fails unless each read is as
// recorded:
//     stripesim_playback RECORDING LIBRARY
//     TT_METAL_CACHE=RECORDING/kernels stripesim exec --protocol pcie -- stripesim_playback RECORDING
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>

#include "sim/device/adapter/names.hpp"
#include "tests/benchmark/ttsim/library_card.hpp"

namespace stripesim::playback {
namespace {

/// Enough that the polls cost ttsim nothing, and too few to run on for long after a launch.
constexpr std::uint32_t clocks_per_poll = 10;

enum class Kind : std::uint32_t { write, read, wait, note };

/// `bytes` bytes follow it.
struct Event {
    Kind kind;
    std::uint32_t bytes;
    NocAddress address;
};

/// The first line is the note's name. Only stripesim reads notes.
void leave_note(const std::string& note) {
    const char* folder = std::getenv(exec_names::folder_variable);
    if (folder == nullptr) return;
    const std::size_t name_end = note.find('\n');
    std::ofstream(std::filesystem::path(folder) / note.substr(0, name_end)) << note.substr(name_end + 1);
}

std::size_t differing_bytes(const std::string& found, const std::string& recorded) {
    if (found == recorded) return 0;
    return std::inner_product(found.begin(), found.end(), recorded.begin(), std::size_t{0}, std::plus{},
                              std::not_equal_to{});
}

/// Returns whether every read was as recorded.
bool play(std::istream& events, LibraryCard& card) {
    std::size_t bytes_read = 0;
    std::size_t differing = 0;
    std::string recorded;
    std::string found;
    for (Event event{}; events.read(reinterpret_cast<char*>(&event), sizeof event) || events.gcount() > 0;) {
        recorded.resize(event.bytes);
        if (!events.read(recorded.data(), event.bytes))
            throw std::runtime_error("the recording is cut short");
        const auto read = [&]() -> const std::string& {
            found.resize(event.bytes);
            card.read(event.address, found);
            return found;
        };
        switch (event.kind) {
            case Kind::write: card.write(event.address, recorded); break;
            case Kind::read:
                bytes_read += event.bytes;
                differing += differing_bytes(read(), recorded);
                break;
            case Kind::wait:
                while (read() != recorded) card.clock(clocks_per_poll);
                break;
            case Kind::note: leave_note(recorded); break;
        }
    }
    card.close();
    std::printf("%zu of %zu bytes read differ from the recording\n", differing, bytes_read);
    return differing == 0;
}

}  // namespace
}  // namespace stripesim::playback

int main(int count, char** arguments) try {
    const char* library = count == 3 ? arguments[2] : std::getenv("TT_METAL_SIMULATOR");
    if (count < 2 || count > 3 || library == nullptr)
        throw std::runtime_error("it takes RECORDING LIBRARY, or under stripesim exec RECORDING alone");
    const auto path = std::filesystem::path(arguments[1]) / "events";
    std::ifstream events(path, std::ios::binary);
    if (!events) throw std::runtime_error("cannot read " + path.string());
    stripesim::playback::LibraryCard card(library);
    return stripesim::playback::play(events, card) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
