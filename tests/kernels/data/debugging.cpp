#include "api/debug/device_print.h"
#include "bench.hpp"
#include "debug/dprint.h"
#include "debug/dprint_pages.h"

void print_in_both_forms() {
    const auto minus_two = get_arg_val<int>(10);
    DPRINT("{} {:08x} {:#x} {} {} {}\n", minus_two, 0xBEEFU, 255, get_arg_val<float>(9), "text",
           bf16_t(0x4020));
    DEVICE_PRINT("{1}{0} {2}\n", 'b', 'a', uint64_t{1} << 40);
    DPRINT << "hex " << HEX() << 255 << DEC() << SETW(4) << minus_two << ' ' << OCT() << 8 << DEC() << ENDL();
    DPRINT << FIXED() << SETPRECISION(2) << BF16(0x3FC0) << ' ' << DEFAULTFLOAT() << F32(0.126F) << ' '
           << U32(-1) << ENDL();
    DPRINT_DATA0("on BRISC\n");
    DPRINT_DATA1("on {}", "NC");
    DPRINT_DATA1(DPRINT << "RI");
    DPRINT_DATA1({ DPRINT << "SC" << ENDL(); });
    DPRINT_MATH("never\n");

    tt::data_movement::common::print_u32_pages(counting(5), 2, 1, 1);
    auto* tile = reinterpret_cast<volatile uint16_t*>(get_read_ptr(scratch_cb));
    tile[0] = 0x3F80;
    tile[256] = 0x4000;
    DPRINT << TSLICE(scratch_cb, 0, SliceRange{.h0 = 0, .h1 = 1, .hs = 1, .w0 = 0, .w1 = 32, .ws = 16},
                     TSLICE_INPUT_CB, TSLICE_RD_PTR);
}

void kernel_main() {
    for (uint32_t turn = 0; turn < 3; ++turn) {
        DeviceZoneScopedN("outer");
        riscv_wait(100);
        DeviceZoneScopedSumN1("inner");
        riscv_wait(20);
    }
    {
        DeviceZoneScopedN("around nothing");
        DeviceZoneScopedN("nothing");
        WAYPOINT("DONE");
    }
    DeviceTimestampedData("answer", uint64_t{42} << 32);
    DeviceRecordEvent(9);
    print_in_both_forms();
    ASSERT(get_arg_val<int>(10) > 0, "a second argument is allowed");
    DPRINT << "no newline";
}
