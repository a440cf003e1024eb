#include "compute_kernel_api/eltwise_unary/eltwise_unary.h"
#include "compute_kernel_api/tile_move_copy.h"
#include "mistakes.h"

namespace NAMESPACE {
void MAIN {
    const uint32_t mistake = get_arg_val<uint32_t>(0);
    unary_op_init_common(0, 16);
    cb_wait_front(1, 1);
    if (mistake == pack_in_another_format) pack_reconfig_data_format(1);
    for (uint32_t tile = 0; tile < get_compile_time_arg_val(0); ++tile) {
        if (mistake != unpack_without_wait) cb_wait_front(0, 1);
        if (mistake != math_without_acquire) tile_regs_acquire();
        copy_tile(0, 0, 0);  // unpack_without_wait math_without_acquire dst_never_released
        if (mistake == unpack_in_another_format) copy_tile(1, 0, 1);  // unpack_in_another_format
        tile_regs_commit();
        cb_wait_front(0, 1);
        if (mistake != pack_without_reserve) cb_reserve_back(16, 1);
        if (mistake != pack_without_wait) tile_regs_wait();
        pack_tile(0, 16);  // pack_without_reserve pack_without_wait pack_in_another_format
        tile_regs_wait();
        if (mistake != dst_never_released) tile_regs_release();
        cb_reserve_back(16, 1);
        cb_push_back(16, 1);
        cb_pop_front(0, 1);
    }
}
}  // namespace NAMESPACE
