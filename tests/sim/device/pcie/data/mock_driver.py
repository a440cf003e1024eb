"""Drives libttsim.so as tt-umd does. The argument names one of the functions below, which prints what it finds."""

import ctypes
import os
import struct
import sys
from ctypes import c_char_p, c_uint32, c_uint64, c_void_p

library = ctypes.CDLL(os.environ["TT_METAL_SIMULATOR"])
library.libttsim_pci_config_rd32.restype = c_uint32
library.libttsim_pci_mem_rd_bytes.argtypes = [c_uint64, c_void_p, c_uint32]
library.libttsim_pci_mem_wr_bytes.argtypes = [c_uint64, c_char_p, c_uint32]
host_memory = ctypes.create_string_buffer(1 << 16)
Dma = ctypes.CFUNCTYPE(None, c_uint64, c_void_p, c_uint32)
read_host = Dma(lambda at, out, size: ctypes.memmove(out, ctypes.byref(host_memory, at), size))
write_host = Dma(lambda at, data, size: ctypes.memmove(ctypes.byref(host_memory, at), data, size))
library.libttsim_set_pci_dma_mem_callbacks(read_host, write_host)
library.libttsim_init()


def config(offset, device=0):
    return library.libttsim_pci_config_rd32(device << 3, offset)


BAR0, BAR2, BAR4 = ((config(at + 4) << 32 | config(at)) & ~15 for at in (0x10, 0x18, 0x20))
WORMHOLE = config(0) >> 16 == 0x401E
WINDOW_BITS, ADDRESS_BITS = (20, 36) if WORMHOLE else (21, 64)
ARC, CROSSBAR = ((0, 10), 0x8_0000_0000) if WORMHOLE else ((8, 0), 0)
RESET_UNIT = 0x8003_0000
FIRST_CORE = (18, 18) if WORMHOLE else (1, 2)


def bus_write(address, data):
    library.libttsim_pci_mem_wr_bytes(address, data, len(data))


def bus_read(address, size):
    out = ctypes.create_string_buffer(size)
    library.libttsim_pci_mem_rd_bytes(address, out, size)
    library.libttsim_clock(1)
    return out.raw


def aim(tile, address, start=None):
    """Points window 0 at a tile, or at the rectangle from `start` to it. Returns the bus address."""
    fields = tile[0] | tile[1] << 6
    if start:
        fields |= start[0] << 12 | start[1] << 18 | 1 << (25 if WORMHOLE else 26)
    register = fields << (ADDRESS_BITS - WINDOW_BITS) | address >> WINDOW_BITS
    bus_write(BAR0 + 0x1FC0_0000, register.to_bytes(8 if WORMHOLE else 12, "little"))
    return BAR0 + address % (1 << WINDOW_BITS)


def put(tile, address, *words, start=None):
    bus_write(aim(tile, address, start), struct.pack(f"<{len(words)}I", *words))


def get(tile, address):
    return int.from_bytes(bus_read(aim(tile, address), 4), "little")


def arc(address):
    return get(ARC, CROSSBAR + address)


def message(code, argument=0):
    if WORMHOLE:
        put(ARC, CROSSBAR + RESET_UNIT + 0x6C, argument, 0, 0xAA00 | code)
        put(ARC, CROSSBAR + RESET_UNIT + 0x100, 1 << 16)
        assert arc(RESET_UNIT + 0x74) == code
        return arc(RESET_UNIT + 0x6C)
    directory = arc(RESET_UNIT + 0x42C)
    entries = arc(directory + 4) & 0xFF
    queue = arc(directory) + 3 * 32 * (1 + 2 * entries)
    sent = arc(queue)
    put(ARC, queue + 32 * (1 + sent % entries), code, argument)
    put(ARC, queue, (sent + 1) % (2 * entries))
    put(ARC, RESET_UNIT + 0x100, 1 << 16)
    assert arc(queue + 20) == (sent + 1) % (2 * entries)
    return arc(queue + 32 * (1 + entries + sent % entries) + 4)


