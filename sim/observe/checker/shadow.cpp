#include "sim/observe/checker/shadow.hpp"

#include <algorithm>

namespace stripesim {
namespace {

/// Past this the oldest are forgotten, which can hide a race but never invents one.
constexpr std::size_t most_block_entries = 192;

bool supersedes(const Use& next, const Use& old) {
    // A write is entered when it lands, which can be after a later read was issued.
    if (next.role == Role::write_into && old.role == Role::read_from && old.id > next.id) return false;
    return changes_memory(next.role) ||
           (old.role == next.role && old.site.risc == next.site.risc && old.lane == next.lane);
}

}  // namespace

void Shadow::Line::add(const Touch& touch) {
    Touch* same = nullptr;
    Touch* free = nullptr;
    Touch* alike = nullptr;
    for (Touch& old : touches) {
        const bool same_kind = old.processor == touch.processor && old.store == touch.store;
        if (same_kind || touch.store) old.bytes &= ~touch.bytes;
        if (old.bytes == 0) {
            free = &old;
        } else if (same_kind && old.epoch == touch.epoch) {
            (old.pc == touch.pc ? same : alike) = &old;
        }
    }
    if (same == nullptr && free != nullptr) {
        *free = touch;
    } else if (same != nullptr || alike != nullptr) {
        (same != nullptr ? same : alike)->bytes |= touch.bytes;
    } else {
        *std::ranges::min_element(touches, {}, &Touch::cycle) = touch;
    }
}

Shadow::Line& Shadow::Block::line(std::uint64_t address) {
    if (!lines) lines = std::make_unique<decltype(lines)::element_type>();
    return (*lines)[address % block_bytes / LineAccess::line_bytes];
}

void Shadow::Block::add(const Entry& entry, std::uint64_t start) {
    const Use& next = entry.use;
    std::erase_if(entries, [&](const Entry& old) {
        return std::max(old.use.begin, start) >= next.begin &&
               std::min(old.use.end, start + block_bytes) <= next.end && supersedes(next, old.use);
    });
    if (entries.size() == most_block_entries)
        entries.erase(entries.begin(), entries.begin() + most_block_entries / 4);
    entries.push_back(entry);
}

}  // namespace stripesim
