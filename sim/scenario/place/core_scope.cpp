#include "sim/scenario/place/core_scope.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stripesim {
namespace {

bool is_buffer(const Placement& placement, const std::string& name) {
    return std::ranges::find(placement.program.buffers, name, &Buffer::name) !=
           placement.program.buffers.end();
}

/// As tt-metal's `split_work_to_cores`: the first cores take the remainder, one unit each.
Value split_work(const Field& arguments, std::uint64_t position, std::uint64_t cores) {
    const auto total = arguments.items(1, "one number, the total")[0].integer<std::uint64_t>(0, 0xFFFFFFFF);
    const std::uint64_t share = total / cores;
    const std::uint64_t left_over = total % cores;
    return Value::integers(
        std::array{share + (position < left_over), position * share + std::min(position, left_over)});
}

}  // namespace

void offer_name(Placement& placement, const std::string& name, const Value& value) {
    if (!placement.scope.is_param(name) && !is_buffer(placement, name)) placement.scope.set(name, value);
}

void offer_function(Placement& placement, const std::string& name, Interpreter::Function function) {
    if (placement.scope.is_param(name) || is_buffer(placement, name)) return;
    placement.scope.set_function(name, std::move(function));
}

CoreScope::CoreScope(Placement& placement, const Cores& cores) : placement_(placement), cores_(cores) {
    set_number("n", static_cast<int>(cores.size()));
}

CoreScope::~CoreScope() {
    for (const char* name : {"i", "n", "x", "y", "core", "split", "bank", "hops", "streams", "row_streams"}) {
        if (!is_buffer(placement_, name)) placement_.scope.unset(name);
    }
}

/// A buffer keeps its name, since it cannot be mistaken for a number. A param can, so neither may win
/// silently.
void CoreScope::set_number(const std::string& name, int number) {
    Scope& scope = placement_.scope;
    if (!scope.is_param(name)) return offer_name(placement_, name, Value::integer(number));
    if (scope.root().value().find("params")->find(name)->whole_number() == number) return scope.unset(name);
    scope.set_lazy(name, [name]() -> Value {
        throw InputError(fmt::format(
            "'{0}' is a param, and in a kernel it is also the core's own {0}; write params.{0} or core.{0}",
            name));
    });
}

void CoreScope::enter(std::size_t position) {
    position_ = position;
    const std::pair<const char*, int> numbers[] = {{"i", static_cast<int>(position)},
                                                   {"n", static_cast<int>(cores_.size())},
                                                   {"x", cores_[position].x},
                                                   {"y", cores_[position].y}};
    Value::Table fields;
    for (const auto& [name, number] : numbers) {
        set_number(name, number);
        fields.push_back({name, Value::integer(number)});
    }
    offer_name(placement_, "core", Value(std::move(fields)));
    offer_function(placement_, "split", [position, count = cores_.size()](const Field& arguments) {
        return split_work(arguments, position, count);
    });
}

Field CoreScope::own_item(const Field& field) const {
    if (!field.is_list()) return field;
    if (field.value().as<Value::List>()->size() != cores_.size()) {
        field.expected(
            fmt::format("one value, or a list with one for each of the kernel's {} cores", cores_.size()));
    }
    return field.item(position_);
}

void CoreScope::set_bank(std::optional<int> bank) {
    if (!is_buffer(placement_, "bank")) placement_.scope.set("bank", bank ? Value::integer(*bank) : Value());
}

}  // namespace stripesim
