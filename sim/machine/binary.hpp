#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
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
};

class DebugInfo;

/// A compiled kernel, linked for one processor.
class Binary {
public:
    /// Throws `InputError` if the bytes are not an RV32 executable.
    explicit Binary(std::string elf);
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

private:
    std::string elf_;
    std::uint32_t entry_ = 0;
    Segment code_;
    Segment data_;
    std::map<std::string, Symbol, std::less<>> symbols_;
    std::map<std::uint32_t, std::string> labels_;
    mutable std::unique_ptr<DebugInfo> debug_info_;
};

}  // namespace stripesim
