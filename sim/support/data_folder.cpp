#include "sim/support/data_folder.hpp"

namespace stripesim {

std::filesystem::path data_folder() { return STRIPESIM_SOURCE_FOLDER; }

}  // namespace stripesim
