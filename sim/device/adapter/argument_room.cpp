// When a cached program runs again, some of ttnn's ops set more arguments on a core than it first had. A
// card's fast dispatch keeps room for those. Slow dispatch has a vector of the first size, and they overrun
// the heap.
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "sim/device/adapter/replaced.hpp"

#define STRIPESIM_SET_ARGUMENTS \
    "_ZN2tt8tt_metal6Kernel16set_runtime_argsERKNS_3umd7xy_pairEN4ttsl4SpanIKjLm18446744073709551615EEE"

namespace stripesim::adapter {

#pragma GCC visibility push(default)

void set_arguments(void* kernel, const void* core, const std::uint32_t* words,
                   std::size_t count) asm(STRIPESIM_SET_ARGUMENTS);

#pragma GCC visibility pop

namespace {

constexpr std::size_t spare_arguments = 64;

/// A `std::vector<std::uint32_t>`.
struct ArgumentVector {
    std::uint32_t* first;
    std::uint32_t* last;
    std::uint32_t* limit;
};

void reserve_arguments(void* kernel, const void* core, std::size_t count, const void* caller) {
    static const auto arguments_of = reinterpret_cast<ArgumentVector* (*)(void*, const void*)>(
        seen_from(caller, "_ZN2tt8tt_metal6Kernel12runtime_argsERKNS_3umd7xy_pairE"));
    static const auto operator_new = reinterpret_cast<std::uint32_t* (*)(std::size_t)>(
        dlsym(RTLD_DEFAULT, "_Znwm") != nullptr ? dlsym(RTLD_DEFAULT, "_Znwm") : seen_from(caller, "_Znwm"));
    ArgumentVector& vector = *arguments_of(kernel, core);
    if (vector.first != nullptr) return;
    std::uint32_t* room = operator_new(4 * count);
    std::memset(room, 0, 4 * count);
    vector = {room, room, room + count};
}

}  // namespace

void set_arguments(void* kernel, const void* core, const std::uint32_t* words, std::size_t count) {
    const void* caller = __builtin_return_address(0);
    if (old_release_loaded) reserve_arguments(kernel, core, count + spare_arguments, caller);
    original<set_arguments>(STRIPESIM_SET_ARGUMENTS, caller)(kernel, core, words, count);
}

}  // namespace stripesim::adapter
