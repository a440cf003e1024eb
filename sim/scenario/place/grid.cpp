#include "sim/scenario/place/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/scenario/place/placement.hpp"

namespace stripesim {
namespace {

int any_int(const Field& field) { return field.integer(-(1 << 30), 1 << 30); }

std::string how_to_free_dispatch_cores(const FloorPlan& plan) {
    const auto& lines = plan.spec().dispatch_lines;
    const bool ethernet_does = lines.contains("ethernet") && lines.at("ethernet") == std::array{0, 0};
    return fmt::format("For all {} x {}, set chip.dispatch = \"none\" (slow dispatch){}",
                       plan.logical_width(), plan.logical_height(), ethernet_does ? " or \"ethernet\"" : "");
}

LogicalCoord read_core(const Field& field, const FloorPlan& plan) {
    const auto items = field.items(2, "a core as [x, y]");
    const LogicalCoord core{any_int(items[0]), any_int(items[1])};
    if (plan.contains(core) && core.x < plan.kernel_width() && core.y < plan.kernel_height()) return core;
    const std::string grid =
        fmt::format("kernels have {} x {} cores, from [0, 0] to [{}, {}]", plan.kernel_width(),
                    plan.kernel_height(), plan.kernel_width() - 1, plan.kernel_height() - 1);
    if (!plan.contains(core)) field.fail(fmt::format("there is no core [{}, {}]; {}", core.x, core.y, grid));
    field.fail(fmt::format("tt-metal keeps the core [{}, {}] for dispatch; {}. {}", core.x, core.y, grid,
                           how_to_free_dispatch_cores(plan)));
}

void add_core_once(Cores& cores, LogicalCoord core, const Field& field) {
    if (std::ranges::find(cores, core) != cores.end()) {
        field.fail(fmt::format("the core [{}, {}] is listed twice", core.x, core.y));
    }
    cores.push_back(core);
}

void add_core_range(Cores& cores, const Field& range, const FloorPlan& plan) {
    const char* const form = "a range as [[x0, y0], [x1, y1]], inside the list of ranges";
    const auto corners = range.items(2, form);
    if (!corners[0].is_list()) range.expected(form);
    const LogicalCoord first = read_core(corners[0], plan);
    const LogicalCoord last = read_core(corners[1], plan);
    if (first.x > last.x || first.y > last.y) range.expected("the corner with the lower x and y first");
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) add_core_once(cores, {x, y}, range);
    }
}

Value run_of_cores(const Cores& order, const Field& arguments, const FloorPlan& plan) {
    const auto items = arguments.items();
    if (items.empty() || items.size() > 2) arguments.expected("the arguments (count, first)");
    const int count = any_int(items[0]);
    const int first = items.size() == 2 ? any_int(items[1]) : 0;
    if (count < 0 || first < 0 || count > std::ssize(order) - first) {
        const bool live =
            count >= 0 && first >= 0 && count <= plan.logical_width() * plan.logical_height() - first;
        arguments.fail(fmt::format(
            "{} cores from index {} do not exist; this chip has {} for kernels, from 0 to {}{}", count, first,
            order.size(), order.size() - 1, live ? ". " + how_to_free_dispatch_cores(plan) : ""));
    }
    Value::List cores;
    for (auto core = order.begin() + first; std::ssize(cores) < count; ++core) {
        cores.push_back(Value::integers(std::array{core->x, core->y}));
    }
    return Value(std::move(cores));
}

}  // namespace

Cores all_cores(const FloorPlan& plan) {
    Cores cores;
    for (int y = 0; y < plan.kernel_height(); ++y) {
        for (int x = 0; x < plan.kernel_width(); ++x) cores.push_back({x, y});
    }
    return cores;
}

std::optional<Cores> read_cores(const Field& table, const FloorPlan& plan) {
    table.forbid_both("cores", "core_ranges");
    if (!table.has("cores") && !table.has("core_ranges")) return std::nullopt;
    Cores cores;
    if (const auto list = table.find("cores")) {
        if (!list->is_list())
            list->expected("a list such as [[0, 0], [1, 0]], or \"=row_major(count, first)\"");
        for (const Field& item : list->items()) {
            if (!item.is_list()) list->expected("a list of cores, each in its own brackets: [[x, y], ...]");
            add_core_once(cores, read_core(item, plan), item);
        }
    }
    for (const Field& range : table.items_at("core_ranges")) add_core_range(cores, range, plan);
    return cores;
}

int read_bank(const Field& field, std::size_t banks) {
    const auto bank = field.value().whole_number();
    if (bank && (*bank < 0 || *bank >= static_cast<std::int64_t>(banks))) {
        field.fail(
            fmt::format("there is no bank {}; this chip has {} banks, 0 to {}", *bank, banks, banks - 1));
    }
    return field.integer(0, static_cast<int>(banks) - 1);
}

int read_port(const Field& field, const FloorPlan& plan, int bank) {
    const auto ports = std::ssize(plan.banks()[static_cast<std::size_t>(bank)].ports);
    const auto port = field.value().whole_number();
    if (port && (*port < 0 || *port >= ports)) {
        field.fail(
            fmt::format("bank {} has no port {}; it has {} ports, 0 to {}", bank, *port, ports, ports - 1));
    }
    return field.integer(0, static_cast<int>(ports) - 1);
}

void define_grid_names(Placement& placement) {
    const FloorPlan& plan = placement.plan;
    const Cores by_row = all_cores(plan);
    Cores by_column = by_row;
    std::sort(by_column.begin(), by_column.end());
    offer_name(placement, "grid",
               Value(Value::Table{{"width", Value::integer(plan.kernel_width())},
                                  {"height", Value::integer(plan.kernel_height())},
                                  {"cores", Value::integer(by_row.size())}}));
    offer_name(placement, "dram",
               Value(Value::Table{{"banks", Value::integer(plan.banks().size())},
                                  {"ports", Value::integer(plan.banks()[0].ports.size())}}));
    offer_function(placement, "row_major",
                   [by_row, &plan](const Field& arguments) { return run_of_cores(by_row, arguments, plan); });
    offer_function(placement, "column_major", [by_column, &plan](const Field& arguments) {
        return run_of_cores(by_column, arguments, plan);
    });
    offer_function(placement, "virtual", [&plan](const Field& arguments) {
        const auto items = arguments.items();
        const auto [x, y] =
            plan.to_translated(plan.to_noc(read_core(items.size() == 1 ? items[0] : arguments, plan)));
        return Value::integers(std::array{x, y});
    });
    define_endpoint(placement, 0);
}

void define_endpoint(Placement& placement, int own_noc) {
    offer_function(placement, "endpoint", [&plan = placement.plan, own_noc](const Field& arguments) {
        const auto items = arguments.items();
        if (items.size() != 2 && items.size() != 3)
            arguments.expected("the arguments (bank, port) or (bank, port, noc)");
        const int bank = read_bank(items[0], plan.banks().size());
        const auto port = static_cast<std::size_t>(read_port(items[1], plan, bank));
        const int noc = items.size() == 3 ? items[2].integer(0, noc_count - 1) : own_noc;
        const auto [x, y] = plan.to_translated(plan.banks()[static_cast<std::size_t>(bank)].ports[port], noc);
        return Value::integers(std::array{x, y});
    });
}

}  // namespace stripesim
