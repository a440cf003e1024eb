#include "sim/observe/findings/codes.hpp"

#include <array>

namespace stripesim {
namespace {

constexpr Severity error = Severity::error;

constexpr auto all_kinds = std::to_array<FindingKind>({
    {"hang", error, "A RISC waits for something that nothing will change"},
    {"deadlock", error, "RISCs wait for each other in a cycle"},
    {"cb-starved", error, "A consumer waits for pages that are never pushed"},
    {"cb-full", error, "A producer waits for pages that are never popped"},
    {"cb-capacity", error, "A wait or reserve asks for more pages than the circular buffer has"},
    {"semaphore-starved", error, "A semaphore never reaches the value that a RISC waits for"},
    {"barrier-stuck", error, "A barrier waits for a count that the NIU never shows"},
    {"endless-loop", error, "A kernel spins for ever"},
    {"cycle-limit", error, "The run was not over at max_cycles"},
    {"illegal-instruction", error, "The core cannot execute an instruction"},
    {"trap", error, "The kernel executed a trap"},
    {"wild-jump", error, "The kernel jumped outside its code"},
    {"bad-address", error, "A load or store is to memory that does not exist"},
    {"unmodelled-register", error, "An access is to a register that the simulator does not model"},
    {"unmodelled-instruction", error,
     "The coprocessor is given an instruction or a mode that is not modelled"},
    {"stack-overflow", error, "The stack does not fit in local RAM"},
    {"bad-target", error, "A transfer names a tile or an address that does not exist"},
    {"bad-command", error, "An NIU was given a command that it cannot take"},
    {"l1-overflow", error, "The circular buffers and buffers do not fit in L1"},
    {"used-before-landed", error, "A transfer's destination is used before the data is known to be there"},
    {"published-before-landed", error, "Pages are pushed before their data is known to be there"},
    {"source-reused", error, "A transfer's source is changed or released before it is known to be read"},
    {"exit-in-flight", error, "A kernel returns with transfers in flight"},
    {"data-race", error, "Two RISCs use the same bytes with nothing to order them"},
    {"noc-shared", error, "Two RISCs of a core use one NoC without dynamic NoC mode"},
    {"endpoint-shared", error, "Both NoCs use one DRAM endpoint"},
    {"endpoint-vcs", error, "A NoC uses several endpoints of a bank whose reads and writes differ in VC"},
    {"cb-undefined", error, "A circular buffer that this core does not have is used"},
    {"cb-wrap", error, "A block of pages steps over the end of a circular buffer"},
    {"cb-overflow", error, "Pages are pushed that are not known to be free"},
    {"cb-underflow", error, "Pages are popped that are not known to be there"},
    {"cb-two-producers", error, "Two RISCs push to one circular buffer"},
    {"cb-two-consumers", error, "Two RISCs pop from one circular buffer"},
    {"cb-overrun", error, "A transfer, load or store runs out of a circular buffer"},
    {"cb-not-held", error, "Pages of a circular buffer are used by a RISC that does not hold them"},
    {"cb-unread", Severity::warning, "Pages are filled and popped, and nothing reads them"},
    {"cb-format", error, "Pages are unpacked or packed in another format than their circular buffer's"},
    {"dst-not-held", error, "Dst is used by a thread that has not acquired it"},
    {"buffer-overrun", error, "A transfer, load or store runs off a buffer"},
    {"reserved-memory", error, "The part of L1 that belongs to the firmware is overwritten"},
    {"misaligned-access", error, "A load or store is not aligned to its size"},
    {"misaligned-transfer", error, "A transfer's two addresses are not aligned with each other"},
    {"arg-out-of-range", error, "A runtime argument is read that was not given"},
    {"multicast-count", error, "A multicast's num_dests is not the number of its receivers"},
    {"multicast-corners", error, "A multicast's corners are in the wrong order for its NoC"},
    {"multicast-link", error, "A linked multicast is not followed by another to the same cores"},
    {"semaphore-missed", error, "A semaphore's value is, or can be, overwritten before it is seen"},
    {"semaphore-not-atomic", error, "A load and a store add to a word that others change meanwhile"},
    {"semaphore-undefined", error, "A semaphore that the program does not have is used"},
    {"bad-argument", error, "A transfer's argument is outside what the NIU or the API allows"},
    {"transfer-overlaps-itself", error, "A transfer's source and destination overlap"},
    {"transaction-id", error, "A barrier relies on a transaction id's counter that can be wrong"},
    {"state-left", error, "A kernel returns with a setting that the next kernel would inherit"},
    {"noc-erratum", error, "A command can hang the NoC through a fault of the chip"},
    {"stale-load", error, "A load can get old bytes from the data cache"},
    {"kernel-too-large", error, "A card could not load a kernel's code, globals or arguments"},
    {"assert-failed", error, "An ASSERT in the kernel does not hold"},
    {"output-differs", error, "A captured launch writes other bytes than it did under exec"},
    {"overlapping-transfers", Severity::warning, "Transfers use the same bytes with nothing to order them"},
    {"store-not-landed", Severity::warning, "A transfer may read its source before a store has reached it"},
    {"not-checked", Severity::warning, "A launch could not be checked"},
    {"empty-window", Severity::warning, "The kernels returned before the measured window began"},
});
static_assert(all_kinds.size() == static_cast<std::size_t>(FindingCode::empty_window) + 1);

}  // namespace

std::span<const FindingKind> finding_kinds() { return all_kinds; }

const FindingKind& kind_of(FindingCode code) { return all_kinds[static_cast<std::size_t>(code)]; }

}  // namespace stripesim
