#pragma once

#include <string_view>

namespace stripesim {

std::string_view version();

}  // namespace stripesim
