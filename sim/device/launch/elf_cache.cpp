#include "sim/device/launch/elf_cache.hpp"

#include <algorithm>
#include <bitset>
#include <cstring>
#include <fstream>
#include <optional>
#include <utility>

#include "models/memory/tile_memory.hpp"
#include "models/riscv/instruction.hpp"
#include "sim/machine/source_paths.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

constexpr std::array<std::string_view, processor_count> elf_names{"brisc.elf", "ncrisc.elf", "trisc0.elf",
                                                                  "trisc1.elf", "trisc2.elf"};

bool begins_with(std::span<const std::uint8_t> memory, std::span<const std::uint8_t> bytes) {
    return !bytes.empty() && bytes.size() <= memory.size() &&
           std::memcmp(memory.data(), bytes.data(), bytes.size()) == 0;
}

/// The host makes a kernel run at any address: it swaps `lui` and `auipc`, and changes the offsets of the
/// instructions that use their results. Returns how many words differ, or nothing if any differs otherwise.
std::optional<std::size_t> count_relocations(std::span<const std::uint8_t> linked,
                                             std::span<const std::uint8_t> memory) {
    constexpr std::uint32_t lui = 0x37;
    constexpr std::uint32_t auipc = 0x17;
    constexpr std::uint32_t store = 0x23;
    if (linked.size() > memory.size()) return std::nullopt;
    std::bitset<32> swapped;
    std::bitset<32> offset_from;
    std::size_t count = 0;
    for (std::size_t at = 0; at + 4 <= linked.size(); at += 4) {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        std::memcpy(&before, &linked[at], 4);
        std::memcpy(&after, &memory[at], 4);
        if (before == after) continue;
        ++count;
        const std::uint32_t opcode = bits(before, 0, 7);
        if (opcode == lui || opcode == auipc) {
            if (bits(before ^ after, 0, 12) != (lui ^ auipc)) return std::nullopt;
            swapped.set(bits(before, 7, 5));
        } else {
            const std::uint32_t offset_bits = opcode == store ? 0xFE000F80 : 0xFFF00000;
            if (((before ^ after) & ~offset_bits) != 0) return std::nullopt;
            offset_from.set(bits(before, 15, 5));
        }
    }
    return (offset_from & ~swapped).none() ? std::optional(count) : std::nullopt;
}

/// The numbers of an array in one of tt-metal's generated headers; none if it is not there.
std::vector<std::uint32_t> array_in(const std::filesystem::path& folder, const std::string& name) {
    std::error_code gone;
    for (const auto& header : std::filesystem::directory_iterator(folder, gone)) {
        if (header.path().extension() != ".h") continue;
        std::ifstream file(header.path());
        for (std::string line; std::getline(file, line);) {
            if (line.find(' ' + name + '[') == std::string::npos) continue;
            std::vector<std::uint32_t> numbers;
            for (std::uint32_t number = 0; file >> number; file.ignore()) numbers.push_back(number);
            return numbers;
        }
    }
    return {};
}

}  // namespace

Build::CbFormat Build::cb_format(std::uint32_t index) {
    if (!cb_formats_) {
        const auto codes = array_in(folder(), "unpack_src_format");
        const auto sizes = array_in(folder(), "unpack_tile_size");
        cb_formats_.emplace();
        for (std::size_t cb = 0; cb < std::min(codes.size(), sizes.size()); ++cb)
            cb_formats_->push_back({static_cast<std::uint8_t>(codes[cb]), sizes[cb]});
    }
    return index < cb_formats_->size() ? (*cb_formats_)[index] : CbFormat{};
}

const std::string& Build::source() {
    if (!source_.empty()) return source_;
    const bool computes = elf_.filename().string().starts_with("trisc");
    const std::filesystem::path generated = folder() / (computes ? "chlkc_math.cpp" : "kernel_includes.hpp");
    std::filesystem::path found = generated;
    std::ifstream file(generated);
    for (std::string line; std::getline(file, line);) {
        const std::size_t open = line.find('"');
        if (!line.starts_with('#') || open == std::string::npos) continue;
        const std::filesystem::path named = line.substr(open + 1, line.rfind('"') - open - 1);
        if (named.stem() == name()) found = named;
    }
    return source_ = shown_path(found);
}

const std::string& Build::math_fidelity() {
    if (math_fidelity_) return *math_fidelity_;
    // constexpr std::int32_t MATH_FIDELITY = 2;
    std::ifstream header(folder() / "chlkc_math_fidelity.h");
    int level = 0;
    const bool known = header.ignore(256, '=') >> level && level >= 0 && level <= 4;
    return math_fidelity_.emplace(!known ? "" : level == 0 ? "LoFi" : "HiFi" + std::to_string(level));
}

