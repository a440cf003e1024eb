#include "sim/scenario/compile/entry_point.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stripesim {
namespace {

std::vector<std::string> parameter_names(TokenSpan list) {
    std::vector<std::string> names;
    for (const TokenSpan parameter : bracketed_items(list)) {
        if (parameter.size() > 1)
            names.push_back(*(std::find(parameter.begin() + 1, parameter.end(), "=") - 1));
    }
    return names;
}

std::string argument_list(std::vector<std::string> names) {
    for (std::string& name : names) name = fmt::format("get_arg(args::{})", name);
    return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

std::optional<EntryPoint> find_entry_point(TokenSpan source) {
    const auto mark = std::ranges::find(source, "TT_KERNEL");
    const auto bracket = std::find(mark, source.end(), "(");
    if (bracket == source.end()) return std::nullopt;
    EntryPoint entry{*(bracket - 1), {}, parameter_names({bracket, source.end()})};
    if (mark != source.begin() && *(mark - 1) == ">") {
        const auto after_keyword = std::find(std::reverse_iterator(mark), source.rend(), "template").base();
        entry.template_parameters = parameter_names({after_keyword, mark});
    }
    return entry;
}

std::string kernel_main_for(const EntryPoint& entry) {
    const std::string constants = argument_list(entry.template_parameters);
    return fmt::format("#include <stripesim_bindings.hpp>\nvoid kernel_main() {{ {}{}({}); }}\n", entry.name,
                       constants.empty() ? "" : "<" + constants + ">", argument_list(entry.parameters));
}

}  // namespace stripesim
