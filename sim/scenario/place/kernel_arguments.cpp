#include "sim/scenario/place/kernel_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/abi/abi.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

using Words = std::vector<std::uint32_t>;

constexpr std::size_t most_compile_time_args = 4096;
constexpr std::size_t most_define_bytes = 4096;

std::uint32_t read_word(const Field& field) {
    if (const auto* flag = field.value().as<bool>()) return *flag;
    if (field.value().as<double>() && !field.value().whole_number()) {
        field.expected(
            "a whole number. In an expression // divides and rounds down, and float_bits(x) passes a float");
    }
    return static_cast<std::uint32_t>(field.integer<std::int64_t>(-0x80000000LL, 0xFFFFFFFF));
}

void append_flattened(Words& words, const Field& list, std::size_t most) {
    const std::size_t count = list.value().as<Value::List>()->size();
    for (std::size_t k = 0; k < count && words.size() <= most; ++k) {
        const Field item = list.item(k);
        if (item.is_list()) {
            append_flattened(words, item, most);
        } else {
            words.push_back(read_word(item));
        }
    }
}

void append_words(Words& words, const Field& table, const std::string& key, std::size_t most) {
    const auto list = table.find(key);
    if (list && !list->is_list())
        list->expected(fmt::format("a list in [ ]; arguments with names go in named_{}", key));
    if (list) append_flattened(words, *list, most);
    if (words.size() > most)
        list.value_or(table).fail(fmt::format("the kernel is past the limit of {} {}", most, key));
}

/// The entries of a table whose keys become names in the kernel's source.
std::vector<std::pair<std::string, Field>> named_fields(const Field& table, const std::string& key) {
    std::vector<std::pair<std::string, Field>> fields;
    const auto entries = table.find(key);
    if (entries && !entries->is_table()) entries->expected("a table such as { name = 1 }");
    for (const std::string& name : entries ? entries->keys() : Names{}) {
        if (!is_identifier(name))
            entries->unevaluated(name).fail(fmt::format("'{}' is not a C++ identifier", name));
        fields.emplace_back(name, entries->at(name));
    }
    return fields;
}

NamedWords named_words(const Field& table, const std::string& key) {
    NamedWords words;
    for (const auto& [name, field] : named_fields(table, key)) words.emplace_back(name, read_word(field));
    return words;
}

/// Expressions see a size as a number, so a define that is just a param's name takes the param as it was
/// written.
Field as_written(const Field& define, const Field& unevaluated, const Scope& scope) {
    if (!unevaluated.value().is_expression()) return define;
    std::string name = unevaluated.text().substr(1);
    if (name.starts_with("params.")) name.erase(0, name.find('.') + 1);
    if (!scope.is_param(name)) return define;
    const Field param = scope.root().unevaluated("params").unevaluated(name);
    return param.is_text() && param.value().whole_number() ? param : define;
}

std::string read_define(const Field& field) {
    if (const auto* flag = field.value().as<bool>()) return *flag ? "1" : "0";
    if (const auto* number = field.value().as<std::int64_t>()) return std::to_string(*number);
    if (field.value().as<double>()) return inline_toml(field.value());
    if (!field.is_text()) field.expected("a number or a string");
    std::string text = field.text();
    // "128B" can be pasted into a name, but "96 KiB" is of no use to C++ as text.
    if (const auto bytes = field.value().whole_number(); bytes && text.find(' ') != text.npos)
        return std::to_string(*bytes);
    const bool one_line =
        text.find_first_of(std::string_view("\n\r\0", 3)) == text.npos && !text.ends_with('\\');
    if (!one_line || text.size() > most_define_bytes)
        field.expected(fmt::format("one line of at most {} bytes", most_define_bytes));
    return text;
}

void read_bindings(const Field& bindings, const Placement& placement, Kernel& kernel) {
    const TensixSpec& tensix = placement.program.chip.tensix;
    bindings.allow_keys({"dfb", "sem", "tensor"});
    for (const auto& [name, index] : named_fields(bindings, "dfb")) {
        kernel.bindings.cbs.emplace_back(name, index.integer(0, tensix.circular_buffers - 1));
    }
    for (const auto& [name, id] : named_fields(bindings, "sem")) {
        kernel.bindings.semaphores.emplace_back(name, id.integer(0, tensix.semaphores - 1));
    }
    for (const auto& [name, field] : named_fields(bindings, "tensor")) {
        const Buffer& buffer = find_buffer(placement.program, field.text(), field.where());
        kernel.bindings.tensors.push_back({name, static_cast<std::uint32_t>(kernel.compile_time_args.size()),
                                           static_cast<std::uint32_t>(kernel.common_runtime_args.size())});
        const Words words = accessor_words(buffer, placement);
        kernel.compile_time_args.insert(kernel.compile_time_args.end(), words.begin(), words.end());
        kernel.common_runtime_args.push_back(buffer.address);
    }
}

/// All three kinds of named argument are reached as `args::NAME`.
void refuse_repeated_names(const Field& table, const Kernel& kernel) {
    Names names = kernel.bindings.runtime_args;
    names.insert(names.end(), kernel.bindings.common_runtime_args.begin(),
                 kernel.bindings.common_runtime_args.end());
    for (const auto& word : kernel.named_compile_time_args) names.push_back(word.first);
    std::ranges::sort(names);
    const auto repeated = std::ranges::adjacent_find(names);
    if (repeated != names.end())
        table.fail(fmt::format("two of the kernel's named arguments are called '{}'", *repeated));
}

}  // namespace

void read_shared_arguments(const Field& table, const Placement& placement, Kernel& kernel) {
    append_words(kernel.compile_time_args, table, "compile_time_args", most_compile_time_args);
    kernel.named_compile_time_args = named_words(table, "named_compile_time_args");
    for (const auto& [name, field] : named_fields(table, "defines"))
        kernel.defines.emplace_back(
            name, read_define(as_written(field, table.at("defines").unevaluated(name), placement.scope)));
    for (const auto& named : named_fields(table, "named_runtime_args"))
        kernel.bindings.runtime_args.push_back(named.first);
    for (const auto& [name, word] : named_words(table, "named_common_runtime_args")) {
        kernel.bindings.common_runtime_args.push_back(name);
        kernel.common_runtime_args.push_back(word);
    }
    if (const auto bindings = table.find("bindings")) read_bindings(*bindings, placement, kernel);
    append_words(kernel.common_runtime_args, table, "common_runtime_args", abi::max_runtime_args);
    refuse_repeated_names(table, kernel);
}

std::vector<std::uint32_t> read_runtime_arguments(const Field& table) {
    Words words;
    for (const auto& named : named_words(table, "named_runtime_args")) words.push_back(named.second);
    append_words(words, table, "runtime_args", abi::max_runtime_args);
    return words;
}

bool same_shared_arguments(const Kernel& a, const Kernel& b) {
    return a.compile_time_args == b.compile_time_args &&
           a.named_compile_time_args == b.named_compile_time_args && a.defines == b.defines &&
           a.common_runtime_args == b.common_runtime_args && a.bindings == b.bindings;
}

}  // namespace stripesim
