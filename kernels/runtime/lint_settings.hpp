#pragma once

// Stands in for what sim/compile generates from a scenario, so that clang-tidy can read any kernel: a reader
// on Blackhole whose compile-time arguments are all 1, which makes each of its tensors sharded.

#define ARCH_BLACKHOLE 1
#define COMPILE_FOR_NCRISC 1
#define DRAM_ALIGNMENT 64
#define L1_ALIGNMENT 16
#define LOG_BASE_2_OF_NUM_DRAM_BANKS 3
#define MEM_L1_SIZE 1572864
#define MEM_ZEROS_BASE 13280
#define NOC_ADDR_COORD_SHIFT 36
#define NOC_INDEX 0
#define NOC_MAX_BURST_SIZE 16384
#define NOC_MODE 0
#define NUM_CIRCULAR_BUFFERS 64
#define NUM_DRAM_BANKS 8
#define NUM_L1_BANKS 120

#define SIXTEEN_ONES 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1
#define KERNEL_COMPILE_TIME_ARGS SIXTEEN_ONES, SIXTEEN_ONES
#define KERNEL_COMPILE_TIME_ARG_MAP {"rows", 1}, {"columns", 1},
#define STRIPESIM_ACCESSOR_WORDS 2
#define STRIPESIM_CB_DATA_FORMATS SIXTEEN_ONES
#define STRIPESIM_CB_TILE_BYTES SIXTEEN_ONES
#define STRIPESIM_CB_TILE_ELEMENTS SIXTEEN_ONES
#define STRIPESIM_CB_TILE_FACES SIXTEEN_ONES
#define STRIPESIM_COMPILE_TIME_ARG_COUNT 32
#define STRIPESIM_FIRST_COMMON_VARARG 0
#define STRIPESIM_FIRST_VARARG 0
#define STRIPESIM_NIU_ATOMIC_DATA 0x28
#define STRIPESIM_NIU_COMMAND_BUFFER_STRIDE 0x800
#define STRIPESIM_NIU_COMMAND_CONTROL 0x40
#define STRIPESIM_NIU_NODE_ID 0x44
#define STRIPESIM_RISC 1
#define STRIPESIM_STACK_TOP 0xFFB02000

void kernel_main();
