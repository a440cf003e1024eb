#include <fmt/core.h>

#include <algorithm>

#include "sim/scenario/starter/host_values.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

constexpr int longest_alias_chain = 8;
constexpr int most_cbs = 64;

const std::set<std::string> cb_users{"cb_reserve_back", "cb_push_back",          "cb_wait_front",
                                     "cb_pop_front",    "get_write_ptr",         "get_read_ptr",
                                     "get_tile_size",   "get_dataformat",        "CircularBuffer",
                                     "DataflowBuffer",  "get_local_cb_interface"};
/// Lua's keywords, and the names that a scenario's expressions have already.
const std::set<std::string> taken_names{"in",       "end",    "local",   "repeat", "until",     "function",
                                        "then",     "nil",    "table",   "string", "math",      "bank",
                                        "grid",     "dram",   "core",    "list",   "split",     "virtual",
                                        "accessor", "params", "buffers", "pages",  "page_size", "cores"};

std::string without_endings(std::string name) {
    for (const std::string_view ending :
         {"_address", "_addr", "_args", "_accessor", "_base", "_buffer", "_tensor"}) {
        if (name.ends_with(ending)) name.resize(name.size() - ending.size());
    }
    return name;
}

class RoleFinder {
public:
    RoleFinder(TokenSpan tokens, Declarations& declarations, const ValuesByToken& values, Survey& survey)
        : tokens_(tokens), declarations_(declarations), values_(values), survey_(survey) {}

    void find() {
        // What the source numbers itself comes first, so that the rest can keep out of its way.
        for (const bool from_host : {false, true}) {
            for (std::size_t at = 2; at + 2 < tokens_.size(); ++at) find_cb_or_semaphore(at, from_host);
        }
        for (std::size_t at = 2; at + 2 < tokens_.size(); ++at) {
            note_object_call(at);
            find_buffer(tokens_[at]);
        }
        for (const auto& [token, value] : values_) fill_by_kind(*token, *value);
        const auto mentions = [&](std::string_view piece) {
            return std::ranges::any_of(
                tokens_, [&](const std::string& token) { return token.find(piece) != std::string::npos; });
        };
        const bool waits = std::ranges::any_of(
            survey_.cbs, [](const auto& cb) { return cb.second.waited_for && !cb.second.pushed; });
        survey_.is_writer = mentions("async_write") && (waits || !mentions("async_read"));
    }

private:
    /// The host's value that an expression is, through any names that only pass it on.
    HostValue* value_of(TokenSpan expression) const {
        for (int step = 0; step < longest_alias_chain && !expression.empty(); ++step) {
            for (const std::string& token : expression) {
                if (const auto found = values_.find(&token); found != values_.end()) return found->second;
            }
            expression = declarations_.initialiser(expression[0]);
        }
        return nullptr;
    }

    /// Gives the value the lowest number that is not in use, unless it has one.
    template <class Numbers>
    int number_for(HostValue& value, const Numbers& used) {
        int free = 0;
        while (used.contains(free)) ++free;
        const int number = numbers_.try_emplace(&value, free).first->second;
        value.value = std::to_string(number);
        return number;
    }

    void find_cb_or_semaphore(std::size_t at, bool from_host) {
        const std::string& call = tokens_[at];
        const bool is_cb = cb_users.contains(call);
        if ((!is_cb && call != "get_semaphore" && call != "Semaphore") || tokens_[at + 1] == "::") return;
        const auto arguments = declarations_.arguments(call);
        if (arguments.empty()) return;
        HostValue* value = value_of(arguments[0]);
        if ((value != nullptr) != from_host) return;
        const auto number = value == nullptr ? declarations_.evaluate(arguments[0])
                            : is_cb          ? number_for(*value, survey_.cbs)
                                             : number_for(*value, survey_.semaphores);
        if (!number || *number >= most_cbs) return;
        if (!is_cb) return void(survey_.semaphores.insert(*number));
        note_cb_call(survey_.cbs[*number], call);
        if (call.ends_with("Buffer"))
            objects_[tokens_[at + 1] == "(" ? declarations_.name_set_at(call) : tokens_[at + 1]] = *number;
    }

    static void note_cb_call(CbUse& use, const std::string& call) {
        use.pushed = use.pushed || call.ends_with("push_back");
        use.waited_for = use.waited_for || call.ends_with("wait_front");
    }

    void note_object_call(std::size_t at) {
        const auto object = objects_.find(tokens_[at]);
        if (object != objects_.end() && tokens_[at + 1] == ".")
            note_cb_call(survey_.cbs[object->second], tokens_[at + 2]);
    }

    void find_buffer(const std::string& token) {
        const bool is_generator = token.starts_with("Interleaved") || token == "get_interleaved_addr_gen";
        if (token != "TensorAccessor" && !is_generator) return;
        const auto arguments = declarations_.arguments(token);
        if (arguments.size() < (is_generator ? 1U : 2U)) return;
        const TokenSpan given = arguments[is_generator ? 0 : 1];
        HostValue* address = value_of(given[0] == "." && given.size() > 3 ? given.subspan(3) : given);
        HostValue* layout = is_generator ? nullptr : value_of(arguments[0]);
        HostValue* named =
            address != nullptr && (layout == nullptr || !address->name.empty()) ? address : layout;
        if (named == nullptr) return;
        const std::string buffer = buffer_for(*named);
        if (address != nullptr) address->value = fmt::format("\"={}.address\"", buffer);
        if (layout != nullptr) layout->value = fmt::format("\"=accessor({})\"", buffer);
    }

    std::string buffer_for(const HostValue& value) {
        std::string& name = buffers_[&value];
        if (!name.empty()) return name;
        name = is_identifier(without_endings(value.name)) ? without_endings(value.name) : "tensor";
        if (name.size() == 1 || taken_names.contains(name)) name += "_buffer";
        if (std::ranges::count(survey_.buffers, name) > 0) name += std::to_string(survey_.buffers.size());
        return survey_.buffers.emplace_back(name);
    }

    /// For what the kernel fetches and only hands on.
    void fill_by_kind(const std::string& token, HostValue& value) {
        if (!value.value.empty()) return;
        if (value.kind == HostValue::Kind::dfb || value.name.starts_with("cb_")) {
            survey_.cbs.try_emplace(number_for(value, survey_.cbs));
        } else if (value.kind == HostValue::Kind::sem) {
            survey_.semaphores.insert(number_for(value, survey_.semaphores));
        } else if (value.kind == HostValue::Kind::tensor) {
            value.value = fmt::format("\"{}\"", buffer_for(value));
        } else if (token == "TensorAccessorArgs") {
            value.value = fmt::format("\"=accessor({})\"", buffer_for(value));
        } else if (value.name.ends_with("_addr") || value.name.ends_with("address")) {
            value.value = fmt::format("\"={}.address\"", buffer_for(value));
        }
    }

    TokenSpan tokens_;
    Declarations& declarations_;
    const ValuesByToken& values_;
    Survey& survey_;
    std::map<const HostValue*, int> numbers_;
    std::map<const HostValue*, std::string> buffers_;
    /// The CB of each `CircularBuffer` or `DataflowBuffer`, by its name.
    std::map<std::string, int> objects_;
};

}  // namespace

void assign_roles(TokenSpan tokens, Declarations& declarations, const ValuesByToken& values, Survey& survey) {
    RoleFinder(tokens, declarations, values, survey).find();
}

}  // namespace stripesim
