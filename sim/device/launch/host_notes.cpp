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

std::vector<OpTensor> read_tensors(std::ifstream note) {
    std::vector<OpTensor> tensors;
    for (OpTensor tensor; note >> tensor.dtype >> tensor.layout >> tensor.memory; tensor = {}) {
        for (std::vector<std::uint32_t>* shape : {&tensor.shape, &tensor.padded_shape}) {
            std::size_t rank = 0;
            note >> rank;
            for (std::uint32_t size = 0; shape->size() < rank && note >> size;) shape->push_back(size);
        }
        tensors.push_back(tensor);
    }
    return tensors;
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
    PythonOp op;
    if (note.is_object()) {
        op = {note.value("name", ""),
              {shown_path(note.value("file", "")), note.value("line", 0)},
              note.value("arguments", op.arguments),
              note.value("grid_cores", 0)};
    }
    std::ifstream device_op = take_note(folder / exec_names::device_op_note);
    std::getline(device_op, op.device_op);
    op.inputs = read_tensors(std::move(device_op));
    return op;
}

std::vector<OpTensor> take_outputs(const std::filesystem::path& folder) {
    return read_tensors(take_note(folder / exec_names::outputs_note));
}

}  // namespace stripesim