def identity():
    table, values = (arc(RESET_UNIT + at) for at in ((0x1D0, 0x1D4) if WORMHOLE else (0x434, 0x430)))
    entries = [arc(table + 8 + 4 * i) for i in range(arc(table + 4))]
    tags = {entry & 0xFFFF: arc(values + 4 * (entry >> 16)) for entry in entries}
    fused = message(0x57) if WORMHOLE else tags[34] ^ 0x3FFF
    print(f"id {config(0):x} next {config(0, 1):x} board {tags[1] >> 4:x} {tags[14]} MHz firmware {tags[28]:x}", end="")
    print(f" fused {fused:b}" + ("" if WORMHOLE else f" dram {tags[36]:x} pcie {tags[38]}"))


def messages():
    print([message(0x90, 10 * n) for n in range(10)])


def memory():
    data = bytes(n * n % 251 for n in range(300_001))
    dram = (0, 11) if WORMHOLE else (17, 12)
    for tile, address in ((FIRST_CORE, 0x2_0003), (dram, 0x3000_0001)):
        bus_write(aim(tile, address), data)
        print(bus_read(aim(tile, address), len(data)) == data, end=" ")
    # BAR 4's first window: Wormhole's last, or Blackhole's first large one.
    at, register = (8 * 185, 11 << 18 | 0x30) if WORMHOLE else (12 * 202, (17 | 12 << 6) << 32)
    bus_write(BAR0 + 0x1FC0_0000 + at, register.to_bytes(8, "little"))
    print(bus_read(BAR4 + (1 if WORMHOLE else 0x3000_0001), 100) == data[:100], end=" ")
    library.libttsim_exit()
    library.libttsim_init()
    print(bus_read(aim(dram, 0x3000_0001), 100) == data[:100])


def multicast():
    x, y = FIRST_CORE
    put((x + 2, y + 1), 0x2_0000, 1, start=(x + 1, y))
    print(*("".join(str(get((x + i, y + j), 0x2_0000)) for i in range(4)) for j in range(3)))


def dma():
    """A Tensix's NIU reads the host's memory and writes it back elsewhere, while the host gives only clocks."""
    for offset, word in ((0x08, 0x4000_0000), (0x10, 0x4000_FFFF), (0x14, 0x1000), (0x04, 1 << 31)):
        bus_write(BAR2 + (0x1200 if WORMHOLE else 0x1000) + offset, struct.pack("<I", word))

    def noc_words(tile, address):
        xy = tile[0] | tile[1] << 6
        return address & 0xFFFF_FFFF, address >> 32 | (xy << 4 if WORMHOLE else 0), 0 if WORMHOLE else xy

    def transfer(source, target, control):
        put(FIRST_CORE, 0xFFB2_0000, *noc_words(*source), *noc_words(*target), 0, control, 4096)
        put(FIRST_CORE, 0xFFB2_0028 if WORMHOLE else 0xFFB2_0040, 1)
        for _ in range(10):
            library.libttsim_clock(1)

    pcie, window = ((0, 3), 0x8_4000_0000) if WORMHOLE else ((19, 24), 1 << 60 | 0x4000_0000)
    data = bytes(n * n % 251 for n in range(4096))
    host_memory[0x1000:0x2000] = data
    transfer((pcie, window), (FIRST_CORE, 0x2_0000), 0)
    transfer((FIRST_CORE, 0x2_0000), (pcie, window + 0x2000), 2)
    print(host_memory[0x3000:0x4000] == data, bus_read(aim(FIRST_CORE, 0x2_0000), 4096) == data)


def unknown_message():
    message(0x19)


def unknown_register():
    bus_read(BAR2 + 0x10, 4)


def past_window():
    bus_read(aim(FIRST_CORE, (1 << WINDOW_BITS) - 4), 8)


def multicast_read():
    bus_read(aim(FIRST_CORE, 0, FIRST_CORE), 4)


def outside_bars():
    bus_write(0, b"1234")


def forked():
    if os.fork() == 0:
        config(0)
        os._exit(0)
    print("child", os.waitstatus_to_exitcode(os.wait()[1]), "parent", f"{config(0):x}")


globals()[sys.argv[1]]()
library.libttsim_exit()
