#include "sim/device/launch/host_notes.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/device/adapter/names.hpp"
#include "sim/machine/source_paths.hpp"

namespace stripesim {
namespace {

/// A note is for one launch alone.
std::ifstream take_note(const std::filesystem::path& path) {
    std::ifstream note(path);
    if (note) std::filesystem::remove(path);
    return note;
}

}  // namespace

std::optional<std::vector<Allocation>> take_allocations(const std::filesystem::path& folder) {
    std::ifstream note = take_note(folder / exec_names::buffers_note);
    if (!note) return std::nullopt;
    std::vector<Allocation> all;
    for (Allocation each; note >> each.in_dram >> each.address >> each.bytes_per_bank >> each.bytes >>
                          each.page_bytes >> each.shards;)
        all.push_back(each);
    return all;
}

PythonOp take_op(const std::filesystem::path& folder) {
    const auto note = nlohmann::json::parse(take_note(folder / exec_names::op_note), nullptr, false);
    if (!note.is_object()) return {};
    return {note.value("name", ""), {shown_path(note.value("file", "")), note.value("line", 0)}};
}

}  // namespace stripesim
