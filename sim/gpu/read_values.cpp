#include "sim/gpu/read_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "sim/gpu/wording.hpp"

namespace stripesim {

int read_power_of_two(const Field& field, int least, int most) {
    const auto number = field.value().whole_number();
    if (!number || *number < least || *number > most ||
        !std::has_single_bit(static_cast<std::uint64_t>(*number))) {
        field.expected(fmt::format("a power of two from {} to {}", least, most));
    }
    return static_cast<int>(*number);
}

gpu::Swizzle read_swizzle(const Field& field, const std::optional<gpu::TmaSpec>& tma) {
    Names names{"none"};
    for (const gpu::TmaMode& mode : tma ? tma->modes : std::vector<gpu::TmaMode>{}) {
        // "128B" reads as a size, and a param hands it on as one.
        if (field.value().whole_number() == mode.span_bytes) return mode.swizzle;
        if (field.is_text() && same_name(field.text(), tma_mode_name(mode))) return mode.swizzle;
        if (std::ranges::count(names, tma_mode_name(mode)) == 0) names.push_back(tma_mode_name(mode));
    }
    if (field.is_text() && same_name(field.text(), "none")) return {};

    const auto numbers = field.is_list() ? field.items() : std::vector<Field>{};
    if (numbers.size() != 2 && numbers.size() != 3) {
        for (std::string& name : names) name = fmt::format("\"{}\"", name);
        field.expected("[B, M, S] on byte addresses, such as [3, 4, 3]; or " + list_names(names));
    }
    const int bits = numbers[0].integer(0, gpu::address_bits);
    const gpu::Swizzle swizzle{
        bits, numbers[1].integer(0, 30),
        numbers.size() == 3 ? numbers[2].integer(-gpu::address_bits, gpu::address_bits) : bits};
    if (!swizzle.valid()) {
        field.expected(
            fmt::format("[B, M, S] with |S| at least B, so that its two fields do not overlap, and "
                        "B + M + |S| at most {}",
                        gpu::address_bits));
    }
    return swizzle;
}

Value swizzle_value(const gpu::Swizzle& swizzle) {
    return Value::integers(std::array{swizzle.bits, swizzle.base, swizzle.shift});
}

}  // namespace stripesim
