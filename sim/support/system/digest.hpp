#pragma once

#include <string>
#include <string_view>

namespace stripesim {

/// A hash of the bytes as 16 hexadecimal digits, the same on every machine.
std::string digest(std::string_view bytes);

}  // namespace stripesim
