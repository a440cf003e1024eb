#pragma once

#include <array>
#include <string>
#include <string_view>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// The words that messages, reports and the JSON use.
std::string_view name_of(Processor processor);
std::string_view name_of(Activity activity);
std::string_view name_of(Severity severity);
std::string_view name_of(TransferKind kind);

template <class System>
std::string name_of(Coord<System> tile) {
    return "(" + std::to_string(tile.x) + "," + std::to_string(tile.y) + ")";
}

/// Such as `NCRISC of core (3,4)`.
std::string name_of(const RiscResult& risc);

/// `reader.cpp:12`.
std::string short_place(const SourceLocation& where);

inline constexpr std::array all_activities{
    Activity::running,     Activity::circular_buffer, Activity::read_barrier, Activity::write_barrier,
    Activity::write_flush, Activity::semaphore,       Activity::niu,          Activity::coprocessor};

}  // namespace stripesim
