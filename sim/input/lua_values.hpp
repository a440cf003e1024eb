#pragma once

#include <functional>

#include "sim/support/document/value.hpp"

struct lua_State;

/// Values on Lua's stack. Mistakes are raised as Lua errors.
namespace stripesim {

/// Pushes the result of an expression that lies inside a value.
using PushExpression = std::function<void(std::string_view source)>;

/// A size such as "96 KiB" becomes a number. Reading a field that a table lacks is an error.
void push_value(lua_State* lua, const Value& value, const PushExpression& push_expression = {});

Value read_value(lua_State* lua, int index);

/// The keys of a table that are strings, sorted.
Names string_keys(lua_State* lua, int index);

}  // namespace stripesim
