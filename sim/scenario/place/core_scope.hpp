#pragma once

#include "sim/scenario/place/grid.hpp"
#include "sim/scenario/place/placement.hpp"

namespace stripesim {

/// While it lives, expressions see the names of one kernel: `n` at once, and the rest once a core is entered.
class CoreScope {
public:
    CoreScope(Placement& placement, const Cores& cores);
    CoreScope(const CoreScope&) = delete;
    CoreScope& operator=(const CoreScope&) = delete;
    ~CoreScope();

    /// `i`, `x`, `y`, `core` and `split`.
    void enter(std::size_t position);
    void set_bank(std::optional<int> bank);
    /// The entered core's item if the field is a list, which must have one for each core; otherwise the
    /// field.
    Field own_item(const Field& field) const;

private:
    void set_number(const std::string& name, int number);

    Placement& placement_;
    const Cores& cores_;
    std::size_t position_ = 0;
};

}  // namespace stripesim
