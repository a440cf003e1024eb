#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/device/capture/captured_launch.hpp"

namespace stripesim {

/// Writes launches as scenarios. The files that they name are in `files/`, each under a digest of its
/// contents, so that launches share them. Everything here throws `InputError`.
class CaptureFolder {
public:
    /// Makes the folder, and refuses one in which a capture could replace something of the user's.
    CaptureFolder(std::filesystem::path folder, const ChipSpec& chip);

    /// `index` counts from 0. The first call removes the scenarios of an earlier capture.
    std::filesystem::path write(std::size_t index, const CapturedLaunch& launch);

private:
    std::string store(const MemoryImage& image) const;
    std::vector<std::string> store_builds(const std::vector<std::filesystem::path>& elves);
    std::string store_build(const std::filesystem::path& folder) const;

    std::filesystem::path folder_;
    std::string chip_table_;
    std::string layout_;
    std::vector<std::filesystem::path> earlier_;
    /// Where the folder of each ELF file has been copied to, by that file and when it was written.
    std::map<std::pair<std::filesystem::path, std::filesystem::file_time_type>, std::string> builds_;
};

}  // namespace stripesim
