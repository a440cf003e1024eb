#include "sim/starter/survey.hpp"

#include <algorithm>

#include "sim/starter/host_values.hpp"
#include "sim/starter/roles.hpp"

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

}  // namespace

Survey survey_kernel(const KernelSource& source) {
    Survey survey = survey_with(source, 2);
    return accessors_overlap_other_arguments(survey) ? survey_with(source, 1) : survey;
}

}  // namespace stripesim
