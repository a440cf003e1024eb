#include "sim/cli/exec_captures.hpp"

#include <fmt/core.h>

#include "sim/cli/console.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {

ExecCaptures::ExecCaptures(const ChipSpec& chip, const std::optional<std::string>& folder) {
    if (folder == "" || folder == "-") throw InputError("--capture needs the name of a folder");
    if (folder) folder_.emplace(*folder, chip);
}

CaptureListener ExecCaptures::listener() {
    if (!folder_) return {};
    return [this](std::size_t index, const CapturedLaunch& captured, Launch& /*launch*/) {
        if (!failure_.empty()) return;
        try {
            const std::string file = folder_->write(index, captured);
            if (written_++ == 0) first_ = file;
        } catch (const InputError& error) {
            failure_ = fmt::format("launch {} and those after it were not captured: {}", index, error.what());
        }
    };
}

void ExecCaptures::finish() const {
    if (written_ > 0)
        print_note(fmt::format("{} written, from {}", counted(written_, "capture"), printable(first_)));
    if (!failure_.empty()) throw InputError(failure_);
}

}  // namespace stripesim
