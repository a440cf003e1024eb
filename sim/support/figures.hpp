#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stripesim {

/// `1,153,024`.
std::string with_commas(long long number);

/// About four significant digits, and no exponent for everyday sizes: `3,092`, `296.8`, `1.25`.
std::string figure(double number);

/// `97%` for 0.97.
std::string percent(double share, int decimals = 0);

/// `1 read`, `4,722 reads`.
std::string counted(long long number, std::string_view noun);

/// `a, b and c`, or past `most` items, `a, b and 5 more`.
std::string listed(const std::vector<std::string>& items, std::size_t most = 4);

}  // namespace stripesim
