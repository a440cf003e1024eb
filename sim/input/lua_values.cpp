#include "sim/input/lua_values.hpp"

#include <algorithm>
#include <lua.hpp>

namespace stripesim {
namespace {

constexpr int deepest_lua_value = 16;
constexpr int most_lua_value_items = 100'000;
constexpr int lua_slots_for_a_level = 8;

int refuse_unknown_field(lua_State* lua) {
    const char* key = luaL_tolstring(lua, 2, nullptr);
    return luaL_error(lua, "unknown field '%s'. %s", key, suggest_name(key, string_keys(lua, 1)).c_str());
}

void push_table(lua_State* lua, const Value::Table& table, const PushExpression& push_expression) {
    lua_createtable(lua, 0, static_cast<int>(table.size()));
    for (const auto& entry : table) {
        push_value(lua, entry.value, push_expression);
        lua_setfield(lua, -2, entry.key.c_str());
    }
    if (luaL_newmetatable(lua, "record")) {
        lua_pushcfunction(lua, refuse_unknown_field);
        lua_setfield(lua, -2, "__index");
    }
    lua_setmetatable(lua, -2);
}

/// Counts what it reads, since a small table can hold itself, or another table many times over.
class LuaValueReader {
public:
    explicit LuaValueReader(lua_State* lua) : lua_(lua) {}

    Value read(int index, int depth) {
        spend(1);
        switch (lua_type(lua_, index)) {
            case LUA_TNIL: return {};
            case LUA_TBOOLEAN: return Value(lua_toboolean(lua_, index) != 0);
            case LUA_TNUMBER:
                return lua_isinteger(lua_, index) ? Value::integer(lua_tointeger(lua_, index))
                                                  : Value(lua_tonumber(lua_, index));
            case LUA_TSTRING:
                spend(lua_rawlen(lua_, index) / 16);
                return Value(std::string(lua_tostring(lua_, index)));
            case LUA_TTABLE: return read_table(lua_absindex(lua_, index), depth + 1);
            default: luaL_error(lua_, "it gives a function; call the function to get a value"); return {};
        }
    }

private:
    void spend(std::uint64_t items) {
        if (items > items_left_)
            luaL_error(lua_, "its value is past the limit of %d items", most_lua_value_items);
        items_left_ -= items;
    }

    Value pop(int depth) {
        Value value = read(-1, depth);
        lua_pop(lua_, 1);
        return value;
    }

    Value read_table(int index, int depth) {
        if (depth > deepest_lua_value) {
            luaL_error(lua_, "its value is nested past the limit of %d levels", deepest_lua_value);
        }
        luaL_checkstack(lua_, lua_slots_for_a_level, nullptr);
        Value::Table table;
        for (const std::string& key : string_keys(lua_, index)) {
            spend(key.size() / 16);
            lua_getfield(lua_, index, key.c_str());
            table.push_back({key, pop(depth)});
        }
        if (!table.empty()) return Value(std::move(table));
        Value::List list;
        for (lua_Unsigned k = 1; k <= lua_rawlen(lua_, index); ++k) {
            lua_rawgeti(lua_, index, static_cast<lua_Integer>(k));
            list.push_back(pop(depth));
        }
        return Value(std::move(list));
    }

    lua_State* lua_;
    std::uint64_t items_left_ = most_lua_value_items;
};

}  // namespace

void push_value(lua_State* lua, const Value& value, const PushExpression& push_expression) {
    luaL_checkstack(lua, lua_slots_for_a_level, nullptr);
    if (const auto* real = value.as<double>()) {
        lua_pushnumber(lua, *real);
    } else if (const auto number = value.whole_number()) {
        lua_pushinteger(lua, *number);
    } else if (const auto* flag = value.as<bool>()) {
        lua_pushboolean(lua, *flag);
    } else if (push_expression && value.is_expression()) {
        push_expression(std::string_view(*value.as<std::string>()).substr(1));
    } else if (const auto* text = value.as<std::string>()) {
        lua_pushlstring(lua, text->data(), text->size());
    } else if (const auto* table = value.as<Value::Table>()) {
        push_table(lua, *table, push_expression);
    } else if (const auto* list = value.as<Value::List>()) {
        lua_createtable(lua, static_cast<int>(list->size()), 0);
        lua_Integer position = 0;
        for (const Value& item : *list) {
            push_value(lua, item, push_expression);
            lua_rawseti(lua, -2, ++position);
        }
    } else {
        lua_pushnil(lua);
    }
}

Value read_value(lua_State* lua, int index) { return LuaValueReader(lua).read(index, 0); }

Names string_keys(lua_State* lua, int index) {
    Names keys;
    const int table = lua_absindex(lua, index);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) keys.emplace_back(lua_tostring(lua, -2));
    }
    std::ranges::sort(keys);
    return keys;
}

}  // namespace stripesim
