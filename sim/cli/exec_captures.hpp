#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/device/capture/capture_folder.hpp"
#include "sim/device/launch/launches.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim {

/// Writes the launches of an `exec` as they end, for the user or to explain them. A failure to write does not
/// stop the program.
class ExecCaptures {
public:
    /// Throws `InputError` if the folder cannot take them.
    ExecCaptures(const ChipSpec& chip, const std::optional<std::string>& folder, bool explains);

    /// Empty if nothing is to be captured.
    CaptureListener listener();
    /// Once the program has ended: if that was asked for, reruns each launch with each resource relieved.
    void explain_launches(ExecReport& report) const;
    /// Says what was written. Throws `InputError` if something could not be.
    void finish() const;

private:
    std::optional<CaptureFolder> folder_;
    bool is_users_;
    /// Only to explain: it has each launch's result, and the captures unless the user has asked for them.
    std::optional<TempFolder> scratch_;
    /// By the launch's index.
    std::map<std::size_t, std::string> files_;
    std::string failure_;
};

}  // namespace stripesim
