#include "sim/machine/binary.hpp"

#include <gelf.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <utility>

#include "kernels/abi/abi.hpp"
#include "sim/machine/debug_info.hpp"

namespace stripesim {
namespace {

/// Far more than any core holds. It keeps a huge array from taking the host's memory before it is refused.
constexpr std::uint64_t most_segment_bytes = 64 << 20;

/// Instructions are in L1, or in an instruction RAM above the registers.
bool is_code_address(std::uint64_t address) { return address >> 20U != abi::local_ram_base >> 20U; }

Segment read_segment(const GElf_Phdr& header, std::string_view elf) {
    if (header.p_memsz > most_segment_bytes || header.p_offset > elf.size()) {
        throw InputError("the kernel's globals or code are far larger than a core's memory");
    }
    const std::string_view stored = elf.substr(header.p_offset, header.p_filesz);
    Segment segment{static_cast<std::uint32_t>(header.p_vaddr), {stored.begin(), stored.end()}};
    segment.bytes.resize(header.p_memsz);
    return segment;
}

void read_symbols(Elf* elf, const GElf_Shdr& table, Elf_Data* data,
                  std::map<std::string, Symbol, std::less<>>& symbols) {
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
        const char* name = elf_strptr(elf, table.sh_link, symbol.st_name);
        if (name == nullptr || GELF_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
        symbols[name] = {static_cast<std::uint32_t>(symbol.st_value),
                         static_cast<std::uint32_t>(symbol.st_size)};
    }
}

std::string text_in(const Segment& segment, std::uint32_t address) {
    if (address - segment.address >= segment.bytes.size()) return "";
    const auto first = segment.bytes.begin() + (address - segment.address);
    return {first, std::find(first, segment.bytes.end(), 0)};
}

}  // namespace

std::optional<Segment> read_code(const std::filesystem::path& elf) {
    std::ifstream file(elf, std::ios::binary);
    const auto read = [&](std::size_t offset, void* out, std::size_t size) {
        file.seekg(static_cast<std::streamoff>(offset));
        return file.read(static_cast<char*>(out), static_cast<std::streamsize>(size)).good();
    };
    Elf32_Ehdr header{};
    if (!read(0, &header, sizeof header) || header.e_machine != EM_RISCV) return std::nullopt;
    Elf32_Phdr segment{};
    for (std::size_t i = 0; i < header.e_phnum; ++i) {
        if (!read(header.e_phoff + i * sizeof segment, &segment, sizeof segment)) break;
        if (segment.p_type != PT_LOAD || segment.p_filesz == 0 || !is_code_address(segment.p_vaddr)) continue;
        if (segment.p_filesz > most_segment_bytes) break;
        Segment code{segment.p_vaddr, std::vector<std::uint8_t>(segment.p_filesz)};
        if (read(segment.p_offset, code.bytes.data(), code.bytes.size())) return code;
    }
    return std::nullopt;
}

Binary::Binary(std::string elf, BinaryKind kind) : elf_(std::move(elf)), kind_(kind) {
    const ElfFile file = open_elf(elf_);
    GElf_Ehdr header;
    if (gelf_getehdr(file.get(), &header) == nullptr || header.e_machine != EM_RISCV ||
        header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_type != ET_EXEC) {
        throw InputError("the kernel compiler did not make an RV32 executable");
    }
    entry_ = static_cast<std::uint32_t>(header.e_entry);

    data_.address = abi::local_ram_base;
    GElf_Phdr segment;
    for (int i = 0; i < header.e_phnum && gelf_getphdr(file.get(), i, &segment) != nullptr; ++i) {
        if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
        (is_code_address(segment.p_vaddr) ? code_ : data_) = read_segment(segment, elf_);
    }

    for (Elf_Scn* section = nullptr; (section = elf_nextscn(file.get(), section)) != nullptr;) {
        GElf_Shdr about;
        Elf_Data* data = elf_getdata(section, nullptr);
        if (gelf_getshdr(section, &about) == nullptr || data == nullptr || data->d_buf == nullptr) continue;
        if (about.sh_type == SHT_SYMTAB) read_symbols(file.get(), about, data, symbols_);
        const char* name = elf_strptr(file.get(), header.e_shstrndx, about.sh_name);
        if (name == nullptr || std::string_view(name) != ".labels") continue;
        struct {
            std::uint32_t pc, text;
        } label{};
        for (std::size_t at = 0; at + sizeof label <= data->d_size; at += sizeof label) {
            std::memcpy(&label, static_cast<const char*>(data->d_buf) + at, sizeof label);
            labels_[label.pc] = text_in(label.text < abi::local_ram_base ? code_ : data_, label.text);
        }
    }
}

Binary::~Binary() = default;

std::optional<Symbol> Binary::symbol(std::string_view name) const {
    const auto found = symbols_.find(name);
    return found == symbols_.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t Binary::exported_data_bytes() const {
    std::uint32_t bytes = 0;
    for (const auto& [name, symbol] : symbols_)
        bytes += symbol.address - data_.address < data_.bytes.size() ? symbol.size : 0;
    return bytes;
}

std::string_view Binary::label(std::uint32_t pc) const {
    const auto found = labels_.find(pc);
    return found == labels_.end() ? std::string_view() : found->second;
}

const CodePlace& Binary::place(std::uint32_t pc) const {
    if (elf_.empty()) {
        static const CodePlace nowhere;
        const std::uint32_t word = (pc - code_.address) / 4;
        return word < place_of_word_.size() ? *place_of_word_[word] : nowhere;
    }
    if (!debug_info_) debug_info_ = std::make_unique<DebugInfo>(elf_, kind_);
    return debug_info_->place(pc);
}

void Binary::keep_only_places() {
    DebugInfo debug_info(std::exchange(elf_, {}), kind_);
    for (std::uint32_t offset = 0; offset < code_.bytes.size(); offset += 4) {
        const CodePlace& place = debug_info.place(code_.address + offset);
        const bool is_as_last = offset > 0 && place == *place_of_word_.back();
        place_of_word_.push_back(is_as_last ? place_of_word_.back() : &*places_.insert(place).first);
        has_line_.push_back(place_of_word_.back()->where.file.empty() ? 0 : 1);
    }
    debug_info_.reset();
}

}  // namespace stripesim
