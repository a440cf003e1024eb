#include "sim/compile/saved_binaries.hpp"

#include "sim/support/digest.hpp"
#include "sim/support/files.hpp"

namespace stripesim {

std::vector<std::string> save_binaries(const Binaries& binaries, const std::filesystem::path& folder) {
    std::vector<std::string> keys;
    for (const auto& binary : binaries) {
        const auto file = folder / keys.emplace_back(digest(binary->elf()));
        if (!std::filesystem::exists(file)) write_file(file, binary->elf());
    }
    return keys;
}

Binaries load_binaries(const std::vector<std::string>& keys, const std::filesystem::path& folder) {
    Binaries binaries;
    for (const std::string& key : keys) {
        std::string elf = read_file(folder / key);
        if (digest(elf) != key) throw InputError({folder / key}, "this compiled kernel has been altered");
        binaries.push_back(std::make_shared<Binary>(std::move(elf)));
    }
    return binaries;
}

}  // namespace stripesim
