"""Records a ttnn 0.60.1 program's accesses to the card, as a relay on the socket of `stripesim exec`:

    stripesim exec -- python record.py RECORDING COMMAND...

The folder RECORDING gets the compiled `kernels`, and `events`, which playback.cpp reads. Events are reads and writes at
NoC addresses, and keep nothing of the protocol that brought them.
"""

import enum
import itertools
import os
import shutil
import socket
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

# As in sim/device/nng_wire.hpp.
HANDSHAKE_BYTES, HOP_BYTES = 8, 4
FRAME = struct.Struct(">BQI")
COMMAND_FIELD, DATA_FIELD, TILE_FIELD, ADDRESS_FIELD = 4, 6, 8, 10
WRITE, READ, RELEASE, HOLD = range(4)
EVERY_TENSIX = (0, 0)
# As in models/tensix/tile_registers.hpp.
SOFT_RESET = 0xFFB121B0
HELD_AFTER = {RELEASE: 0x47000, HOLD: 0x47800}

Tile = tuple[int, int]


class Kind(enum.IntEnum):
    WRITE = 0
    READ = 1
    WAIT = 2
    NOTE = 3


class Event(NamedTuple):
    kind: Kind
    tile: Tile
    address: int
    data: bytes

    def encoded(self) -> bytes:
        return struct.pack("<4IQ", self.kind, len(self.data), *self.tile, self.address) + self.data


class Message:
    """A FlatBuffers table."""

    def __init__(self, table: bytes):
        self.table = table
        (self.command,) = self.field(COMMAND_FIELD, "<b")
        self.tile = self.field(TILE_FIELD, "<2Q")
        (self.address,) = self.field(ADDRESS_FIELD, "<Q")

    def number(self, layout: str, at: int) -> int:
        return struct.unpack_from(layout, self.table, at)[0]

    def place(self, slot: int) -> int:
        """Where a field is, or 0 if it is left out."""
        root = self.number("<I", 0)
        vtable = root - self.number("<i", root)
        offset = self.number("<H", vtable + slot) if slot < self.number("<H", vtable) else 0
        return offset and root + offset

    def field(self, slot: int, layout: str) -> tuple[int, ...]:
        at = self.place(slot)
        return struct.unpack_from(layout, self.table if at else bytes(struct.calcsize(layout)), at)

    def data(self) -> bytes:
        at = self.place(DATA_FIELD)
        vector = at + self.number("<I", at)
        return self.table[vector + 4 : vector + 4 + 4 * self.number("<I", vector)]

    def framed(self) -> bytes:
        return FRAME.pack(1, len(self.table) + HOP_BYTES, 1) + self.table


def receive(stream: BinaryIO) -> Message | None:
    frame = stream.read(FRAME.size)
    return Message(stream.read(FRAME.unpack(frame)[1] - HOP_BYTES)) if frame else None


def notes_in(folder: Path) -> set[Event]:
    files = [file for file in folder.iterdir() if file.is_file() and not file.is_symlink()]
    return {Event(Kind.NOTE, (0, 0), 0, f"{file.name}\n".encode() + file.read_bytes()) for file in files}


def writes_of(message: Message, named_tensix: set[Tile]) -> Iterator[Event]:
    """A reset of every Tensix goes to those that the host has named. The others stay in reset, and cost nothing."""
    if message.command == WRITE:
        yield Event(Kind.WRITE, message.tile, message.address, message.data())
    elif message.command in HELD_AFTER:
        named_tensix |= {message.tile} - {EVERY_TENSIX}
        for tile in sorted(named_tensix) if message.tile == EVERY_TENSIX else [message.tile]:
            yield Event(Kind.WRITE, tile, SOFT_RESET, struct.pack("<I", HELD_AFTER[message.command]))


def relay(host: socket.socket, card: socket.socket, folder: Path) -> Iterator[Event]:
    """Holds messages back until one needs an answer. Both ends then stand still, so the notes are whole."""
    from_host, from_card = host.makefile("rb"), card.makefile("rb")
    old_notes = notes_in(folder)
    named_tensix: set[Tile] = set()
    card.sendall(from_host.read(HANDSHAKE_BYTES))
    host.sendall(from_card.read(HANDSHAKE_BYTES) + receive(from_card).framed())
    while True:
        held = []
        while (message := receive(from_host)) and message.command != READ:
            held.append(message)
        if held:
            yield from sorted(notes_in(folder) - old_notes)
        for each in held:
            yield from writes_of(each, named_tensix)
            card.sendall(each.framed())
        if not message:
            return
        card.sendall(message.framed())
        answer = receive(from_card) or sys.exit("the card has stopped")
        if held:
            old_notes = notes_in(folder)
        host.sendall(answer.framed())
        data = answer.data()
        yield Event(Kind.WAIT if len(data) == 4 else Kind.READ, message.tile, message.address, data)


def last_polls(polls: Iterable[Event]) -> Iterable[Event]:
    """How often a host polls depends on the simulator, so only each word's last answer counts."""
    return {(poll.tile, poll.address): poll for poll in polls}.values()


def joined_reads(reads: Iterable[Event]) -> list[Event]:
    """A tensor is read a page at a time, and each read would cost stripesim alone a round trip over its socket."""
    joined: list[Event] = []
    for read in sorted(reads):
        if joined and (joined[-1].tile, joined[-1].address + len(joined[-1].data)) == (read.tile, read.address):
            joined[-1].data.extend(read.data)
        else:
            joined.append(read._replace(data=bytearray(read.data)))
    return joined


def accept_from(program: subprocess.Popen, listener: socket.socket) -> socket.socket:
    listener.settimeout(1)
    while program.poll() is None:
        try:
            return listener.accept()[0]
        except TimeoutError:
            continue
    sys.exit("the program has ended, and did not open the device with ttnn 0.60.1")


def main() -> int:
    recording, folder = Path(sys.argv[1]), Path(os.environ["STRIPESIM_EXEC_FOLDER"])
    address = str(folder / "nng")
    events: list[Event] = []
    with socket.socket(socket.AF_UNIX) as card, socket.socket(socket.AF_UNIX) as listener:
        card.connect(address)
        os.remove(address)
        listener.bind(address)
        listener.listen()
        program = subprocess.Popen(sys.argv[2:])
        for kind, run in itertools.groupby(relay(accept_from(program, listener), card, folder), lambda e: e.kind):
            events += {Kind.WAIT: last_polls, Kind.READ: joined_reads}.get(kind, list)(run)
    if program.wait() != 0:
        return program.returncode
    shutil.copytree(folder / "kernels", recording / "kernels", ignore=shutil.ignore_patterns("*.o"), dirs_exist_ok=True)
    (recording / "events").write_bytes(b"".join(event.encoded() for event in events))
    return 0


if __name__ == "__main__":
    sys.exit(main())