std::string ElfCache::Text::math_fidelity() const {
    const std::string& first = builds.front()->math_fidelity();
    return std::ranges::all_of(builds, [&](Build* build) { return build->math_fidelity() == first; }) ? first
                                                                                                      : "";
}

std::string Build::file_name() {
    const std::filesystem::path file = source();
    return file.stem() == name() ? file.filename().string() : name();
}

const std::shared_ptr<const Binary>& Build::binary() try {
    if (std::exchange(loaded_, true)) return binary_;
    const auto binary = std::make_shared<Binary>(
        read_file(elf_), is_kernel() ? BinaryKind::tt_metal_kernel : BinaryKind::tt_metal_firmware);
    binary->keep_only_places();
    return binary_ = binary;
} catch (const InputError&) {
    return binary_;
}

const ElfCache::Text* ElfCache::kernel(Processor processor, std::span<const std::uint8_t> memory) {
    std::list<Text>& texts = kernels_.at(static_cast<std::size_t>(processor));
    auto found =
        std::ranges::find_if(texts, [&](const Text& text) { return begins_with(memory, text.loaded); });
    if (found == texts.end()) {
        search();
        std::size_t fewest = memory.size();
        for (auto text = texts.begin(); text != texts.end(); ++text) {
            const std::size_t count = count_relocations(text->code.bytes, memory).value_or(fewest);
            if (count >= fewest) continue;
            fewest = count;
            found = text;
        }
        if (found == texts.end()) return nullptr;
        const auto loaded = memory.first(found->code.bytes.size());
        found->loaded.assign(loaded.begin(), loaded.end());
    }
    texts.splice(texts.begin(), texts, found);
    return &texts.front();
}

const ElfCache::Text* ElfCache::firmware(Processor processor, std::span<const std::uint8_t> l1) {
    search();
    for (const Text& text : firmware_.at(static_cast<std::size_t>(processor))) {
        if (text.code.address < l1.size() && begins_with(l1.subspan(text.code.address), text.code.bytes))
            return &text;
    }
    return nullptr;
}

/// It is the first that the unpack RISC's firmware clears.
std::optional<std::uint32_t> ElfCache::first_cb_stream(std::span<const std::uint8_t> l1) {
    constexpr std::uint32_t lui = 0x37;
    if (unpack_firmware_ == nullptr ||
        !begins_with(l1.subspan(unpack_firmware_->code.address), unpack_firmware_->code.bytes))
        unpack_firmware_ = firmware(Processor::trisc0, l1);
    std::optional<std::uint32_t> first;
    for (std::size_t at = 0; unpack_firmware_ != nullptr && at + 4 <= unpack_firmware_->code.bytes.size();
         at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &unpack_firmware_->code.bytes[at], 4);
        const std::uint32_t offset = word - TileMemory::overlay_base;
        if (bits(word, 0, 7) == lui && offset < TileMemory::overlay_bytes)
            first = std::min(first.value_or(offset >> 12), offset >> 12);
    }
    return first;
}

/// The program may be adding and removing files meanwhile, so errors only end the search of a folder.
void ElfCache::search() {
    if (std::exchange(searched_, true)) return;
    for (const std::filesystem::path& folder : folders_) {
        std::error_code error;
        for (std::filesystem::recursive_directory_iterator
                 file(folder, std::filesystem::directory_options::skip_permission_denied, error),
             end;
             file != end; file.increment(error)) {
            const auto* name = std::ranges::find(elf_names, file->path().filename().native());
            if (name != elf_names.end())
                add(*file, static_cast<Processor>(name - elf_names.begin()), &folder - folders_.data());
        }
    }
}

void ElfCache::add(const std::filesystem::directory_entry& file, Processor processor, std::ptrdiff_t place) {
    std::error_code gone;
    const auto written = age_ == Age::by_time ? file.last_write_time(gone)
                                              : std::filesystem::file_time_type(std::chrono::seconds(-place));
    if (builds_.contains({file.path(), written})) return;
    std::optional<Segment> code = read_code(file.path());
    if (!code) return;
    Build& build = builds_.try_emplace({file.path(), written}, file.path(), written).first->second;
    std::list<Text>& texts =
        (build.is_kernel() ? kernels_ : firmware_).at(static_cast<std::size_t>(processor));
    auto text =
        std::ranges::find_if(texts, [&](const Text& known) { return known.code.bytes == code->bytes; });
    if (text == texts.end()) text = texts.insert(text, {std::move(*code)});
    text->builds.insert(std::ranges::upper_bound(text->builds, written, std::greater{}, &Build::written),
                        &build);
}

}  // namespace stripesim
