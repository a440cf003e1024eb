#include "sim/device/capture/capture_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/observe/names.hpp"
#include "sim/presets/chip_constants.hpp"
#include "sim/presets/presets.hpp"
#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

std::string in_quotes(const std::string& text) { return inline_toml(Value(text)); }

Value constants_of(ChipSpec chip) { return chip_constants(chip).values(); }

/// A line for each key of `ours` that `base` lacks, or has with another value.
std::string differing_keys(const Value& ours, const Value& base) {
    std::string lines;
    for (const auto& [key, value] : *ours.as<Value::Table>()) {
        const Value* other = base.find(key);
        if (other != nullptr && inline_toml(*other) == inline_toml(value)) continue;
        Value shown = value;
        if (auto* table = shown.as<Value::Table>(); table != nullptr && other != nullptr) {
            std::erase_if(*table, [&](const Value::Entry& entry) {
                const Value* same = other->find(entry.key);
                return same != nullptr && inline_toml(*same) == inline_toml(entry.value);
            });
        }
        lines += fmt::format("{} = {}\n", key, inline_toml(shown));
    }
    return lines;
}

template <class Items, class Line>
std::string list_key(const char* key, const Items& items, Line line) {
    std::string text = fmt::format("{} = [\n", key);
    for (const auto& item : items) text += fmt::format("    {},\n", line(item));
    return text + "]\n";
}

std::string allocation_row(const Allocation& buffer) {
    return fmt::format("[\"{}\", {:#x}, {}, {}, {}, {}]", buffer.in_dram ? "dram" : "l1", buffer.address,
                       buffer.bytes_per_bank, buffer.bytes, buffer.page_bytes, buffer.shards);
}

std::string dram_user_row(const DramUser& user) {
    return fmt::format("[{}, {}, \"{}\", {}, [{}]]", user.core.x, user.core.y, name_of(user.processor),
                       user.noc, fmt::join(user.banks, ", "));
}

}  // namespace

std::string chip_table(const ChipSpec& chip) {
    const Value ours = constants_of(chip);
    std::string nearest;
    for (const std::string& preset : preset_names()) {
        const ChipSpec base = load_chip(preset, {{"firmware", in_quotes(chip.firmware)}});
        const bool own_firmware = load_chip(preset).firmware != chip.firmware;
        std::string text = fmt::format("[chip]\npreset = {}\n{}{}", in_quotes(preset),
                                       own_firmware ? "firmware = " + in_quotes(chip.firmware) + '\n' : "",
                                       differing_keys(ours, constants_of(base)));
        if (preset == chip.name && base.architecture == chip.architecture) return text;
        if (nearest.empty() || text.size() < nearest.size()) nearest = std::move(text);
    }
    return nearest;
}

std::string capture_text(const CapturedLaunch& launch, const CaptureFiles& files,
                         const std::string& chip_table, const std::string& layout) {
    std::vector<std::string> allowed(launch.allowed.size());
    std::ranges::transform(launch.allowed, allowed.begin(), in_quotes);
    std::string text = fmt::format(
        "# One launch of a tt-metal program, for 'stripesim run'. See docs/capture.md.\n"
        "title = {}\n"
        "allow = [{}]\n\n"
        "[params]\n"
        "port = \"captured\"  # or a port policy, such as \"nearest\"\n"
        "cb_depth = 1       # times the CBs' sizes; or by index, as in {{ cb0 = 2, cb16 = 4 }}\n\n"
        "{}\n"
        "[capture]\n"
        "format = {}\n"
        "strict = {}\n"
        "port = \"=port\"\n"
        "cb_depth = \"=cb_depth\"\n",
        in_quotes(launch.title), fmt::join(allowed, ", "), chip_table, capture_format, launch.strict);
    if (const PythonOp& op = launch.op; !op.name.empty() || !op.where.file.empty()) {
        text += fmt::format("op = {{ name = {}, file = {}, line = {} }}\n", in_quotes(op.name),
                            in_quotes(op.where.file), op.where.line);
    }
    std::vector<std::string> tables;
    for (const auto& [processor, address] : launch.port_tables)
        tables.push_back(fmt::format("{} = {:#x}", name_of(processor), address));
    text += fmt::format(
        "cycles = {}\nlayout = {}\nstart_cycle = {}\nfirmware_address = {:#x}\ngo_address = {:#x}\n"
        "port_tables = {{ {} }}\nstate = {}\n",
        launch.cycles, in_quotes(layout), launch.start_cycle, launch.mailboxes.end,
        launch.mailboxes.go_message.value_or(0), fmt::join(tables, ", "), in_quotes(files.state));
    text += fmt::format("host_writes = {}\n", in_quotes(files.host_writes));
    text += list_key("memory", files.memory, in_quotes) + list_key("outputs", files.outputs, in_quotes) +
            list_key("builds", files.builds, in_quotes);
    if (launch.allocations) {
        text += "# Memory, address, bytes in each bank, bytes, page size, shards\n" +
                list_key("allocations", *launch.allocations, allocation_row);
    }
    text += "# Core x and y, RISC, NoC, banks\n" + list_key("dram_users", launch.dram_users, dram_user_row);
    return text + "\n[[expect]]\nname = \"cycles as under exec\"\nmetric = \"cycles\"\n" +
           fmt::format("value = {}\n", launch.cycles);
}

}  // namespace stripesim
