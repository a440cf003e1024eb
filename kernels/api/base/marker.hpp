#pragma once

#include <cstdint>

#include "../../abi/abi.hpp"

#define FORCE_INLINE inline __attribute__((always_inline))

/// A global that is the firmware's on a card, so that the compiler can assume nothing about its value.
#define STRIPESIM_FIRMWARE __attribute__((externally_visible))

#define STRIPESIM_MARKER(operands) ".insn i 0x0B, " #operands ", x0, x0, %0\n"
#define STRIPESIM_OPERAND(n) "add%i" #n " x0, x0, %" #n "\n"
/// Files operand `n`, a string literal, under the marker that follows. It takes no instruction.
#define STRIPESIM_LABEL(n) ".pushsection .labels\n.word 1f, %" #n "\n.popsection\n1:\n"

namespace stripesim {

using abi::Marker;

template <Marker marker>
FORCE_INLINE void mark() {
    asm volatile inline(STRIPESIM_MARKER(0)::"i"(marker));
}

template <Marker marker>
FORCE_INLINE void mark(uint32_t a) {
    asm volatile inline(STRIPESIM_MARKER(1) STRIPESIM_OPERAND(1)::"i"(marker), "rI"(a));
}

template <Marker marker>
FORCE_INLINE void mark(uint32_t a, uint32_t b) {
    asm volatile inline(STRIPESIM_MARKER(2) STRIPESIM_OPERAND(1) STRIPESIM_OPERAND(2)::"i"(marker), "rI"(a),
                        "rI"(b));
}

template <Marker marker>
FORCE_INLINE void mark(uint32_t a, uint32_t b, uint32_t c) {
    asm volatile inline(STRIPESIM_MARKER(3) STRIPESIM_OPERAND(1) STRIPESIM_OPERAND(2)
                            STRIPESIM_OPERAND(3)::"i"(marker),
                        "rI"(a), "rI"(b), "rI"(c));
}

// GCC copies the path of the file that holds an asm statement into its output without escaping it. So no
// macro may expand to one in a user's file: they all call these.

template <Marker marker, class Label>
FORCE_INLINE void mark_labelled() {
    constexpr const char* text = Label::text();
    asm volatile inline(STRIPESIM_LABEL(1) STRIPESIM_MARKER(0)::"i"(marker), "i"(text));
}

template <Marker marker, class Label>
FORCE_INLINE void mark_labelled(uint64_t value) {
    constexpr const char* text = Label::text();
    asm volatile inline(
        STRIPESIM_LABEL(3) STRIPESIM_MARKER(2) STRIPESIM_OPERAND(1) STRIPESIM_OPERAND(2)::"i"(marker),
        "rI"(static_cast<uint32_t>(value)), "rI"(static_cast<uint32_t>(value >> 32)), "i"(text));
}

#define STRIPESIM_MARK_LABELLED(marker, name, ...)                                        \
    ({                                                                                    \
        constexpr const char* stripesim_text = name;                                      \
        struct StripesimLabel {                                                           \
            static constexpr const char* text() { return stripesim_text; }                \
        };                                                                                \
        stripesim::mark_labelled<stripesim::Marker::marker, StripesimLabel>(__VA_ARGS__); \
    })

/// Kernels reach what the NoC and the other RISCs change through plain pointers, so the compiler must not
/// move an access across anything that starts a transfer, waits or hands memory over.
FORCE_INLINE void compiler_barrier() { asm volatile inline("" ::: "memory"); }

FORCE_INLINE void end_wait() {
    mark<Marker::wait_end>();
    compiler_barrier();
}

FORCE_INLINE volatile uint32_t& word_at(uint32_t address) {
    return *reinterpret_cast<volatile uint32_t*>(address);
}

}  // namespace stripesim
