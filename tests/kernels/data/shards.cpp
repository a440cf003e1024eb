// Records the address of every page of a sharded tensor, found in each of the ways that an accessor offers.
#include "api/tensor/tensor_accessor.h"

void kernel_main() {
    const auto tensor =
        TensorAccessor(TensorAccessorArgs<0, 0>(), get_arg_val<uint32_t>(0), get_arg_val<uint32_t>(1));
    const auto& spec = tensor.dspec();
    for (const auto& page : tensor.pages()) {
        DeviceTimestampedData("page", page.noc_addr());
        std::array<uint32_t, 8> coordinates{};
        for (uint32_t i = 0; i < spec.rank(); ++i) {
            coordinates[i] = page.page_id() / spec.tensor_strides()[i] % spec.tensor_shape()[i];
        }
        ASSERT(tensor.get_noc_addr(coordinates, 4) == page.noc_addr() + 4);
        ASSERT(tensor.is_local_page(page.page_id()) == (page.noc_addr() >> 32 == get_noc_addr(0) >> 32));
    }

    uint32_t pages = 0;
    for (uint32_t shard = 0; shard < spec.shard_grid()[0] * spec.shard_grid_strides()[0]; ++shard) {
        ASSERT(tensor.shard_pages(shard).begin()->noc_addr() == tensor.get_shard_noc_addr(shard));
        for (const auto& page : tensor.shard_pages(shard)) {
            ASSERT(page.noc_addr() == tensor.get_noc_addr(page.page_id()));
            ASSERT(tensor.get_bank_and_offset(page.page_id()).bank_id == shard % spec.num_banks());
            ++pages;
        }
    }
    ASSERT(pages == spec.tensor_volume());
}
