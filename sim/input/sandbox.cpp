#include "sim/input/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <lua.hpp>

#include "sim/support/names.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_lua_mib = 64;
constexpr int most_expression_steps = 10'000'000;
constexpr int most_scenario_steps = 200'000'000;
/// One step can copy or compare megabytes, so steps alone do not bound the time.
constexpr int most_expression_seconds = 3;
constexpr int steps_between_checks = 200;
/// Once a string this long exists, the time is checked at every step.
constexpr std::size_t long_string_bytes = 32 << 10;
constexpr lua_Integer longest_insert_list = 1'000'000;

/// Removes every other field from the table on top of the stack.
void keep_fields(lua_State* lua, const Names& kept) {
    lua_pushnil(lua);
    while (lua_next(lua, -2)) {
        lua_pop(lua, 1);
        if (std::ranges::find(kept, lua_tostring(lua, -1)) != kept.end()) continue;
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, -4);
    }
}

/// A table with a few far keys can claim any length, and `table.insert` would shift that many.
int bounded_insert(lua_State* lua) {
    luaL_argcheck(lua, luaL_len(lua, 1) < longest_insert_list, 1, "the list is too long");
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void push_call(lua_State* lua, int function, lua_Integer argument) {
    lua_pushvalue(lua, function);
    lua_pushinteger(lua, argument);
    lua_call(lua, 1, 1);
}

/// Only Lua's own functions count steps, so a loop over a built-in one could run without limit.
lua_Integer loop_count(lua_State* lua) {
    luaL_argexpected(lua, lua_isfunction(lua, 2) && !lua_iscfunction(lua, 2), 2, "function(k) ... end");
    return luaL_checkinteger(lua, 1);
}

int make_list(lua_State* lua) {
    const lua_Integer count = loop_count(lua);
    lua_newtable(lua);
    for (lua_Integer k = 0; k < count; ++k) {
        push_call(lua, 2, k);
        lua_rawseti(lua, -2, k + 1);
    }
    return 1;
}

int find_argmin(lua_State* lua) {
    const lua_Integer count = loop_count(lua);
    luaL_argcheck(lua, count > 0, 1, "there is nothing to choose from");
    lua_Integer best = 0;
    push_call(lua, 2, 0);
    for (lua_Integer k = 1; k < count; ++k) {
        push_call(lua, 2, k);
        const bool lower = lua_compare(lua, -1, -2, LUA_OPLT);
        if (lower) best = k;
        lua_remove(lua, lower ? -2 : -1);
    }
    lua_pushinteger(lua, best);
    return 1;
}

/// Left out: `pcall` could catch a limit's error, the order of `pairs` varies from run to run, and pattern
/// matching, `string.rep` and `table.move` can run for ever in one step.
void open_libraries(lua_State* lua) {
    luaL_requiref(lua, "_G", luaopen_base, 0);
    keep_fields(lua, {"assert", "error", "ipairs", "select", "tonumber", "tostring", "type"});
    luaL_requiref(lua, "string", luaopen_string, 1);
    keep_fields(lua, {"byte", "format", "len", "lower", "sub", "upper"});
    luaL_requiref(lua, "table", luaopen_table, 1);
    keep_fields(lua, {"concat", "insert", "sort", "unpack"});
    lua_getfield(lua, -1, "insert");
    lua_pushcclosure(lua, bounded_insert, 1);
    lua_setfield(lua, -2, "insert");
    luaL_requiref(lua, "math", luaopen_math, 1);
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, 0);
    lua_call(lua, 1, 0);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "randomseed");
    lua_register(lua, "list", make_list);
    lua_register(lua, "argmin", find_argmin);
    lua_settop(lua, 0);
}

Sandbox& sandbox_of(lua_State* lua) {
    void* self = nullptr;
    lua_getallocf(lua, &self);
    return *static_cast<Sandbox*>(self);
}

int call_body(lua_State* lua) {
    (*static_cast<const std::function<void()>*>(lua_touserdata(lua, 1)))();
    return 0;
}

}  // namespace

