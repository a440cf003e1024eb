#include "sim/support/system/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace stripesim {

std::string digest(std::string_view bytes) {
    return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace stripesim
