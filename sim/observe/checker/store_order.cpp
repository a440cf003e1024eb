#include "sim/observe/checker/store_order.hpp"

#include <fmt/core.h>

#include "sim/observe/checker/wording.hpp"

namespace stripesim {
namespace {

/// The store queue has four places, so older stores have left it.
constexpr std::size_t queued_stores = 4;
/// The documents put no bound on a store's way through L1's port. It is a few cycles unless that is
/// contended.
constexpr Cycle longest_store = 256;

}  // namespace

void StoreOrder::touched(const Use& use) {
    std::vector<Use>& stores = stores_[use.site.risc->id];
    if (use.role == Role::store) {
        if (stores.size() == queued_stores) stores.erase(stores.begin());
        return stores.push_back(use);
    }
    // A load of another address can overtake a store that is still in the queue.
    if (!stores.empty() &&
        (use.overlaps(stores.back()) || use.site.cycle - stores.back().site.cycle >= Cycle{queued_stores}))
        stores.clear();
}

void StoreOrder::sent(const Use& source) {
    for (const Use& store : stores_[source.site.risc->id]) {
        if (!store.overlaps(source) || source.site.cycle - store.site.cycle > longest_store) continue;
        // The API's own staging of a word is not the user's to change.
        if (!store.site.call("").empty()) continue;
        context_.findings.add(FindingCode::store_not_landed, source.site, store.site, [&] {
            return Explanation{
                fmt::format("{} bytes that the store {} may not have reached yet: a core's stores to L1 and "
                            "to its NIU are in no certain order",
                            action(source), store.site.seen_from(source.site.risc)),
                "before the transfer, load the last word that was stored, through a volatile pointer"};
        });
    }
}

}  // namespace stripesim
