#include "sim/device/capture/capture_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "sim/device/capture/capture_text.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/digest.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 80;

/// A scenario that still ends with this is as we wrote it.
std::string seal_of(std::string_view text) { return fmt::format("\n# As captured: {}\n", digest(text)); }

bool is_sealed(std::string_view text) {
    const std::size_t size = seal_of("").size();
    return text.size() >= size && text.ends_with(seal_of(text.substr(0, text.size() - size)));
}

bool is_named_like_capture(const fs::path& file) {
    const std::string name = file.filename();
    const std::size_t digits = name.find_first_not_of("0123456789");
    return file.extension() == ".toml" && digits >= 4 && name[digits] == '-';
}

std::string plain_name(std::string name) {
    name.resize(std::min(name.size(), longest_name));
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
    return name;
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
    if (error) throw InputError({folder}, "cannot write captures to this folder: " + error.message());
}

/// Of one of tt-metal's builds, `ElfCache` and the checker read the ELF files and the generated sources.
std::set<fs::path> files_of_build(const fs::path& folder) {
    std::set<fs::path> files;
    std::error_code gone;
    for (const auto& entry : fs::directory_iterator(folder, gone)) {
        const fs::path name = entry.path().filename();
        const fs::path elf = name / (name.string() + ".elf");
        if (fs::exists(folder / elf, gone) && !name.string().ends_with("erisc")) files.insert(elf);
        if (name.string().starts_with("chlkc_") || name == "kernel_includes.hpp") files.insert(name);
    }
    return files;
}

}  // namespace

CaptureFolder::CaptureFolder(fs::path folder, const ChipSpec& chip)
    : folder_(std::move(folder)), chip_table_(chip_table(chip)), layout_(layout_of(chip)) {
    make_folder(folder_);
    std::error_code unlisted;
    for (const auto& entry : fs::directory_iterator(folder_, unlisted)) {
        if (!is_named_like_capture(entry)) continue;
        if (!is_sealed(read_file(entry))) {
            throw InputError({entry.path()},
                             "a new capture would replace this file, which has been edited or is no capture. "
                             "Rename it, or give --capture another folder");
        }
        earlier_.push_back(entry);
    }
}

std::string CaptureFolder::store(const MemoryImage& image) const {
    const std::string flat = flatten(image);
    std::string name = fmt::format("files/{}.bin", digest(flat));
    std::error_code missing;
    if (!fs::exists(folder_ / name, missing)) write_file(folder_ / name, deflated(flat));
    return name;
}

/// `ElfCache` takes a kernel's name, and that it is one, from the folders above its own.
std::string CaptureFolder::store_build(const fs::path& folder) const {
    std::map<fs::path, std::string> files;
    std::string digests;
    for (const fs::path& name : files_of_build(folder))
        digests += digest(files[name] = read_file(folder / name));
    const bool is_kernel = folder.parent_path().parent_path().filename() == "kernels";
    const fs::path parent = is_kernel ? "files/kernels" / folder.parent_path().filename() : "files/firmware";
    const fs::path copy = parent / digest(digests);
    std::error_code missing;
    for (const auto& [name, bytes] : files) {
        make_folder((folder_ / copy / name).parent_path());
        if (!fs::exists(folder_ / copy / name, missing)) write_file(folder_ / copy / name, bytes);
    }
    return copy;
}

std::vector<std::string> CaptureFolder::store_builds(const std::vector<fs::path>& elves) {
    std::vector<std::string> copies;
    for (const fs::path& elf : elves) {
        std::error_code gone;
        std::string& copy = builds_[{elf, fs::last_write_time(elf, gone)}];
        if (gone) continue;
        if (copy.empty()) copy = store_build(elf.parent_path().parent_path());
        if (std::ranges::count(copies, copy) == 0) copies.push_back(copy);
    }
    return copies;
}

fs::path CaptureFolder::write(std::size_t index, const CapturedLaunch& launch) {
    std::error_code gone;
    for (const fs::path& file : std::exchange(earlier_, {})) fs::remove(file, gone);
    make_folder(folder_ / "files");

    MemoryImage states;
    for (const SavedTile& saved : launch.tiles) states.push_back({saved.tile, 0, saved.state});
    CaptureFiles files{.state = store(states),
                       .host_writes = store(launch.host_writes),
                       .builds = store_builds(launch.elves)};
    for (const MemoryImage& image : launch.memory) files.memory.push_back(store(image));
    for (const MemoryImage& image : launch.outputs) files.outputs.push_back(store(image));

    const std::string text = capture_text(launch, files, chip_table_, layout_);
    fs::path file = folder_ / fmt::format("{:04}-{}.toml", index + 1, plain_name(launch.title));
    write_file(file, text + seal_of(text));
    return file;
}

}  // namespace stripesim
