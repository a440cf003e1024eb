#include "sim/observe/names.hpp"

#include <filesystem>

namespace stripesim {

/// The first compute core is the one that a scenario calls TRISC.
std::string_view name_of(Processor processor) {
    constexpr std::array names{"BRISC", "NCRISC", "TRISC", "TRISC1", "TRISC2"};
    return names.at(static_cast<std::size_t>(processor));
}

std::string_view name_of(Activity activity) {
    constexpr std::array names{"running",     "cb",        "read_barrier", "write_barrier",
                               "write_flush", "semaphore", "niu",          "coprocessor"};
    return names.at(static_cast<std::size_t>(activity));
}

std::string_view name_of(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

std::string_view name_of(TransferKind kind) {
    constexpr std::array names{"read", "write", "inline_write", "atomic_increment"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string name_of(const RiscResult& risc) {
    return std::string(name_of(risc.processor)) + " of core " + name_of(risc.core);
}

std::string short_place(const SourceLocation& where) {
    return to_string({std::filesystem::path(where.file).filename().string(), where.line});
}

}  // namespace stripesim
