#pragma once

#include "print.hpp"

struct bf16_t : stripesim::PrintItem {
    constexpr explicit bf16_t(uint16_t value)
        : PrintItem{stripesim::Printed::float32, uint32_t{value} << 16} {}
};

constexpr bf16_t BF16(uint16_t value) { return bf16_t(value); }
constexpr float F32(float value) { return value; }
constexpr uint32_t U32(uint32_t value) { return value; }

constexpr stripesim::PrintItem HEX() { return {stripesim::Printed::base, 16}; }
constexpr stripesim::PrintItem DEC() { return {stripesim::Printed::base, 10}; }
constexpr stripesim::PrintItem OCT() { return {stripesim::Printed::base, 8}; }
constexpr stripesim::PrintItem SETW(uint32_t width) { return {stripesim::Printed::width, width}; }
constexpr stripesim::PrintItem SETPRECISION(uint32_t digits) {
    return {stripesim::Printed::precision, digits};
}
constexpr stripesim::PrintItem FIXED() { return {stripesim::Printed::fixed, 1}; }
constexpr stripesim::PrintItem DEFAULTFLOAT() { return {stripesim::Printed::fixed, 0}; }
