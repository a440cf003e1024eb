#pragma once

#include "models/niu/transactions.hpp"

namespace stripesim {

/// Stands in for both NoCs while a chip is untimed.
class Shortcut {
public:
    virtual ~Shortcut() = default;

    /// Does at once what the far end would: fetches a read's data, or has any other request land everywhere.
    virtual void serve(Transaction& transaction, Cycle now) = 0;
};

}  // namespace stripesim
