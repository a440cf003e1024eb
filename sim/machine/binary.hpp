#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/support/input_error.hpp"

namespace stripesim {

/// Bytes that belong at an address in L1 or in a RISC's local RAM.
struct Segment {
    std::uint32_t address = 0;
    std::vector<std::uint8_t> bytes;
};

struct Symbol {
    std::uint32_t address = 0;
    std::uint32_t size = 0;
};

/// Where an instruction came from, in the user's terms.
struct CodePlace {
    /// The innermost line that is not in our headers. The file is empty if there is none.
    SourceLocation where;
    /// The user's function that holds that line.
    std::string function;
    /// The function of ours that the line calls, such as `noc_async_read`; empty in the user's own code.
    std::string api_call;

    auto operator<=>(const CodePlace&) const = default;
};

/// What a binary is, which says whose lines are the user's and whose are the API's.
enum class BinaryKind : std::uint8_t { scenario_kernel, tt_metal_kernel, tt_metal_firmware };

/// The instructions of an RV32 executable, without reading the rest of it. Nothing if the file is not one.
std::optional<Segment> read_code(const std::filesystem::path& elf);

class DebugInfo;

/// A compiled kernel, linked for one processor.
class Binary {
public:
    /// Throws `InputError` if the bytes are not an RV32 executable.
    explicit Binary(std::string elf, BinaryKind kind = BinaryKind::scenario_kernel);
    ~Binary();
    Binary(const Binary&) = delete;
    Binary& operator=(const Binary&) = delete;

    std::uint32_t entry() const { return entry_; }
    /// The instructions and string literals, in L1.
    const Segment& code() const { return code_; }
    /// The globals, zeroed ones included, from the base of local RAM. The stack may grow down to their end.
    const Segment& data() const { return data_; }

    std::optional<Symbol> symbol(std::string_view name) const;
    /// The text that belongs to the marker at `pc`, such as a zone's name; empty if it has none.
    std::string_view label(std::uint32_t pc) const;
    /// The first call reads the debugging information, and each new pc takes a search: keep it off hot paths.
    const CodePlace& place(std::uint32_t pc) const;
    /// After `keep_only_places`: for each word of the code, whether it is on a line of the user's.
    std::span<const std::uint8_t> has_line() const { return has_line_; }
    /// The bytes of the globals that the host fills in, by name.
    std::uint32_t exported_data_bytes() const;
    /// Finds every instruction's place now, and lets go of the ELF file, which is a hundred times as large.
    void keep_only_places();

private:
    std::string elf_;
    BinaryKind kind_;
    std::uint32_t entry_ = 0;
    Segment code_;
    Segment data_;
    std::map<std::string, Symbol, std::less<>> symbols_;
    std::map<std::uint32_t, std::string> labels_;
    mutable std::unique_ptr<DebugInfo> debug_info_;
    /// After `keep_only_places`: the distinct places, and that of each word of the code.
    std::set<CodePlace> places_;
    std::vector<const CodePlace*> place_of_word_;
    std::vector<std::uint8_t> has_line_;
};

}  // namespace stripesim
