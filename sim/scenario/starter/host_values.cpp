#include "sim/scenario/starter/host_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/scenario/compile/entry_point.hpp"
#include "sim/scenario/starter/branches.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

using Kind = HostValue::Kind;

const std::map<std::string, Kind> indexed_getters{{"get_compile_time_arg_val", Kind::compile_time},
                                                  {"get_arg_val", Kind::runtime},
                                                  {"get_arg_addr", Kind::runtime},
                                                  {"get_vararg", Kind::runtime},
                                                  {"get_common_arg_val", Kind::common_runtime},
                                                  {"get_common_arg_addr", Kind::common_runtime},
                                                  {"get_common_vararg", Kind::common_runtime}};
const std::map<std::string, Kind> binding_spaces{
    {"dfb", Kind::dfb}, {"sem", Kind::sem}, {"tensor", Kind::tensor}};

bool looks_like_users_macro(const std::string& word) {
    return word.size() > 1 && is_identifier(word) &&
           word.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos && !is_built_in_macro(word);
}

class ValueFinder {
public:
    ValueFinder(const KernelSource& source, Declarations& declarations, Survey& survey)
        : source_(source), tokens_(source.tokens), declarations_(declarations), survey_(survey) {}

    ValuesByToken find() {
        for (std::size_t at = 2; at + 2 < tokens_.size(); ++at) note_if_declared(at);
        const EntryPoint entry = find_entry_point(tokens_).value_or(EntryPoint{});
        for (std::size_t at = 2; at + 2 < tokens_.size(); ++at) {
            if (const auto value = value_fetched_at(at, entry)) found_[&tokens_[at]] = &merge(*value);
        }
        return found_;
    }

private:
    void note_if_declared(std::size_t at) {
        const std::string& before = tokens_[at - 1];
        in_enum_ = before == "enum" || (in_enum_ && before != ";" && before != "}");
        const bool is_enumerator = in_enum_ && (before == "{" || before == ",");
        const bool follows_type =
            is_identifier(before) && before != "return" && before != "case" && before != "else";
        if (is_enumerator || follows_type || before == "::" || before == "." || tokens_[at + 1] == "=")
            declared_.insert(tokens_[at]);
    }

    bool is_in_constant(std::size_t at) const {
        while (at > 0 && tokens_[at] != ";" && tokens_[at] != "constexpr") --at;
        return tokens_[at] == "constexpr";
    }

    HostValue indexed(Kind kind, const std::string& getter, TokenSpan index) {
        return {kind, declarations_.name_set_at(getter), declarations_.evaluate(index),
                fmt::to_string(fmt::join(index, " "))};
    }

    std::optional<HostValue> value_fetched_at(std::size_t at, const EntryPoint& entry) {
        const std::string& word = tokens_[at];
        if (const auto getter = indexed_getters.find(word); getter != indexed_getters.end()) {
            const auto arguments = declarations_.arguments(word);
            if (!arguments.empty()) return indexed(getter->second, word, arguments[0]);
        }
        if (word == "TensorAccessorArgs" && tokens_[at + 1] == "<") {
            HostValue accessor = indexed(Kind::compile_time, word, declarations_.template_argument(word));
            accessor.words = survey_.accessor_words;
            return accessor;
        }
        const std::string& member = tokens_[at + 2];
        if (word == "get_named_compile_time_arg_val" && member.starts_with('"')) {
            return HostValue{Kind::named_compile_time, member.substr(1, member.size() - 2)};
        }
        if (tokens_[at + 1] == "::" && is_identifier(member)) {
            if (word == "args")
                return HostValue{is_in_constant(at) ? Kind::named_compile_time : Kind::named_runtime, member};
            if (binding_spaces.contains(word)) return HostValue{binding_spaces.at(word), member};
        }
        if (std::ranges::count(entry.template_parameters, word) > 0)
            return HostValue{Kind::named_compile_time, word};
        if (std::ranges::count(entry.parameters, word) > 0) return HostValue{Kind::named_runtime, word};
        const bool is_known = declared_.contains(word) || source_.library_words.contains(word);
        if (looks_like_users_macro(word) && !is_known) {
            HostValue macro{Kind::define, word};
            macro.is_array = tokens_[at - 2] == "]" && tokens_[at - 1] == "=";
            return macro;
        }
        return std::nullopt;
    }

    /// The same value may be fetched twice.
    HostValue& merge(const HostValue& value) {
        const auto is_named_argument = [](Kind kind) {
            return kind == Kind::named_compile_time || kind == Kind::named_runtime;
        };
        for (HostValue& known : survey_.values) {
            if (is_named_argument(known.kind) && is_named_argument(value.kind) && known.name == value.name) {
                known.kind = std::min(known.kind, value.kind);
                return known;
            }
            const bool same = value.index ? known.index == value.index
                                          : known.name == value.name && known.index_text == value.index_text;
            if (known.kind == value.kind && same) return known;
        }
        return survey_.values.emplace_back(value);
    }

    const KernelSource& source_;
    const Tokens& tokens_;
    Declarations& declarations_;
    Survey& survey_;
    std::set<std::string> declared_;
    bool in_enum_ = false;
    ValuesByToken found_;
};

}  // namespace

ValuesByToken find_host_values(const KernelSource& source, Declarations& declarations, Survey& survey) {
    return ValueFinder(source, declarations, survey).find();
}

}  // namespace stripesim
