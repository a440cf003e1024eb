#include "sim/support/system/version.hpp"

namespace stripesim {

std::string_view version() { return STRIPESIM_VERSION; }

}  // namespace stripesim