Sandbox::Sandbox() : lua_(lua_newstate(allocate, this)) {
    open_libraries(lua_);
    lua_getglobal(lua_, "table");
    lua_getfield(lua_, -1, "sort");
    lua_pushcclosure(lua_, timed_sort, 1);
    lua_setfield(lua_, -2, "sort");
    lua_pop(lua_, 1);
    lua_sethook(lua_, count_steps, LUA_MASKCOUNT, steps_between_checks);
}

Sandbox::~Sandbox() { lua_close(lua_); }

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t new_size) {
    auto& sandbox = *static_cast<Sandbox*>(self);
    const std::size_t bytes = sandbox.bytes_ - (block ? old_size : 0) + new_size;
    // Outside `run` there is nothing to catch Lua's error.
    if (sandbox.running_ && bytes > sandbox.bytes_ && bytes > most_lua_mib << 20) return nullptr;
    sandbox.bytes_ = bytes;
    // For a new object, Lua passes its type as the old size.
    if (!block && old_size == LUA_TSTRING && new_size >= long_string_bytes)
        lua_sethook(sandbox.lua_, count_steps, LUA_MASKCOUNT, 1);
    if (new_size > 0) return std::realloc(block, new_size);
    std::free(block);
    return nullptr;
}

void Sandbox::count_steps(lua_State* lua, lua_Debug* /*event*/) {
    Sandbox& sandbox = sandbox_of(lua);
    const auto steps = static_cast<std::uint64_t>(lua_gethookcount(lua));
    sandbox.steps_ += steps;
    sandbox.total_steps_ += steps;
    if (sandbox.steps_ > most_expression_steps) {
        luaL_error(lua, "it passed the limit of %d steps for one expression", most_expression_steps);
    }
    if (sandbox.total_steps_ > most_scenario_steps) {
        luaL_error(lua, "the scenario's expressions passed the limit of %d steps in all",
                   most_scenario_steps);
    }
    sandbox.check_time();
}

/// The processor's clock takes a system call to read, and cannot be ahead of the wall's.
void Sandbox::check_time() {
    const auto now = std::chrono::steady_clock::now();
    if (!started_) started_ = {now, std::clock()};
    if (now - started_->wall > std::chrono::seconds(most_expression_seconds) &&
        std::clock() - started_->processor > most_expression_seconds * CLOCKS_PER_SEC) {
        luaL_error(lua_, "it passed the limit of %d seconds for one expression", most_expression_seconds);
    }
}

/// A whole sort is one step, so each of its comparisons checks the time.
int Sandbox::timed_sort(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (!lua_isnil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushcclosure(lua, timed_comparison, 1);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int Sandbox::timed_comparison(lua_State* lua) {
    sandbox_of(lua).check_time();
    if (lua_isnil(lua, lua_upvalueindex(1))) {
        lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    } else {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 2, 1);
    }
    return 1;
}

std::optional<std::string> Sandbox::run(const std::function<void()>& body) {
    constexpr std::size_t longest_message = 2000;
    lua_pushcfunction(lua_, call_body);
    lua_pushlightuserdata(lua_, const_cast<std::function<void()>*>(&body));
    steps_ = 0;
    started_.reset();
    running_ = true;
    const int status = lua_pcall(lua_, 1, 0, 0);
    running_ = false;
    if (status == LUA_OK) return std::nullopt;
    std::string message = lua_isstring(lua_, -1) ? lua_tostring(lua_, -1) : "it raised an error";
    lua_settop(lua_, 0);
    if (status == LUA_ERRMEM) return fmt::format("it passed the limit of {} MiB of memory", most_lua_mib);
    // Lua puts the name of the chunk, which is empty, and the line in front.
    if (message.starts_with(":1: ")) message.erase(0, 4);
    if (message.starts_with(':')) message.replace(0, 1, "its line ");
    return message.substr(0, longest_message);
}

}  // namespace stripesim
