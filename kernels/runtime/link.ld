/* The command line defines __code_base and __data_base. The simulator checks the sizes. */
ENTRY(_start)
EXTERN(stripesim_abort)

PHDRS { code PT_LOAD; data PT_LOAD; }

SECTIONS {
    /* On a card string literals take local RAM, but those of prints, zones and asserts are compiled out. */
    .text __code_base : { *(.text.start) *(.text .text.*) __text_end = .; *(.rodata*.str1.*) . = ALIGN(4); } :code

    .data __data_base : {
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        __init_array_end = .;
        *(.srodata .srodata.* .sdata .sdata.* .sbss .sbss.* .bss.my_* .bss.*bank_to_* .bss.cb_interface)
        *(.rodata .rodata.* .data .data.* .bss .bss.* COMMON)
        . = ALIGN(8);
    } :data
    .tbss : { __tls_base = .; *(.tdata .tdata.* .tbss .tbss.*) } :data
    .tls_space : { . += SIZEOF(.tbss); } :data
    __global_pointer$ = __data_base + 0x7F0;

    .labels 0 (INFO) : { KEEP(*(.labels)) }
    /DISCARD/ : { *(.eh_frame .fini_array .fini_array.* .comment) }
}

abort = stripesim_abort;
__assert_func = stripesim_abort;
PROVIDE(__cxa_pure_virtual = stripesim_abort);
PROVIDE(_ZdlPv = stripesim_abort);   /* operator delete, which virtual destructors name */
PROVIDE(_ZdlPvj = stripesim_abort);
PROVIDE(_ZSt24__throw_out_of_range_fmtPKcz = stripesim_abort);
PROVIDE(_ZSt25__throw_bad_function_callv = stripesim_abort);
