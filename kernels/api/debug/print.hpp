#pragma once

#include <type_traits>

#include "../base/marker.hpp"

// The simulator does the formatting, so a print costs little more than working out its values.

namespace stripesim {

using abi::Printed;

/// A value or a manipulator that is ready to hand over.
struct PrintItem {
    Printed kind;
    uint64_t bits;
};

template <Marker marker, class T>
FORCE_INLINE void print(const T& value) {
    if constexpr (std::is_base_of_v<PrintItem, T>) {
        mark<marker>(static_cast<uint32_t>(value.kind), value.bits, value.bits >> 32);
    } else if constexpr (std::is_convertible_v<T, const char*>) {
        compiler_barrier();
        print<marker>(PrintItem{Printed::text, reinterpret_cast<uintptr_t>(static_cast<const char*>(value))});
        compiler_barrier();
    } else if constexpr (std::is_pointer_v<T>) {
        print<marker>(reinterpret_cast<uintptr_t>(value));
    } else if constexpr (std::is_enum_v<T>) {
        print<marker>(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
        print<marker>(PrintItem{Printed::float32, __builtin_bit_cast(uint32_t, static_cast<float>(value))});
    } else if constexpr (std::is_integral_v<T>) {
        using Plain = std::remove_cv_t<T>;
        constexpr Printed kind = std::is_same_v<Plain, bool>   ? Printed::boolean
                                 : std::is_same_v<Plain, char> ? Printed::character
                                 : std::is_signed_v<Plain>     ? Printed::signed_integer
                                                               : Printed::unsigned_integer;
        print<marker>(PrintItem{kind, static_cast<uint64_t>(value)});
    } else if constexpr (std::is_convertible_v<T, uint32_t>) {
        print<marker>(static_cast<uint32_t>(value));
    } else {
        value.template print_as<marker>();
    }
}

struct PrintStream {
    template <class T>
    FORCE_INLINE PrintStream operator<<(const T& value) const {
        print<Marker::print>(value);
        return {};
    }
};

template <class... Values>
FORCE_INLINE void print_format(const char* format, const Values&... values) {
    (print<Marker::print_argument>(values), ...);
    mark<Marker::print_format>(reinterpret_cast<uintptr_t>(format));
}

/// `DPRINT_DATA0` takes a format and its values or, as it once did, a statement that prints.
template <class First, class... Values>
FORCE_INLINE void print_format_or_run(First first, const Values&... values) {
    if constexpr (std::is_convertible_v<decltype(first()), const char*>) {
        print_format(first(), values...);
    } else {
        first();
    }
}

}  // namespace stripesim

/// Without brackets after it, `DPRINT` is this object; with them, the macro.
inline constexpr stripesim::PrintStream DPRINT;
#define DPRINT(...) stripesim::print_format(__VA_ARGS__)
#define DEVICE_PRINT(...) DPRINT(__VA_ARGS__)

#define STRIPESIM_PRINT_ON(risc, first, ...)                                                                \
    (STRIPESIM_RISC == (risc) ? stripesim::print_format_or_run([&] { return ({ first; }); }, ##__VA_ARGS__) \
                              : void())
#define DPRINT_DATA0(...) STRIPESIM_PRINT_ON(0, __VA_ARGS__)
#define DPRINT_DATA1(...) STRIPESIM_PRINT_ON(1, __VA_ARGS__)
#define DPRINT_UNPACK(...)
#define DPRINT_MATH(...)
#define DPRINT_PACK(...)

constexpr char ENDL() { return '\n'; }
