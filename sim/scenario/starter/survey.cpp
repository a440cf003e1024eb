#include "sim/scenario/starter/survey.hpp"

#include <algorithm>

#include "sim/scenario/starter/host_values.hpp"
#include "sim/support/document/toml_writer.hpp"
#include "sim/support/document/value.hpp"

namespace stripesim {
namespace {

/// Before March 2026 an accessor took one word, and kernels of that time count on it.
bool accessors_overlap_other_arguments(const Survey& survey) {
    std::set<int> starts;
    for (const HostValue& value : survey.values) {
        if (value.kind == HostValue::Kind::compile_time && value.index) starts.insert(*value.index);
    }
    return std::ranges::any_of(survey.values, [&](const HostValue& value) {
        return value.words == 2 && value.index && starts.contains(*value.index + 1);
    });
}

Survey survey_with(const KernelSource& source, int accessor_words) {
    Survey survey;
    survey.accessor_words = accessor_words;
    Declarations declarations(source.tokens, accessor_words);
    assign_roles(source.tokens, declarations, find_host_values(source, declarations, survey), survey);
    return survey;
}

Survey survey_source(KernelSource source) {
    Survey survey = survey_with(source, 2);
    if (accessors_overlap_other_arguments(survey)) survey = survey_with(source, 1);
    const Declarations declarations(source.tokens, survey.accessor_words);
    for (const std::string& name : source.unset_macros) {
        if (declarations.initialiser(name).empty()) survey.optional_defines.insert(name);
    }
    survey.source = std::move(source);
    return survey;
}

/// A define that the source needs, and that may change which of its branches are compiled.
std::optional<std::pair<std::string, std::string>> deciding_define(const Survey& survey) {
    if (!survey.source.demanded_macro.empty()) return {{survey.source.demanded_macro, "1"}};
    for (const HostValue& value : survey.values) {
        // Zero keeps `#if` as it was.
        if (value.kind == HostValue::Kind::define && survey.optional_defines.contains(value.name))
            return {{value.name, "0"}};
    }
    return std::nullopt;
}

}  // namespace

Survey survey_kernel(const std::filesystem::path& kernel, const BuildOptions& given) {
    constexpr std::size_t most_guessed_defines = 32;
    BuildOptions options = given;
    Survey survey = survey_source(read_kernel_source(kernel, options));
    while (options.defines.size() < given.defines.size() + most_guessed_defines) {
        const auto define = deciding_define(survey);
        if (!define || !options.defines.insert(*define).second) break;
        survey = survey_source(read_kernel_source(kernel, options));
    }
    for (const auto& [name, value] : options.defines) {
        survey.values.push_back({.kind = HostValue::Kind::define,
                                 .name = name,
                                 .value = inline_toml(Value(value)),
                                 .is_guess = !given.defines.contains(name)});
    }
    return survey;
}

}  // namespace stripesim
