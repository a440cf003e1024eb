#include "models/riscv/core_spec.hpp"

namespace stripesim {

CoreSpec CoreSpec::of(std::size_t processor) const {
    CoreSpec own = *this;
    own.is_hastened = hastened.at(processor);
    if (!own.is_hastened) return own;
    for (int* cycles :
         {&own.mispredict_cycles, &own.multiply_cycles, &own.divide_trivial_cycles, &own.divide_min_cycles,
          &own.divide_max_cycles, &own.fence_cycles, &own.local_load_cycles, &own.l1_load_cycles,
          &own.register_load_cycles, &own.sync_load_cycles, &own.config_load_cycles, &own.atomic_cycles,
          &own.l1_store_cycles, &own.fetch_miss_cycles, &own.prefetch_cycles})
        *cycles = (*cycles + 1) / 2;
    return own;
}

}  // namespace stripesim
