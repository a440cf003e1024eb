#include "sim/input/interpreter.hpp"

#include "sim/support/document/toml_writer.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

std::string evaluated(const std::string& source) {
    Interpreter lua;
    lua.set("i", Value::integer(5));
    lua.set("weights", Value(Value::Table{{"pages", Value::integer(6)}, {"end", Value::integer(9)}}));
    lua.set_param("size", Value("96 KiB"));
    lua.set_param("twice", Value("=function(k) return 2 * k end"));
    lua.set_param("pair", Value(Value::List{Value("=i + 1"), Value("text")}));
    lua.set_param("egg", Value("=hen"));
    lua.set_param("hen", Value("=egg"));
    return inline_toml(Field(std::make_shared<const Value>("=" + source), "key", &lua).evaluated().value());
}

}  // namespace

TEST_CASE("expressions see names, params and helpers", "[scenario]") {
    const auto [source, value] = GENERATE(table<std::string, std::string>({
        {"i // 2 * 32 < 539 and 1 or 0", "1"},
        {"size // weights.pages", "16384"},
        {"weights.end - 1", "8"},
        {"twice(i)", "10"},
        {"params.pair", "[6, \"text\"]"},
        {"{a = 1.5, b = true}", "{ a = 1.5, b = true }"},
        {"list(3, function(k) return k * k end)", "[0, 1, 4]"},
        {"argmin(5, function(k) return math.abs(2 * k - 5) end)", "2"},
        {"local t = {} for k = 1, 3 do table.insert(t, k) end return t", "[1, 2, 3]"},
        {"local t = {2, 3, 1} table.sort(t) return t", "[1, 2, 3]"},
        {"local t = {2, 3, 1} table.sort(t, function(a, b) return a > b end) return t", "[3, 2, 1]"},
    }));
    CHECK(evaluated(source) == value);
}

TEST_CASE("random numbers in expressions repeat from run to run", "[scenario]") {
    CHECK(evaluated("math.random(1 << 40)") == evaluated("math.random(1 << 40)"));
}

TEST_CASE("a mistake in an expression is named", "[scenario]") {
    const auto [source, message] = GENERATE(table<std::string, std::string>({
        {"weigths.pages",
         "key: in \"=weigths.pages\": the name 'weigths' is not in scope here. Did you mean 'weights'?"},
        {"weights.page", "unknown field 'page'. Did you mean 'pages'?"},
        {"params.sise", "Did you mean 'size'?"},
        {"i +", "unexpected symbol"},
        {"i != 2", "Lua writes ~="},
        {"i // 0", "key: in \"=i // 0\": attempt to"},
        {"egg", "the param 'egg' depends on itself"},
        {"i = 2 return i", "it assigns to 'i'"},
        {"twice", "it gives a function"},
    }));
    CHECK_THROWS_WITH(evaluated(source), ContainsSubstring(message));
}

TEST_CASE("expressions cannot reach the host or escape the limits", "[scenario]") {
    const std::string name = GENERATE("io", "os", "package", "require", "load", "dofile", "debug", "pcall",
                                      "print", "coroutine", "setmetatable", "_G");
    CHECK_THROWS_WITH(evaluated(name), ContainsSubstring("is not in scope"));
}

TEST_CASE("an expression past a limit is refused by the limit's name", "[scenario]") {
    const auto [source, message] = GENERATE(table<std::string, std::string>({
        {"while true do end return 1", "limit of 10000000 steps"},
        {"argmin(1 << 60, function(k) return k end)", "limit of 10000000 steps"},
        {"argmin(1 << 60, math.abs)", "function(k) ... end expected"},
        {"local s = 'x' while true do s = s .. s end return s", "limit of 64 MiB"},
        {"local t = {} t[1] = t return t", "limit of 16 levels"},
        {"local t = {} for k = 1, 12 do t = {t, t, t, t} end return t", "limit of 100000 items"},
        {"(''):rep(1 << 60)", "method 'rep'"},
        {"('aaaa'):find('a*a*b')", "method 'find'"},
        {"local function f() return 1 + f() end return f()", "key: in"},
    }));
    CHECK_THROWS_WITH(evaluated(source), ContainsSubstring(message));
}

TEST_CASE("steps that are slow, or that a sort hides, do not escape the limit on time", "[scenario]") {
    // Lua compares strings a piece at a time, from one zero byte to the next.
    const std::string slow =
        "local s = '\\0' for k = 1, 23 do s = s .. s end local a, b = s .. 'a', s .. 'b' ";
    const std::string rest =
        GENERATE("local t = list(5000, function(k) return k % 2 == 0 and a or b end) table.sort(t)",
                 "while a < b do end");
    CHECK_THROWS_WITH(evaluated(slow + rest + " return 1"), ContainsSubstring("limit of 3 seconds"));
}

}  // namespace stripesim
