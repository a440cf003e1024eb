#include "sim/observe/checker/races.hpp"

#include <algorithm>
#include <bit>

namespace stripesim {
namespace {

/// A transfer this small may be a flag. A larger one is polled only by a tight loop.
constexpr std::uint64_t flag_bytes = 16;

constexpr std::size_t most_waiting_reads = 2048;

bool conflict(const Use& old, const Use& next) {
    if (is_transfer(old.role) && is_transfer(next.role) && old.id == next.id) return false;
    if (next.role == Role::pop && is_source(old.role)) return old.site.risc == next.site.risc;
    return changes_memory(old.role) || changes_memory(next.role);
}

}  // namespace

Races::Races(CheckContext& context)
    : context_(context), report_(context), overlaps_(context, report_), counters_(context, report_) {}

Use Races::use_of(NocCoord tile, std::uint64_t line, const Shadow::Touch& touch) const {
    return {{context_.roster.at(tile, touch.processor), touch.pc, touch.cycle},
            line + static_cast<unsigned>(std::countr_zero(touch.bytes)),
            line + std::bit_width(touch.bytes),
            touch.epoch,
            touch.store ? Role::store : Role::load};
}

/// Kernels also signal through plain words, and a look at such a flag is meant to race with its change.
bool Races::is_poll(const Use& reader, const Use& writer) {
    if (reader.site.risc == writer.site.risc) return false;
    if (reader.role == Role::read_from)
        return reader.bytes() <= flag_read_bytes && writer.bytes() <= flag_bytes;
    if (reader.role != Role::load) return false;
    const Code* fetched = reader.site.risc->code_at(reader.site.pc);
    if (fetched == nullptr) return false;
    const Code& code = *fetched;
    if (writer.bytes() <= flag_bytes) return code.feeds_branch(reader.site.pc);
    const auto [known, is_new] = retested_.try_emplace({reader.site.risc->binary.get(), reader.site.pc});
    if (is_new) known->second = code.is_retested(reader.site.pc);
    return known->second;
}

/// A CB over a buffer is often pushed and popped only for form's sake, while other RISCs fill the buffer.
bool Races::is_exempt(Space space, const Use& handover, const Use& other) const {
    if (handover.role < Role::push || other.site.risc == handover.site.risc) return false;
    const Region* region = context_.map.find(space, handover.begin);
    return region != nullptr && (region->cb == nullptr || !region->cb->buffer.empty());
}

void Races::report(Space space, const Use& old, const Use& next, const VectorClock& clock) {
    if (is_destination(old.role) && is_destination(next.role)) return overlaps_.add(space, old, next);
    if (old.role != Role::write_from) return report_.race(space, old, next, clock);
    if (next.role == Role::store && counters_.excuses(old, next)) return;
    // A page that is pushed while it is being sent comes back to be filled with nothing to hold that up.
    for (const Shadow::Entry& push : shadow_.block(space, std::max(old.begin, next.begin)).entries) {
        if (push.use.role == Role::push && push.use.site.risc == old.site.risc &&
            push.use.epoch > old.epoch && push.use.overlaps(old))
            return report_.too_early(space, old, next, push.use.site);
    }
    report_.race(space, old, next, clock);
}

void Races::collide(Space space, const Shadow::Entry& old, const Use& next, const VectorClock& clock) {
    Ordering& ordering = context_.ordering;
    if (ordering.arrives_before(old.use, next) || ordering.arrives_before(next, old.use)) return;
    if (is_exempt(space, old.use, next) || is_exempt(space, next, old.use) || is_poll(old.use, next)) return;
    if (old.use.role == Role::read_into || !is_poll(next, old.use))
        return report(space, old.use, next, clock);

    const bool stored = old.use.role == Role::store;
    ordering.clock(*next.site.risc).learn(stored ? ordering.clock(*old.use.site.risc).publish() : old.clock);
    if (!stored) ordering.saw_arrive(*next.site.risc, old.use);
}

std::uint64_t Races::touch(const LaunchedRisc& risc, const LineAccess& access) {
    const Space space = context_.map.space_of(risc.tile);
    Shadow::Block& block = shadow_.block(space, access.line);
    Shadow::Line& line = block.line(access.line);
    const VectorClock& clock = context_.ordering.clock(risc);
    const Shadow::Touch touch{access.bytes & ~line.semaphore_bytes,
                              clock.own(),
                              access.pc,
                              access.cycle,
                              risc.processor,
                              access.store};
    if (touch.bytes == 0) return access.bytes;
    if (overlaps_.any()) overlaps_.used(space, stripesim::use_of(risc, access, clock.own()));

    const auto me = static_cast<std::uint8_t>(1U << static_cast<unsigned>(risc.processor));
    for (Shadow::Entry& entry : block.entries) {
        if ((entry.ended_for & me) != 0 || !(access.store || changes_memory(entry.use.role))) continue;
        if ((bytes_within(access.line, entry.use.begin, entry.use.end) & touch.bytes) == 0) continue;
        if (context_.ordering.has_ended(entry.use, clock)) {
            entry.ended_for |= me;
        } else {
            collide(space, entry, use_of(risc.tile, access.line, touch), clock);
        }
    }
    for (const Shadow::Touch& other : line.touches) {
        if (other.processor == touch.processor || (other.bytes & touch.bytes) == 0 ||
            !(other.store || touch.store))
            continue;
        const Use old = use_of(risc.tile, access.line, other);
        if (!context_.ordering.has_ended(old, clock))
            collide(space, {old}, use_of(risc.tile, access.line, touch), clock);
    }
    line.add(touch);
    return access.bytes & line.semaphore_bytes;
}

void Races::add(Space space, const Use& use, const VectorClock& clock) {
    if (overlaps_.any()) overlaps_.used(space, use);
    if (use.begin < use.end && !(context_.map.is_dram(space) && defer_dram_use(space, use)))
        enter(space, use, clock);
}

bool Races::defer_dram_use(Space space, const Use& use) {
    DramReads& dram = dram_[space];
    const auto is_written = [&](const Use& read) {
        return read.begin < dram.written_end && dram.written_begin < read.end;
    };
    if (use.role == Role::read_from) {
        if (is_written(use)) return false;
        if (dram.waiting.size() == most_waiting_reads) dram.waiting.pop_front();
        dram.waiting.push_back(use);
        return true;
    }
    if (use.begin >= dram.written_begin && use.end <= dram.written_end) return false;
    // Widening by whole buffers, or else by megabytes, makes this rare.
    constexpr std::uint64_t stride = 1 << 20;
    const Region* region = context_.map.find(space, use.begin);
    dram.written_begin =
        std::min(dram.written_begin, region != nullptr ? region->begin : use.begin / stride * stride);
    dram.written_end =
        std::max({dram.written_end, use.end, region != nullptr ? region->end : use.end + stride});
    for (const Use& read : dram.waiting) {
        if (is_written(read)) enter(space, read, {});
    }
    std::erase_if(dram.waiting, is_written);
    return false;
}

void Races::enter(Space space, const Use& use, const VectorClock& clock) {
    const bool may_be_polled =
        use.role == Role::write_into && (!context_.map.is_dram(space) || use.bytes() <= flag_bytes);
    const Shadow::Entry entry{use, may_be_polled ? clock : VectorClock{}};
    for (std::uint64_t start = use.begin - use.begin % Shadow::block_bytes; start < use.end;
         start += Shadow::block_bytes) {
        Shadow::Block& block = shadow_.block(space, start);
        for (const Shadow::Entry& old : block.entries) {
            if (old.use.overlaps(use) && conflict(old.use, use) &&
                !context_.ordering.has_ended(old.use, clock)) {
                collide(space, old, use, clock);
            }
        }
        if (block.lines) check_touches(space, block, start, use, clock);
        block.add(entry, start);
    }
}

void Races::check_touches(Space space, const Shadow::Block& block, std::uint64_t start, const Use& use,
                          const VectorClock& clock) {
    const bool changes = changes_memory(use.role);
    const NocCoord tile = context_.map.tile_of(space);
    const std::uint64_t end = std::min(use.end, start + Shadow::block_bytes);
    for (std::uint64_t address = std::max(start, use.begin - use.begin % LineAccess::line_bytes);
         address < end; address += LineAccess::line_bytes) {
        const std::uint64_t bytes = bytes_within(address, use.begin, use.end);
        for (Shadow::Touch& touch : (*block.lines)[(address - start) / LineAccess::line_bytes].touches) {
            if ((touch.bytes & bytes) == 0 || !(changes || touch.store)) continue;
            const Use old = use_of(tile, address, touch);
            if (!context_.ordering.has_ended(old, clock)) collide(space, {old}, use, clock);
            if (changes) touch.bytes &= ~bytes;
        }
    }
}

void Races::check_sources(Space space, const Use& change, const VectorClock& clock) {
    for (const Shadow::Entry& old : shadow_.block(space, change.begin).entries) {
        if (old.use.role != Role::write_from || !old.use.overlaps(change)) continue;
        if (!context_.ordering.has_ended(old.use, clock)) report(space, old.use, change, clock);
    }
}

std::optional<Shadow::Entry> Races::claim_semaphore(NocCoord tile, std::uint32_t address) {
    Shadow::Block& block = shadow_.block(context_.map.space_of(tile), address);
    Shadow::Line& line = block.line(address);
    const std::uint32_t line_start = address - address % LineAccess::line_bytes;
    const std::uint64_t bytes = bytes_within(line_start, address, address + 4);
    line.semaphore_bytes |= bytes;
    std::optional<Shadow::Entry> writer;
    for (const Shadow::Entry& entry : block.entries) {
        if (entry.use.role == Role::write_into && entry.use.begin <= address && address < entry.use.end)
            writer = entry;
    }
    for (Shadow::Touch& touch : line.touches) {
        if (touch.store && (touch.bytes & bytes) != 0) {
            const Use store = use_of(tile, line_start, touch);
            writer = {store, context_.ordering.clock(*store.site.risc).publish()};
        }
        touch.bytes &= ~bytes;
    }
    std::erase_if(block.entries, [&](const Shadow::Entry& entry) {
        return entry.use.role != Role::write_from && entry.use.begin == address &&
               entry.use.bytes() <= flag_bytes;
    });
    return writer;
}

}  // namespace stripesim
