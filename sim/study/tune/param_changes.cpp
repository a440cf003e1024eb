#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/machine/chip_json.hpp"
#include "sim/scenario/place/kernel_arguments.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/tune/knob_changes.hpp"
#include "sim/study/tune/workload.hpp"
#include "sim/support/document/value.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::int64_t most_param_value = 1 << 30;

enum class ParamEffect : std::uint8_t { other, other_job, cores, page_size, in_flight, cb_depth, arguments };

bool is_same_job(const Program& a, const Program& b) {
    const auto window = [](const Program& program) {
        const MeasureWindow measure = program.measure.value_or(MeasureWindow{});
        return std::pair(measure.warmup_cycles, measure.window_cycles);
    };
    const auto same_data = [](const Buffer& one, const Buffer& other) {
        return one.size() == other.size() && one.type == other.type && one.layout == other.layout;
    };
    return !b.launch_fault && window(a) == window(b) && std::ranges::equal(a.buffers, b.buffers, same_data) &&
           chip_json(a.chip) == chip_json(b.chip);
}

ParamEffect effect_of(const Settings& settings, const Scenario& scenario, const Program& before) try {
    const Program after = place(with_settings(scenario, settings));
    if (!is_same_job(before, after)) return ParamEffect::other_job;
    const Layout seats = layout_of(before);
    const Layout new_seats = layout_of(after);
    // Fewer cores might be fewer receivers of one multicast, which is less work.
    if (new_seats.size() > seats.size()) return ParamEffect::cores;
    if (new_seats != seats) return ParamEffect::other;
    const auto differ = [](const auto& a, const auto& b, auto member) {
        return !std::ranges::equal(a, b, {}, member, member);
    };
    if (differ(before.buffers, after.buffers, &Buffer::page_size) ||
        differ(before.cbs, after.cbs, &CircularBuffer::page_size))
        return ParamEffect::page_size;
    const bool same_words =
        std::ranges::equal(before.kernels, after.kernels, [&](const Kernel& a, const Kernel& b) {
            return same_shared_arguments(a, b) && !differ(a.cores, b.cores, &KernelCore::runtime_args);
        });
    if (differ(before.cbs, after.cbs, &CircularBuffer::total_size))
        return same_words ? ParamEffect::cb_depth : ParamEffect::in_flight;
    return same_words ? ParamEffect::other : ParamEffect::arguments;
} catch (const InputError&) {
    return ParamEffect::other;
}

const Value& param_value(const Scenario& scenario, const std::string& param) {
    return *scenario.root->find("params")->find(param);
}

std::optional<std::int64_t> count_in(const Scenario& scenario, const std::string& param) {
    const auto number = param_value(scenario, param).whole_number();
    return number && *number >= 1 && *number <= most_param_value ? number : std::nullopt;
}

Setting param_setting(const std::string& param, const std::string& value) {
    return {"params." + param, value};
}

Change param_change(const char* kind, const char* purpose, const Settings& settings) {
    std::vector<std::string> parts;
    for (const Setting& setting : settings)
        parts.push_back(setting.key.substr(setting.key.find('.') + 1) + " to " + setting.value);
    return {kind, fmt::format("Set {}, {}.", listed(parts), purpose), settings};
}

/// A param may set the size of the job together with another, as a batch's length does with the number of
/// batches. This scales it by `times / over`, and that other one the other way.
std::pair<Settings, ParamEffect> scale_param(const Scenario& scenario, const Program& program,
                                             const std::string& param, std::int64_t times,
                                             std::int64_t over) {
    const Setting own =
        param_setting(param, std::to_string(count_in(scenario, param).value() * times / over));
    if (const ParamEffect effect = effect_of({own}, scenario, program); effect != ParamEffect::other_job)
        return {{own}, effect};
    for (const std::string& other : param_names(scenario)) {
        const auto count = count_in(scenario, other);
        if (other == param || !count || *count * over % times != 0) continue;
        const Settings both{own, param_setting(other, std::to_string(*count * over / times))};
        const ParamEffect effect = effect_of(both, scenario, program);
        if (effect == ParamEffect::in_flight || effect == ParamEffect::page_size) return {both, effect};
    }
    return {{}, ParamEffect::other};
}

}  // namespace

Names param_names(const Scenario& scenario) {
    const Value* params = scenario.root->find("params");
    return params != nullptr ? params->keys() : Names{};
}

std::vector<Change> param_changes(const Scenario& scenario, const std::string& param) {
    const auto count = count_in(scenario, param);
    if (!count) return {};
    const Program program = place(scenario);
    std::vector<Change> changes;
    for (const auto& [times, over] : {std::pair(2, 1), std::pair(4, 1), std::pair(1, 2)}) {
        if (*count % over != 0) continue;
        const auto [settings, effect] = scale_param(scenario, program, param, times, over);
        if (effect == ParamEffect::cores) {
            changes.push_back(param_change("cores", "to share the work among more cores", settings));
        } else if (effect == ParamEffect::page_size) {
            changes.push_back(param_change("page-size", "for pages of another size", settings));
        } else if (effect == ParamEffect::in_flight) {
            changes.push_back(
                param_change("in-flight", "for the transfers in flight and their CBs", settings));
        } else if (effect == ParamEffect::cb_depth && times > 1) {
            changes.push_back(param_change("cb-depth", "for deeper CBs", settings));
        }
    }
    return changes;
}

std::vector<Change> argument_changes(const Scenario& scenario) {
    const Program program = place(scenario);
    std::vector<Change> changes;
    for (const std::string& param : param_names(scenario)) {
        const Value& value = param_value(scenario, param);
        Setting setting = param_setting(param, "");
        if (const bool* is_on = value.as<bool>()) {
            setting.value = *is_on ? "false" : "true";
        } else if (const auto number = value.whole_number(); number && *number < most_param_value) {
            setting.value = std::to_string(*number + 1);
        } else {
            continue;
        }
        if (effect_of({setting}, scenario, program) == ParamEffect::arguments)
            changes.push_back(param_change("stagger", "to start the cores on different banks", {setting}));
    }
    return changes;
}

}  // namespace stripesim
