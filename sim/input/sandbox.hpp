#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <functional>
#include <optional>
#include <string>

struct lua_State;
struct lua_Debug;

namespace stripesim {

/// A Lua state whose globals are only functions that are deterministic, harmless and bounded in time.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    lua_State* lua() const { return lua_; }

    /// Runs `body` under the limits of one expression, and returns Lua's error if there is one.
    std::optional<std::string> run(const std::function<void()>& body);

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t new_size);
    static void count_steps(lua_State* lua, lua_Debug* event);
    static int timed_sort(lua_State* lua);
    static int timed_comparison(lua_State* lua);
    void check_time();

    struct Start {
        std::chrono::steady_clock::time_point wall;
        std::clock_t processor;
    };

    std::size_t bytes_ = 0;
    bool running_ = false;
    std::uint64_t steps_ = 0;
    std::uint64_t total_steps_ = 0;
    /// Taken at the first check, which most expressions are too short to reach.
    std::optional<Start> started_;
    lua_State* lua_;
};

}  // namespace stripesim
