#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/gpu/gpu.hpp"
#include "sim/machine/policies/bank_policies.hpp"
#include "sim/machine/policies/port_policies.hpp"
#include "sim/presets/presets.hpp"
#include "sim/report/table.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/document/toml_reader.hpp"
#include "sim/support/files.hpp"

namespace stripesim {

namespace {

std::string chips_text() {
    Table table{
        {{"Chip"}, {"Architecture"}, {"Cores", true}, {"DRAM banks", true}, {"MHz", true}, {"Firmware"}}};
    for (const std::string& name : preset_names()) {
        const ChipSpec chip = load_chip(name);
        const FloorPlan plan(chip.floor_plan);
        table.rows.push_back(
            {name, chip.architecture, fmt::format("{} x {}", plan.kernel_width(), plan.kernel_height()),
             std::to_string(plan.banks().size()), fmt::format("{:g}", chip.clock_mhz), chip.firmware});
    }
    return table_text(table) + '\n' + table_text(gpu_presets_table());
}

std::string policies_text() {
    Table ports{{{"port ="}, {"The endpoint through which a core reaches a bank"}}};
    for (const std::string& chip : preset_names()) {
        for (const PortPolicy& policy : port_policies(load_chip(chip).floor_plan)) {
            const auto is_listed = [&](const Table::Row& row) { return row.front().text == policy.name; };
            if (std::ranges::none_of(ports.rows, is_listed)) ports.rows.push_back({policy.name, policy.rule});
        }
    }
    Table banks{{{"bank ="}, {"The bank that holds a core's data"}}};
    for (const BankPolicy& policy : bank_policies()) banks.rows.push_back({policy.name, policy.rule});
    return table_text(ports) + '\n' + table_text(banks) +
           "\nBoth also take a number, or an expression such as \"=i % 3\".\n";
}

std::string scenarios_text() {
    const auto folder = data_folder() / "scenarios";
    Table table{{{"Scenario"}, {"Title"}}};
    for (const auto& file : files_under(folder, ".toml")) {
        const Value root = read_toml_file(file);
        const Value* title = root.find("title");
        if (root.find("chip") == nullptr || title == nullptr || title->as<std::string>() == nullptr) continue;
        table.rows.push_back({file.lexically_relative(folder).string(), *title->as<std::string>()});
    }
    return table_text(table) + "\nThey are in " + folder.string() + '\n';
}

}  // namespace

Action define_list(CLI::App& command) {
    const auto topic = std::make_shared<std::string>();
    command.add_option("WHAT", *topic, "What to list; by default, all three")
        ->transform(CLI::IsMember({"chips", "policies", "scenarios"}, CLI::ignore_case))
        ->option_text("chips|policies|scenarios");
    add_examples(command, {"list", "list policies"});
    return [topic] {
        const std::map<std::string, std::string (*)()> lists{
            {"chips", chips_text}, {"policies", policies_text}, {"scenarios", scenarios_text}};
        print_output(topic->empty() ? chips_text() + '\n' + policies_text() + '\n' + scenarios_text()
                                    : lists.at(*topic)());
        return ExitStatus::ok;
    };
}

}  // namespace stripesim
