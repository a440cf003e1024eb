#include <fmt/core.h>

#include <algorithm>

#include "models/support/archive.hpp"
#include "sim/device/capture/capture.hpp"
#include "sim/device/capture/cb_depth.hpp"
#include "sim/device/capture/ports.hpp"
#include "sim/input/scope.hpp"
#include "sim/observe/findings/findings.hpp"
#include "sim/observe/names.hpp"
#include "sim/presets/read_chip.hpp"
#include "sim/support/document/snapshot.hpp"
#include "sim/support/system/digest.hpp"

namespace stripesim {
namespace {

constexpr std::uint64_t most_image_bytes = std::uint64_t{1} << 36;
/// SystemC's time has room for this at any clock that a preset may have.
constexpr Cycle latest_start = Cycle{1} << 42;

const Names capture_keys{
    "format",           "port",        "op",          "cycles",      "layout",   "start_cycle",
    "firmware_address", "go_address",  "port_tables", "state",       "memory",   "outputs",
    "builds",           "allocations", "dram_users",  "host_writes", "cb_depth", "strict"};

Names processor_names() {
    Names names;
    for (int index = 0; index < processor_count; ++index)
        names.emplace_back(name_of(static_cast<Processor>(index)));
    return names;
}

std::uint32_t word_in(const Field& field) { return field.integer<std::uint32_t>(0, ~0U); }

void refuse_other_sections(const Field& root) {
    for (const char* key :
         {"max_cycles", "measure", "buffers", "cbs", "semaphores", "kernels", "streams", "tiles"}) {
        if (!root.has(key)) continue;
        root.unevaluated(key).fail(
            "a capture's kernels are compiled and placed already. It takes the keys of [chip], 'port' and "
            "'cb_depth'");
    }
}

ChipSpec read_captures_chip(const Scope& scope, const Field& table) {
    const PresetFiles files = scope.chip_files();
    const Field chip_field = scope.root().at("chip");
    const std::string layout = table.at("layout").text();
    const auto refuse = [&](const std::string& other) {
        chip_field.at("preset").fail(
            fmt::format("the capture's kernels were compiled for one chip ({}), and this is another ({}). "
                        "Capture the program again with 'exec --chip'",
                        layout, other));
    };
    if (files.family != ChipFamily::tensix) refuse("a GPU");
    ChipSpec chip = read_chip(files, chip_field, {"preset"});
    if (layout_of(chip) != layout) refuse(layout_of(chip));
    if (!chip.tensix.coprocessor.exists()) refuse("one with no [coprocessor]");
    return chip;
}

Allocation read_allocation(const Field& row) {
    const auto cells = row.items(6, "memory, address, bytes in each bank, bytes, page size and shards");
    return {.in_dram = cells[0].choice({"l1", "dram"}, "memory") == 1,
            .address = word_in(cells[1]),
            .bytes_per_bank = cells[2].integer<std::uint64_t>(0, most_image_bytes),
            .bytes = cells[3].integer<std::uint64_t>(0, most_image_bytes),
            .page_bytes = word_in(cells[4]),
            .shards = word_in(cells[5])};
}

DramUser read_dram_user(const Field& row, const FloorPlan& plan) {
    const auto cells = row.items(5, "a core's x and y, a RISC, a NoC and a list of banks");
    DramUser user{
        {cells[0].integer(0, plan.logical_width() - 1), cells[1].integer(0, plan.logical_height() - 1)},
        static_cast<Processor>(cells[2].choice(processor_names(), "RISC")),
        cells[3].integer(0, noc_count - 1)};
    for (const Field& bank : cells[4].items())
        user.banks.push_back(bank.integer(0, static_cast<int>(plan.banks().size()) - 1));
    return user;
}

void read_program_facts(const Field& table, const FloorPlan& plan, Capture& capture) {
    if (const auto op = table.find("op")) {
        op->allow_keys({"name", "file", "line"});
        capture.op = {op->unevaluated("name").text(),
                      {op->unevaluated("file").text(), op->integer_or("line", 0, 0, 1 << 30)}};
    }
    capture.cycles = table.at("cycles").integer<Cycle>(0, latest_start);
    capture.start_cycle = table.at("start_cycle").integer<Cycle>(0, latest_start);
    const std::uint32_t firmware =
        table.at("firmware_address").integer<std::uint32_t>(4, capture.chip.tensix.l1_bytes);
    capture.mailboxes = {firmware, table.at("go_address").integer<std::uint32_t>(0, firmware - 4)};
    if (const auto tables = table.find("port_tables")) {
        const Names names = processor_names();
        tables->allow_keys(names);
        for (int index = 0; const std::string& name : names) {
            const auto processor = static_cast<Processor>(index++);
            if (tables->has(name)) capture.port_tables[processor] = word_in(tables->at(name));
        }
    }
    if (table.has("allocations")) capture.allocations.emplace();
    for (const Field& row : table.items_at("allocations"))
        capture.allocations->push_back(read_allocation(row));
    for (const Field& row : table.items_at("dram_users"))
        capture.dram_users.push_back(read_dram_user(row, plan));
}

void read_files(const Field& table, const std::filesystem::path& folder, const FloorPlan& plan,
                Capture& capture) {
    const auto read_image = [&](const Field& name, bool of_tensix) {
        const std::string file = read_input(name.existing_path(folder), most_image_bytes);
        capture.digest += digest(file);
        try {
            MemoryImage image = unflatten(inflated(file));
            for (const auto& [tile, address, bytes] : image) {
                const bool on_grid =
                    tile.x >= 0 && tile.x < plan.width() && tile.y >= 0 && tile.y < plan.height();
                if (!on_grid || (of_tensix && plan.kind(tile) != TileKind::tensix)) throw BadArchive();
            }
            return image;
        } catch (const BadArchive&) {
            name.fail(fmt::format("'{}' is damaged, or is not a file of this capture", name.text()));
        }
    };
    for (Extent& extent : read_image(table.at("state"), true))
        capture.tiles.push_back({extent.tile, std::move(extent.bytes)});
    if (capture.tiles.empty()) table.at("state").fail("this file holds no core");
    capture.host_writes = read_image(table.at("host_writes"), true);
    for (const Field& name : table.at("memory").items()) capture.memory.push_back(read_image(name, false));
    for (const Field& name : table.items_at("outputs")) capture.outputs.push_back(read_image(name, false));
    for (const Field& name : table.items_at("builds")) capture.elves.push_back(name.existing_path(folder));
}

void apply_cb_depth(const Field& depth, Capture& capture) {
    constexpr std::uint32_t most_factor = 1024;
    std::map<int, std::uint32_t> factors;
    Names names;
    for (const auto& [index, size] : movable_cbs(capture)) {
        const std::string& name = names.emplace_back(fmt::format("cb{}", index));
        factors[index] =
            depth.is_table() ? depth.integer_or(name, 1U, 1U, most_factor) : depth.integer(1U, most_factor);
    }
    if (names.empty() && depth.value().whole_number() != 1)
        depth.fail("no CB of this launch is known to have memory of its own");
    if (depth.is_table()) depth.allow_keys(names);
    if (std::ranges::all_of(factors, [](const auto& each) { return each.second == 1; })) return;
    try {
        deepen_cbs(capture, factors, capture.chip.tensix.l1_bytes);
    } catch (const InputError& error) {
        depth.fail(error.what());
    }
}

}  // namespace

bool is_capture(const Scenario& scenario) { return scenario.root->find("capture") != nullptr; }

Capture load_capture(const Scenario& scenario) {
    Scope scope(scenario);
    refuse_other_sections(scope.root());
    const Field table = scope.root().at("capture");
    if (table.at("format").value().whole_number() != capture_format) {
        table.at("format").fail(fmt::format(
            "this stripesim reads captures of format {}. Capture the program again", capture_format));
    }
    table.allow_keys(capture_keys);

    Capture capture;
    capture.file = scenario.file;
    capture.title = scope.title();
    capture.params = scope.params();
    capture.strict = table.flag("strict");
    for (const Field& code : scope.root().items_at("allow")) {
        capture.allowed.push_back(code.text());
        require_allowable({code.text()}, code.where());
    }
    capture.chip = read_captures_chip(scope, table);
    const FloorPlan plan(capture.chip.floor_plan);
    read_program_facts(table, plan, capture);
    capture.ports = choose_ports(scope, table, plan, capture);
    read_files(table, scope.folder(), plan, capture);
    if (const auto depth = table.find("cb_depth")) apply_cb_depth(*depth, capture);
    return capture;
}

}  // namespace stripesim
