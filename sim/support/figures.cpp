#include "sim/support/figures.hpp"

#include <fmt/core.h>

#include <cmath>

namespace stripesim {

std::string with_commas(long long number) {
    std::string text = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string figure(double number) {
    const double size = std::abs(number);
    return size >= 1000 && size < 1e15 ? with_commas(std::llround(number)) : fmt::format("{:.4g}", number);
}

std::string percent(double share, int decimals) { return fmt::format("{:.{}f}%", 100 * share, decimals); }

std::string counted(long long number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
    const std::size_t shown = items.size() > most ? most - 1 : items.size();
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
        text += items[i];
    }
    return shown < items.size() ? fmt::format("{} and {} more", text, items.size() - shown) : text;
}

}  // namespace stripesim
