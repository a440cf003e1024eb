#include "sim/cli/exec_captures.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "sim/cli/console.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/study/explain/explain.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {

ExecCaptures::ExecCaptures(const ChipSpec& chip, const std::optional<std::string>& folder, bool explains)
    : is_users_(folder.has_value()) {
    if (folder == "" || folder == "-") throw InputError("--capture needs the name of a folder");
    if (explains) scratch_.emplace();
    if (folder) {
        folder_.emplace(*folder, chip);
    } else if (scratch_) {
        folder_.emplace(scratch_->path(), chip);
    }
}

CaptureListener ExecCaptures::listener() {
    if (!folder_) return {};
    return [this](std::size_t index, const CapturedLaunch& captured, const Launch& launch) {
        if (!failure_.empty()) return;
        try {
            if (scratch_) write_file(*scratch_ / std::to_string(index), json_line(result_json(launch)));
            files_.emplace(index, folder_->write(index, captured));
        } catch (const InputError& error) {
            failure_ = fmt::format("launch {} and those after it were not captured: {}", index, error.what());
        }
    };
}

void ExecCaptures::explain_launches(ExecReport& report) const {
    if (!scratch_) return;
    catch_interrupts();
    for (std::size_t index = 0; index < report.launches() && !interrupted(); ++index) {
        const auto file = files_.find(index);
        const ReliefRanking explanation =
            file == files_.end()
                ? unexplained("the launch cannot run alone")
                : explain({file->second, {}},
                          nlohmann::json::parse(read_file(*scratch_ / std::to_string(index))), {}, {});
        nlohmann::json fields;
        add_explanation(fields, explanation);
        print_note(report.add_relief(index, fields, explanation_line(explanation)));
    }
}

void ExecCaptures::finish() const {
    if (is_users_ && !files_.empty()) {
        print_note(fmt::format("{} written, from {}", counted(std::ssize(files_), "capture"),
                               printable(files_.begin()->second)));
    }
    if (!failure_.empty()) throw InputError(failure_);
}

}  // namespace stripesim
