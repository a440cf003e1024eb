#pragma once

#include <map>
#include <string>

#include "models/chip/chip_spec.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim {

/// Which protocol the program is offered. With `automatic`, each process gets the one that its tt-metal
/// speaks.
enum class ProtocolChoice { automatic, nng, pcie };

/// All that tt-metal needs to take us for a card, in a folder that only this user can enter.
class ExecFolder {
public:
    ExecFolder(const ChipSpec& chip, ProtocolChoice protocol);

    const std::filesystem::path& path() const { return folder_.path(); }
    /// To be added to the program's own.
    const std::map<std::string, std::string>& environment() const { return environment_; }
    /// Where either release leaves the kernels that it compiles.
    const std::vector<std::filesystem::path>& kernel_folders() const { return kernel_folders_; }

private:
    void offer_pcie(const ChipSpec& chip);
    void offer_nng(const ChipSpec& chip);

    TempFolder folder_;
    std::map<std::string, std::string> environment_;
    std::vector<std::filesystem::path> kernel_folders_;
};

}  // namespace stripesim
