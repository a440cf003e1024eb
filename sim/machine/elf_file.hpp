#pragma once

#include <libelf.h>

#include <memory>
#include <string>

namespace stripesim {

using ElfFile = std::unique_ptr<Elf, decltype(&elf_end)>;

/// The bytes must outlive the result, which is null if libelf cannot take them.
inline ElfFile open_elf(std::string& bytes) {
    elf_version(EV_CURRENT);
    return {elf_memory(bytes.data(), bytes.size()), elf_end};
}

}  // namespace stripesim
