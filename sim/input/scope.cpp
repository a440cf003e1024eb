#include "sim/input/scope.hpp"

#include <bit>

#include "sim/support/data_folder.hpp"

namespace stripesim {
namespace {

Value float_bits(const Field& arguments) {
    constexpr double largest = std::numeric_limits<float>::max();
    const double number = arguments.items(1, "one number")[0].number(-largest, largest);
    return Value::integer(std::bit_cast<std::uint32_t>(static_cast<float>(number)));
}

Value shipped_kernel(const Field& arguments) {
    const Field name = arguments.items(1, "the path of one of the shipped kernels")[0];
    return Value(name.existing_path(data_folder() / "kernels").string());
}

}  // namespace

Scope::Scope(const Scenario& scenario)
    : root_(scenario.root, "", this),
      folder_(scenario.file.parent_path()),
      stem_(scenario.file.stem().string()) {
    set("KiB", Value::integer(1 << 10));
    set("MiB", Value::integer(1 << 20));
    set("GiB", Value::integer(1 << 30));
    set_function("float_bits", float_bits);
    set_function("shipped", shipped_kernel);
    if (!root_.has("params")) return;
    const Field params = root_.unevaluated("params");
    for (const std::string& name : params.keys()) set_param(name, params.unevaluated(name).value());
}

std::string Scope::title() const { return root_.label_or("title", stem_); }

std::vector<std::pair<std::string, std::string>> Scope::params() const {
    std::vector<std::pair<std::string, std::string>> texts;
    if (const Value* params = root_.value().find("params")) {
        for (const auto& entry : *params->as<Value::Table>())
            texts.emplace_back(entry.key, setting_text(entry.value));
    }
    return texts;
}

PresetFiles Scope::chip_files() const {
    if (!root_.has("chip") || !root_.at("chip").has("preset")) {
        (root_.has("chip") ? root_.at("chip") : root_)
            .fail(
                "the scenario names no chip; expected a [chip] table with a line such as preset = \"p150\"");
    }
    return read_preset_files(root_.at("chip").at("preset"), folder_);
}

}  // namespace stripesim
