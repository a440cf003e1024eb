#pragma once

#include <optional>
#include <string>

#include "sim/device/capture/capture_folder.hpp"
#include "sim/device/launch/launches.hpp"

namespace stripesim {

/// Writes the launches of an `exec` as they end. A failure to write does not stop the program.
class ExecCaptures {
public:
    /// Throws `InputError` if the folder cannot take them.
    ExecCaptures(const ChipSpec& chip, const std::optional<std::string>& folder);

    /// Empty if nothing is to be captured.
    CaptureListener listener();
    /// Says what was written. Throws `InputError` if something could not be.
    void finish() const;

private:
    std::optional<CaptureFolder> folder_;
    std::string first_;
    int written_ = 0;
    std::string failure_;
};

}  // namespace stripesim
