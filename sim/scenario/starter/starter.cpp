#include "sim/scenario/starter/starter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/scenario/compile/unsupported.hpp"
#include "sim/scenario/starter/survey.hpp"
#include "sim/support/document/toml_writer.hpp"
#include "sim/support/document/value.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

using ValueKind = HostValue::Kind;

std::string toml_string(const std::string& text) { return inline_toml(Value(text)); }

/// Goes by the name. Only the first count is large, lest nested loops run off the buffers.
std::string guess(const HostValue& value, bool& counted) {
    const auto has = [&](const Names& pieces) {
        return std::ranges::any_of(
            pieces, [&](const std::string& piece) { return value.name.find(piece) != std::string::npos; });
    };
    if (value.is_array) return "\"{0}\"";
    if (has({"noc_x", "core_x"})) return "\"=virtual(x, y)[1]\"";
    if (has({"noc_y", "core_y"})) return "\"=virtual(x, y)[2]\"";
    if (has({"log2", "log_base_2"})) return "\"=math.floor(math.log(page_size, 2))\"";
    if (has({"start", "first"}))
        return value.kind == ValueKind::runtime || value.kind == ValueKind::named_runtime ? "\"=i * pages\""
                                                                                          : "0";
    if (has({"offset", "_id", "index", "bank"})) return "0";
    if (has({"bytes", "page_size", "tile_size", "stick_size"})) return "\"=page_size\"";
    if (has({"num_", "count", "tiles", "pages"}) && !std::exchange(counted, true)) return "\"=pages\"";
    return "1";
}

void guess_the_rest(Survey& survey) {
    bool counted = false;
    for (HostValue& value : survey.values) {
        if (!value.value.empty()) continue;
        value.value = guess(value, counted);
        value.is_guess = true;
    }
}

std::string list_item(const HostValue& value, const std::string& position) {
    return fmt::format("    {:28}# {}{}{}\n", value.value + ", ", position,
                       value.name.empty() ? "" : ": " + value.name, value.is_guess ? " (guess)" : "");
}

std::string list_text(const Survey& survey, std::string_view key, ValueKind kind) {
    std::map<int, const HostValue*> placed;
    std::string unplaced;
    for (const HostValue& value : survey.values) {
        if (value.kind != kind) continue;
        if (value.index) placed[*value.index] = &value;
        if (!value.index) unplaced += list_item(value, "move this to index " + value.index_text);
    }
    std::string items;
    int next = 0;
    for (const auto& [index, value] : placed) {
        for (; next < index; ++next) items += fmt::format("    {:28}# {}: no use was seen\n", "0,", next);
        items += list_item(*value, std::to_string(index));
        next = index + value->words;
    }
    return items.empty() && unplaced.empty() ? "" : fmt::format("{} = [\n{}{}]\n", key, items, unplaced);
}

std::string table_text(const Survey& survey, std::string_view key, ValueKind kind) {
    std::string lines;
    for (const HostValue& value : survey.values) {
        if (value.kind != kind) continue;
        lines += fmt::format("{} = {}{}\n", is_identifier(value.name) ? value.name : toml_string(value.name),
                             value.value, value.is_guess ? "   # guess" : "");
    }
    return lines.empty() ? "" : fmt::format("\n[kernels.{}]\n{}", key, lines);
}

std::string memory_text(const Survey& survey) {
    std::string text;
    for (const std::string& buffer : survey.buffers) {
        text += fmt::format(
            "\n[buffers.{}]   # interleaved in DRAM; see also type, layout and file\n"
            "page_size = \"=page_size\"\npages = \"=64 * pages * cores\"   # guess\nfill = \"{}\"\n",
            buffer, survey.is_writer ? "zeros" : "index");
    }
    for (const auto& [index, use] : survey.cbs) {
        text += fmt::format(
            "\n[[cbs]]\nbuffer_index = {}\npage_size = \"=page_size\"\n"
            "total_size = \"=2 * pages * page_size\"   # guess\ndata_format = \"Float16_b\"\n",
            index);
    }
    for (const int id : survey.semaphores)
        text += fmt::format("\n[[semaphores]]\nid = {}\ninitial_value = 0\n", id);
    return text;
}

