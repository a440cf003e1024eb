#pragma once

#include <cstdint>
#include <optional>

#include "models/clock/cycle.hpp"
#include "models/floor_plan/coordinates.hpp"
#include "models/tensix/processor.hpp"

namespace stripesim {

/// Who started a transfer. The hardware does not know this; it is carried along for observers.
struct Issuer {
    Processor processor = Processor::brisc;
    std::uint32_t pc = 0;
};

/// The last stands for any atomic.
enum class TransferKind : std::uint8_t { read, write, inline_write, atomic_increment };

/// A write this short may be to a semaphore.
inline constexpr std::uint32_t longest_signal_bytes = 16;

/// One request packet and its answer, as decoded from an NIU's command buffer.
struct Transfer {
    TransferKind kind = TransferKind::read;
    /// The other tile, or for a multicast the start of the rectangle.
    NocCoord remote;
    std::optional<Rectangle> multicast;
    std::optional<Quadrant> excluded;
    /// In DRAM, an address within the group.
    std::uint64_t remote_address = 0;
    std::uint32_t local_address = 0;
    std::uint32_t bytes = 0;
    /// The word of an inline write, or an atomic's operand.
    std::uint32_t operand = 0;
    /// What an atomic does; without it, it adds to the word at the remote address.
    std::uint16_t atomic_instruction = 0;
    /// Where the word that an atomic found is put. tt-metal keeps this one for it.
    std::uint32_t answer_address = 4;
    /// The bytes that are written by a masked write, or by an inline one from the start of its word.
    std::uint64_t byte_enables = 0xF;
    bool masked = false;
    std::uint8_t vc = 1;
    std::uint8_t transaction_id = 0;
    bool static_vc = true;
    bool posted = false;
    bool linked = false;
    bool loopback = false;
    Issuer issuer;

    /// The NIU fills in the rest. Ids count up from 0 across the chip, in the order of issue.
    std::uint64_t id = 0;
    NocCoord local;
    int noc = 0;
    int receivers = 1;
    Cycle issued = 0;
};

/// Why an NIU cannot carry out a command. On a card each of these is a hang or silent corruption.
struct TransferFault {
    enum class Cause {
        off_grid,         ///< `target` names no tile
        no_memory_there,  ///< `target` is fused off, or is neither a Tensix nor DRAM
        remote_address,   ///< the target has no such memory, or no such register in the model
        local_address,    ///< the range passes the end of this tile's L1
        not_for_dram,     ///< an atomic or an inline write aimed at DRAM or the host
        no_receivers,     ///< a multicast whose rectangle holds no other live Tensix
        buffer_busy,      ///< the command buffer still holds the previous command
        unsupported_command,
        unmodelled_command,  ///< it asks for `feature`
        no_host_memory,      ///< `target` is the PCIe tile, and the host has no memory there
    };

    Cause cause = Cause::unsupported_command;
    TranslatedCoord target;
    std::uint64_t address = 0;
    std::uint32_t bytes = 0;
    const char* feature = "";
};

/// Hears of each step in a transfer's life, at the cycle when it happens. It must not touch the models.
class TransferObserver {
public:
    virtual ~TransferObserver() = default;

    virtual void issued(const Transfer& /*transfer*/) {}
    /// A command buffer has handed on its last packet, and can take another command.
    virtual void buffer_freed(NocCoord /*tile*/, int /*noc*/, std::uint32_t /*buffer*/) {}
    /// The request has left the NIU, and a write's source has been read.
    virtual void sent(const Transfer& /*transfer*/, Cycle /*now*/) {}
    /// The data is in the memory of `tile`: the issuer's for a read, and otherwise each receiver's.
    virtual void landed(const Transfer& /*transfer*/, NocCoord /*tile*/, Cycle /*now*/) {}
    /// The last call for this transfer: its data or last ack has been counted or, if posted, it has landed
    /// everywhere.
    virtual void completed(const Transfer& /*transfer*/, Cycle /*now*/) {}
};

}  // namespace stripesim
