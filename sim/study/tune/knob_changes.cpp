#include "sim/study/tune/knob_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/verdict.hpp"
#include "sim/support/document/value.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// Cores on a card do not start more exactly than this.
constexpr Cycle least_stagger_cycles = 64;

std::vector<Change> those_that_fit(std::vector<Change> changes, const Scenario& scenario) {
    std::erase_if(changes, [&](const Change& change) {
        try {
            return change.settings.empty() ||
                   place(with_settings(scenario, change.settings)).launch_fault.has_value();
        } catch (const InputError&) {
            return true;
        }
    });
    return changes;
}

const Value::List& tables_at(const Scenario& scenario, const char* key) {
    static const Value::List none;
    const Value* value = scenario.root->find(key);
    const Value::List* list = value != nullptr ? value->as<Value::List>() : nullptr;
    return list != nullptr ? *list : none;
}

/// The first CB of each `[[cbs]]`; none if some table gives no CB, so that they cannot be matched.
std::vector<CircularBuffer> cb_of_each_table(const Scenario& scenario, const Program& program) {
    std::vector<CircularBuffer> cbs;
    std::ranges::unique_copy(program.cbs, std::back_inserter(cbs), [](const auto& a, const auto& b) {
        return a.where == b.where && a.address == b.address;
    });
    if (cbs.size() != tables_at(scenario, "cbs").size()) cbs.clear();
    return cbs;
}

Setting buffer_setting(const Buffer& buffer, const char* key, std::string value) {
    return {fmt::format("buffers.{}.{}", buffer.name, key), std::move(value)};
}

Setting cb_setting(std::size_t table, const char* key, std::uint64_t value) {
    return {fmt::format("cbs.{}.{}", table, key), std::to_string(value)};
}

/// The buffer's own rows, if it has any; or else the pages that each core takes of it, if all of them take
/// part and if only half do.
std::vector<std::uint64_t> likely_rows(const Buffer& buffer, const Scenario& scenario,
                                       const Program& program) {
    const Setting probe = buffer_setting(buffer, "page_map", "padded");
    try {
        return {find_buffer(place(with_settings(scenario, {probe})), buffer.name).page_map.row_pages};
    } catch (const InputError&) {
        std::set<LogicalCoord> cores;
        for (const Kernel& kernel : program.kernels) {
            for (const KernelCore& risc : kernel.cores) cores.insert(risc.core);
        }
        return {buffer.pages / cores.size(), buffer.pages / cores.size() * 2};
    }
}

/// Nothing if its rows start in every bank by turns already.
std::optional<Change> padded(const Buffer& buffer, std::uint64_t row) {
    if (row < 2 || std::gcd(row, buffer.banks.size()) == 1) return std::nullopt;
    std::uint64_t padding = 1;
    while (std::gcd(row + padding, buffer.banks.size()) != 1) ++padding;
    return Change{
        "bank-order",
        fmt::format("In '{}', leave {} after every {}, and ask for page p as p + p / {} * {}.", buffer.name,
                    counted(static_cast<long long>(padding), "unused page"), row, row, padding),
        {buffer_setting(buffer, "page_map", "padded"),
         buffer_setting(buffer, "row_pages", std::to_string(row)),
         buffer_setting(buffer, "padding_pages", std::to_string(padding))}};
}

}  // namespace

