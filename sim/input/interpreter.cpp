#include "sim/input/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <lua.hpp>
#include <map>
#include <set>

#include "sim/input/lua_values.hpp"
#include "sim/input/sandbox.hpp"

namespace stripesim {
namespace {

/// `end` is a field of the result and a word of Lua's.
std::string with_end_in_brackets(std::string source) {
    for (auto at = source.find(".end"); at != source.npos; at = source.find(".end", at + 1)) {
        if (!is_identifier("a" + source.substr(at + 4, 1)) || at + 4 == source.size()) {
            source.replace(at, 4, "['end']");
        }
    }
    return source;
}

std::string advice_for(const std::string& error) {
    if (error.ends_with("near 'in'")) return ". Lua keeps that word: write buffers['in'] or params['in']";
    if (error.ends_with("near '!'")) return ". Lua writes ~= and not";
    if (error.ends_with("near '?'")) return ". Lua writes: CONDITION and A or B";
    if (error.ends_with("near '['")) return ". Lua writes a list in { }";
    if (error.find("a nil value") != error.npos) return ". Lists count from 1";
    return "";
}

int refuse_assignment(lua_State* lua) {
    return luaL_error(lua, "it assigns to '%s'; declare a variable with local", lua_tostring(lua, 2));
}

}  // namespace

/// An expression's environment is empty, so that it cannot change it. Behind that stand Lua's globals, and
/// behind those the lazy names and the params.
class Interpreter::State {
public:
    State() {
        lua_pushglobaltable(lua);
        set_index([this] { push_unset_name(luaL_tolstring(lua, 2, nullptr)); });
        lua_newtable(lua);
        set_index([this] { push_param(luaL_tolstring(lua, 2, nullptr)); });
        lua_setglobal(lua, "params");

        lua_newtable(lua);
        lua_newtable(lua);
        lua_pushglobaltable(lua);
        lua_setfield(lua, -2, "__index");
        lua_pushcfunction(lua, refuse_assignment);
        lua_setfield(lua, -2, "__newindex");
        lua_setmetatable(lua, -2);
        environment_ = luaL_ref(lua, LUA_REGISTRYINDEX);
        lua_settop(lua, 0);
    }

    /// Pushes a Lua function whose result is what `body` pushes.
    void push_function(std::function<void()> body) {
        lua_pushlightuserdata(lua, &bodies_.emplace_back(std::move(body)));
        lua_pushcclosure(lua, call_function, 1);
    }

    void push_result(std::string_view source) {
        auto chunk = chunks_.find(source);
        if (chunk == chunks_.end()) chunk = chunks_.emplace(source, compile(std::string(source))).first;
        lua_rawgeti(lua, LUA_REGISTRYINDEX, chunk->second);
        lua_call(lua, 0, 1);
    }

    Sandbox sandbox;
    lua_State* lua = sandbox.lua();
    std::map<std::string, std::function<Value()>> lazy;
    std::map<std::string, Value, std::less<>> params;
    /// The params being evaluated, outermost first. An error leaves them here.
    Names open_params;

private:
    static int call_function(lua_State* lua) {
        try {
            (*static_cast<std::function<void()>*>(lua_touserdata(lua, lua_upvalueindex(1))))();
            return 1;
        } catch (const std::exception& error) {
            lua_pushstring(lua, error.what());
        }
        return lua_error(lua);
    }

    void set_index(std::function<void()> body) {
        lua_newtable(lua);
        push_function(std::move(body));
        lua_setfield(lua, -2, "__index");
        lua_setmetatable(lua, -2);
    }

    bool load(const std::string& code) {
        return luaL_loadbufferx(lua, code.data(), code.size(), "=", "t") == LUA_OK;
    }

    int compile(const std::string& source) {
        const bool loaded = load("return " + source) || load("return " + with_end_in_brackets(source));
        if (!loaded && (source.find("return") == source.npos || !load(with_end_in_brackets(source))))
            lua_error(lua);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, environment_);
        lua_setupvalue(lua, -2, 1);
        return luaL_ref(lua, LUA_REGISTRYINDEX);
    }

    void push_param(const std::string& name) {
        const auto param = params.find(name);
        if (param == params.end()) {
            Names known;
            for (const auto& entry : params) known.push_back(entry.first);
            throw InputError(fmt::format("unknown param '{}'. {}", name, suggest_name(name, known)));
        }
        if (std::ranges::find(open_params, name) != open_params.end()) {
            throw InputError(fmt::format("the param '{}' depends on itself", name));
        }
        open_params.push_back(name);
        push_value(lua, param->second, [this](std::string_view source) { push_result(source); });
        open_params.pop_back();
    }

    void push_unset_name(const std::string& name) {
        if (const auto found = lazy.find(name); found != lazy.end()) return push_value(lua, found->second());
        if (params.contains(name)) return push_param(name);
        const Names globals = string_keys(lua, 1);
        std::set<std::string> known(globals.begin(), globals.end());
        for (const auto& entry : lazy) known.insert(entry.first);
        for (const auto& entry : params) known.insert(entry.first);
        throw InputError(fmt::format("the name '{}' is not in scope here. {}", name,
                                     suggest_name(name, {known.begin(), known.end()})));
    }

    int environment_ = 0;
    std::deque<std::function<void()>> bodies_;
    std::map<std::string, int, std::less<>> chunks_;
};

Interpreter::Interpreter() : state_(std::make_unique<State>()) {}

Interpreter::~Interpreter() = default;

void Interpreter::set(const std::string& name, const Value& value) {
    push_value(state_->lua, value);
    lua_setglobal(state_->lua, name.c_str());
}

void Interpreter::set_function(const std::string& name, Function function) {
    state_->push_function([lua = state_->lua, name, function = std::move(function)] {
        Value::List arguments;
        for (int k = 1; k <= lua_gettop(lua); ++k) arguments.push_back(read_value(lua, k));
        push_value(lua, function(Field(std::make_shared<const Value>(std::move(arguments)), name)));
    });
    lua_setglobal(state_->lua, name.c_str());
}

void Interpreter::set_lazy(const std::string& name, std::function<Value()> compute) {
    unset(name);
    state_->lazy[name] = std::move(compute);
}

void Interpreter::set_param(const std::string& name, const Value& value) {
    unset(name);
    state_->params[name] = value;
    // A plain number is looked up far more quickly as a global, and a stream's address is evaluated a lot.
    if (value.as<std::int64_t>()) set(name, value);
}

void Interpreter::unset(const std::string& name) {
    set(name, {});
    state_->lazy.erase(name);
}

bool Interpreter::is_param(const std::string& name) const { return state_->params.contains(name); }

Value Interpreter::evaluate(std::string_view source, const Field& field) {
    constexpr std::size_t longest_shown = 100;
    Value result;
    state_->open_params.clear();
    const auto error = state_->sandbox.run([&] {
        state_->push_result(source);
        result = read_value(state_->lua, -1);
    });
    if (const auto param = state_->params.find(source); param != state_->params.end())
        result.take_where(param->second);
    if (!error) return result;
    std::string place = source.size() <= longest_shown && source.find('\n') == source.npos
                            ? fmt::format("in \"={}\"", source)
                            : "in this expression";
    if (!state_->open_params.empty()) {
        const std::string& param = state_->open_params.back();
        place += fmt::format(", in the param '{}' ({})", param, to_string(state_->params[param].where()));
    }
    field.fail(fmt::format("{}: {}{}", place, *error, advice_for(*error)));
}

}  // namespace stripesim
