#include "models/tensix/rehearsal.hpp"

#include "models/tensix/tensix.hpp"

namespace stripesim {

Rehearsal::Rehearsal(const Hart& hart, const Tensix& tile, Cycle later)
    : tile_(tile), hart_(hart.copy_onto(*this, local_ram_)) {
    hart_.skip(later, 0);
}

std::shared_ptr<const Code> Rehearsal::fetch(std::uint32_t pc) { return tile_.decode(pc); }

std::optional<std::uint32_t> Rehearsal::word_at(const Access& access) const {
    const std::uint32_t address = access.address & ~3U;
    const auto own = changed_.find(address);
    return own != changed_.end()
               ? own->second
               : tile_.read({.address = address, .cycle = access.cycle, .core = access.core});
}

bool Rehearsal::load(const Access& access, std::uint32_t& value) {
    const auto word = word_at(access);
    if (!word) return false;
    value = access.part_of(*word);
    if (WallClock::registers.holds(access.address)) {
        read_clock_ = true;
    } else {
        loaded_.insert(access.address & ~3U);
    }
    return true;
}

bool Rehearsal::store(const Access& access, std::uint32_t value) {
    if (!tile_.is_l1(access.address | 3U)) return false;
    const std::uint32_t old = word_at(access).value();
    if (const std::uint32_t word = access.put_in(old, value); word != old)
        changed_[access.address & ~3U] = word;
    return true;
}

}  // namespace stripesim