std::vector<Change> page_size_changes(const Scenario& scenario) {
    const auto compares_data = [](const Expectation& expected) { return expected.metric.empty(); };
    if (std::ranges::none_of(own_expectations(scenario), compares_data)) return {};
    const Program program = place(scenario);
    if (program.buffers.empty()) return {};
    const std::uint32_t page = std::ranges::max(program.buffers, {}, &Buffer::size).page_size;
    std::vector<Change> changes;
    for (const std::uint32_t factor : {2U, 4U}) {
        const std::uint64_t larger = std::uint64_t{page} * factor;
        Settings settings;
        for (const Buffer& buffer : program.buffers) {
            if (buffer.page_size != page) continue;
            if (buffer.layout != BufferLayout::interleaved || buffer.pages % factor != 0 || buffer.fill.bytes)
                return those_that_fit(changes, scenario);
            settings.push_back(buffer_setting(buffer, "page_size", std::to_string(larger)));
            settings.push_back(buffer_setting(buffer, "pages", std::to_string(buffer.pages / factor)));
        }
        const auto cbs = cb_of_each_table(scenario, program);
        for (std::size_t k = 0; k < cbs.size(); ++k) {
            if (cbs[k].page_size != page) continue;
            settings.push_back(cb_setting(k, "page_size", larger));
            settings.push_back(cb_setting(k, "total_size", std::uint64_t{cbs[k].total_size} * factor));
        }
        changes.push_back(
            {"page-size",
             fmt::format("Give the buffers and CBs pages of {} bytes, not {}, and the CBs as many as before.",
                         larger, page),
             settings});
    }
    return those_that_fit(changes, scenario);
}

std::vector<Change> cb_depth_changes(const Scenario& scenario) {
    const auto cbs = cb_of_each_table(scenario, place(scenario));
    std::vector<Change> changes;
    for (const std::uint64_t factor : {2U, 4U}) {
        Settings settings;
        std::vector<std::string> sizes;
        for (std::size_t k = 0; k < cbs.size(); ++k) {
            if (!cbs[k].buffer.empty()) continue;
            settings.push_back(cb_setting(k, "total_size", cbs[k].total_size * factor));
            sizes.push_back(fmt::format("CB {} {} bytes", cbs[k].index, cbs[k].total_size * factor));
        }
        changes.push_back({"cb-depth", "Give " + listed(sizes, sizes.size()) + ".", settings});
    }
    return those_that_fit(changes, scenario);
}

std::vector<Change> bank_order_changes(const Scenario& scenario) {
    const Program program = place(scenario);
    std::vector<Change> changes;
    Change all{"bank-order", "", {}};
    for (const Buffer& buffer : program.buffers) {
        if (buffer.type != BufferType::dram || buffer.layout != BufferLayout::interleaved ||
            buffer.page_map.kind != abi::PageMap::Kind::modulo)
            continue;
        const std::size_t first = changes.size();
        for (const std::uint64_t row : likely_rows(buffer, scenario, program)) {
            if (const auto change = padded(buffer, row)) changes.push_back(*change);
        }
        if (changes.size() == first) continue;
        all.text += (all.text.empty() ? "" : " ") + changes[first].text;
        std::ranges::copy(changes[first].settings, std::back_inserter(all.settings));
    }
    if (!changes.empty() && all.settings != changes.front().settings) changes.insert(changes.begin(), all);
    return those_that_fit(changes, scenario);
}

std::vector<Change> start_delay_changes(const Scenario& scenario, Cycle cycles) {
    const auto& kernels = tables_at(scenario, "kernels");
    if (std::ranges::any_of(kernels,
                            [](const Value& kernel) { return kernel.find("start_delay") != nullptr; }))
        return {};
    const Cycle banks = std::ssize(FloorPlan(place(scenario).chip.floor_plan).banks());
    std::vector<Change> changes;
    for (const Cycle parts : {4, 16, 64}) {
        const Cycle step = cycles / (parts * banks);
        if (step < least_stagger_cycles) break;
        Change& change = changes.emplace_back(Change{
            "stagger",
            fmt::format("Start the kernels of the i-th core with riscv_wait(i % {} * {}).", banks, step),
            {}});
        for (std::size_t k = 0; k < kernels.size(); ++k)
            change.settings.push_back(
                {fmt::format("kernels.{}.start_delay", k), fmt::format("=core.i % {} * {}", banks, step)});
    }
    return those_that_fit(changes, scenario);
}

}  // namespace stripesim
