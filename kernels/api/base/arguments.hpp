#pragma once

#include <array>
#include <type_traits>

#include "../debug/assert.hpp"
#include "marker.hpp"

namespace stripesim {
inline constexpr uint32_t own_runtime_args = abi::runtime_args_base(STRIPESIM_RISC);
inline constexpr uint32_t own_common_args = abi::common_args_base(STRIPESIM_RISC);
}  // namespace stripesim

STRIPESIM_FIRMWARE uint32_t* rta_l1_base =
    reinterpret_cast<uint32_t*>(uintptr_t{stripesim::own_runtime_args});
STRIPESIM_FIRMWARE uint32_t* crta_l1_base =
    reinterpret_cast<uint32_t*>(uintptr_t{stripesim::own_common_args});

FORCE_INLINE uintptr_t get_arg_addr(int arg_idx) {
    return reinterpret_cast<uintptr_t>(rta_l1_base + arg_idx);
}

FORCE_INLINE uintptr_t get_common_arg_addr(int arg_idx) {
    return reinterpret_cast<uintptr_t>(crta_l1_base + arg_idx);
}

namespace stripesim {

template <class T, bool common>
FORCE_INLINE T runtime_argument(int index) {
    static_assert(sizeof(T) == 4, "a runtime argument is 4 bytes");
    uint32_t word = *reinterpret_cast<uint32_t*>(common ? get_common_arg_addr(index) : get_arg_addr(index));
    // Not volatile: as on a card, an argument that is not used is not read, so it need not be given.
    asm inline(".insn i 0x0B, 2, x0, x0, %3\n" STRIPESIM_OPERAND(1) STRIPESIM_OPERAND(2)
               : "+r"(word)
               : "rI"(index), "rI"(uint32_t{common}), "i"(Marker::runtime_arg));
    return __builtin_bit_cast(std::remove_cv_t<T>, word);
}

}  // namespace stripesim

template <class T>
FORCE_INLINE T get_arg_val(int arg_idx) {
    return stripesim::runtime_argument<T, false>(arg_idx);
}

template <class T>
FORCE_INLINE T get_common_arg_val(int arg_idx) {
    return stripesim::runtime_argument<T, true>(arg_idx);
}

inline constexpr std::array<uint32_t, STRIPESIM_COMPILE_TIME_ARG_COUNT> kernel_compile_time_args = {
    KERNEL_COMPILE_TIME_ARGS};

template <uint32_t Idx>
constexpr uint32_t get_ct_arg() {
    static_assert(Idx < kernel_compile_time_args.size(),
                  "the kernel reads more compile-time arguments than its compile_time_args lists");
    return Idx < kernel_compile_time_args.size() ? kernel_compile_time_args[Idx] : 0;
}

#define get_compile_time_arg_val(arg_idx) get_ct_arg<arg_idx>()

#ifdef KERNEL_COMPILE_TIME_ARG_MAP
#include <string_view>

inline constexpr std::pair<std::string_view, uint32_t> named_compile_args[] = {KERNEL_COMPILE_TIME_ARG_MAP};

namespace stripesim {
/// Not constexpr, so that the compiler's error names it.
FORCE_INLINE void name_is_not_in_named_compile_time_args() {
    ASSERT(!"the name is in named_compile_time_args");
}
}  // namespace stripesim

FORCE_INLINE constexpr uint32_t get_named_compile_time_arg_val(std::string_view name) {
#pragma GCC unroll 256
    for (const auto& named : named_compile_args) {
        if (named.first == name) return named.second;
    }
    stripesim::name_is_not_in_named_compile_time_args();
    return 0;
}
#endif

// What `args::name` is. Offsets are in bytes.
namespace experimental {

template <class T>
struct RtaArg {
    uint32_t byte_offset;
};

template <class T>
struct CrtaArg {
    uint32_t byte_offset;
};

template <class T>
struct CtaVal {
    T value;
};

template <class T>
FORCE_INLINE T get_arg(RtaArg<T> arg) {
    return get_arg_val<T>(arg.byte_offset / 4);
}

template <class T>
FORCE_INLINE T get_arg(CrtaArg<T> arg) {
    return get_common_arg_val<T>(arg.byte_offset / 4);
}

template <class T>
constexpr T get_arg(CtaVal<T> arg) {
    return arg.value;
}

}  // namespace experimental

using experimental::get_arg;

FORCE_INLINE uint32_t get_vararg(uint32_t idx) { return get_arg_val<uint32_t>(STRIPESIM_FIRST_VARARG + idx); }

FORCE_INLINE uint32_t get_common_vararg(uint32_t idx) {
    return get_common_arg_val<uint32_t>(STRIPESIM_FIRST_COMMON_VARARG + idx);
}