std::string arguments_text(const Survey& survey) {
    std::string text = list_text(survey, "compile_time_args", ValueKind::compile_time) +
                       list_text(survey, "runtime_args", ValueKind::runtime) +
                       list_text(survey, "common_runtime_args", ValueKind::common_runtime);
    if (!survey.optional_defines.empty()) {
        text += fmt::format(
            "# These arguments are for a build that does not define {}.\n# If the host does, run init "
            "again with --define NAME=VALUE.\n",
            fmt::join(survey.optional_defines, ", "));
    }
    return text + table_text(survey, "named_compile_time_args", ValueKind::named_compile_time) +
           table_text(survey, "named_runtime_args", ValueKind::named_runtime) +
           table_text(survey, "defines", ValueKind::define) +
           table_text(survey, "bindings.dfb", ValueKind::dfb) +
           table_text(survey, "bindings.sem", ValueKind::sem) +
           table_text(survey, "bindings.tensor", ValueKind::tensor);
}

/// A kernel that waits for pages cannot run alone. One that pushes them can, until its CB is full.
std::string partner_text(const Survey& survey) {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    for (const auto& [index, use] : survey.cbs) {
        if (use.pushed != use.waited_for)
            (use.pushed ? inputs : outputs).push_back(fmt::format("{}, 1, 1", index));
    }
    const auto& operands = outputs.empty() ? inputs : outputs;
    if (operands.empty()) return "";
    return fmt::format(
        "\n# {1}\n"
        "# Its arguments: steps, cycles a step, inputs, outputs, and then cb, pages, period for each of "
        "those.\n"
        "{0}[[kernels]]\n{0}source = '=shipped(\"compute/stand_in.cpp\")'\n{0}config = \"compute\"\n"
        "{0}cores = \"=row_major(cores, 0)\"\n{0}runtime_args = [\"=pages\", 0, {2}, {3}, {4}]\n",
        outputs.empty() ? "# " : "",
        outputs.empty() ? "Once the kernel pushes more than its CBs hold, add your consumer or this "
                          "stand-in for compute."
                        : "This stand-in for compute pushes the pages that the kernel waits for.",
        outputs.empty() ? inputs.size() : 0, outputs.size(), fmt::join(operands, ", "));
}

std::string includes(const KernelSource& source, const std::filesystem::path& folder) {
    std::vector<std::string> paths;
    for (const auto& path : source.include_paths)
        paths.push_back(toml_string(std::filesystem::proximate(path, folder)));
    std::string text = paths.empty() ? "" : fmt::format("include_paths = [{}]\n", fmt::join(paths, ", "));
    for (const std::string& header : source.missing_headers) {
        text += fmt::format(
            "# {} was not found: {}\n", toml_string(header),
            unsupported_header(header, true).value_or("run init again with its root in --include-path"));
    }
    return text;
}

}  // namespace

std::string starter_scenario(const std::filesystem::path& kernel, const std::filesystem::path& folder,
                             const std::string& preset, const BuildOptions& options) {
    Survey survey = survey_kernel(kernel, options);
    guess_the_rest(survey);
    const KernelSource& source = survey.source;
    if (std::ranges::count(source.tokens, "kernel_main") + std::ranges::count(source.tokens, "TT_KERNEL") ==
        0) {
        throw InputError({kernel.string()},
                         "found no kernel_main here; expected the C++ source of a dataflow kernel, in UTF-8");
    }
    return fmt::format(
        R"toml(# A starter scenario. Check each value that is marked as a guess against the kernel's host code.
# A value that starts with = is a Lua expression, in which i is a core's position in its kernel's list.
title = {}

[params]   # change these with --set, or compare them with --vary
cores = 1
pages = 8          # guess: for each core
page_size = 2048   # guess

[chip]
preset = {}
{}{}
[[kernels]]
source = {}
config = "{}"   # "reader" is NCRISC on NoC 0, and "writer" is BRISC on NoC 1
cores = "=row_major(cores, 0)"
{}{}{})toml",
        toml_string(kernel.stem()), toml_string(preset),
        survey.accessor_words == 1
            ? "accessor_words = 1   # the kernel's argument indices are those of before March 2026\n"
            : "",
        memory_text(survey), toml_string(std::filesystem::proximate(kernel, folder)),
        survey.is_writer ? "writer" : "reader", includes(source, folder), arguments_text(survey),
        partner_text(survey));
}

}  // namespace stripesim
