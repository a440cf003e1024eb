#include "sim/support/system/temp_folder.hpp"

#include <cerrno>
#include <cstdlib>

#include "sim/support/files.hpp"

namespace stripesim {

TempFolder::TempFolder(const std::filesystem::path& parent) {
    std::string name = (parent / "stripesim-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot make the folder " + name);
    }
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    auto file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, bytes);
    return file;
}

}  // namespace stripesim
