#include "sim/observe/findings/history.hpp"

#include <algorithm>

namespace stripesim {
namespace {

constexpr std::size_t changes_kept = 6;
/// A kernel that scatters single words is not using them all as semaphores.
constexpr std::size_t most_words = 20'000;

}  // namespace

std::uint64_t History::key(NocCoord tile, std::uint32_t item) const {
    return roster_.floor_plan().index(tile) << 32U | item;
}

void History::marker(const Site& site, abi::Marker marker, const MarkerCall& call) {
    if (marker == abi::Marker::semaphore_set)
        change(site.risc->tile, call.operand(0), {site, call.operand(1)});
}

void History::cb_tested(const CbTest& test) {
    CbUse& cb = cbs_[key(test.site.risc->tile, test.index)];
    Site& party = test.side == CbSide::producer ? cb.producer : cb.consumer;
    if (test.granted || !party) party = test.site;
}

void History::cb_moved(const CbMove& move) {
    CbUse& cb = cbs_[key(move.site.risc->tile, move.index)];
    if (move.side == CbSide::producer) {
        cb.producer = move.site;
        cb.pushed += move.pages;
    } else {
        cb.consumer = cb.last_pop = move.site;
        cb.popped += move.pages;
    }
}

void History::word_tested(const WordTest& test) {
    const auto word = test.passed ? words_.find(key(test.site.risc->tile, test.address)) : words_.end();
    if (word == words_.end()) return;
    for (Change& change : word->second.changes) change.seen = true;
}

void History::landed(const Transfer& transfer, NocCoord tile, Cycle now) {
    if (transfer.kind == TransferKind::read || transfer.bytes < 4 || transfer.bytes > abi::semaphore_stride)
        return;
    if (roster_.floor_plan().kind(tile) != TileKind::tensix) return;
    const auto address = static_cast<std::uint32_t>(transfer.remote_address);
    Site site = roster_.site_of(transfer);
    if (!site) return;
    site.cycle = now;
    change(tile, address, {site, peek_(tile, address)});
}

void History::change(NocCoord tile, std::uint32_t address, const Change& change) {
    if (words_.size() >= most_words && !words_.contains(key(tile, address))) return;
    WordUse& word = words_[key(tile, address)];
    if (word.changes.size() == changes_kept) word.changes.pop_front();
    word.changes.push_back(change);
    const auto writer = std::ranges::find(word.writers, change.by.risc, &Site::risc);
    (writer == word.writers.end() ? word.writers.emplace_back() : *writer) = change.by;
}

History::CbUse History::cb(NocCoord tile, std::uint32_t index) const {
    const auto found = cbs_.find(key(tile, index));
    return found == cbs_.end() ? CbUse{} : found->second;
}

History::WordUse History::word(NocCoord tile, std::uint32_t address) const {
    const auto found = words_.find(key(tile, address));
    return found == words_.end() ? WordUse{} : found->second;
}

}  // namespace stripesim
