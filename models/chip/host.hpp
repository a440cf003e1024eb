#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <span>
#include <stdexcept>

#include "models/chip/chip.hpp"
#include "models/chip/host_request.hpp"

namespace stripesim {

/// A host's access is to something that the chip does not have, or starts a command that an NIU refuses.
struct RefusedAccess : std::runtime_error {
    explicit RefusedAccess(const TransferFault& why)
        : std::runtime_error("the chip refused a host's access"), fault(why) {}

    TransferFault fault;
};

/// A host's end of a chip's socket. It works once the simulation has started. An address counts within its
/// tile, and in DRAM includes the bank's offset. Each access but `peek` throws `RefusedAccess`.
class Host final : public sc_core::sc_module {
public:
    Host(const sc_core::sc_module_name& name, Chip& chip);
    ~Host() override;

    Chip& chip() const { return chip_; }

    void read(NocCoord tile, std::uint64_t address, std::span<std::uint8_t> out);
    void write(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data, Issuer issuer = {});
    /// A write to memory whose bytes may be worked out as late as each read of them.
    void fill(NocCoord tile, std::uint64_t address, std::uint32_t size, const Contents& contents);

    std::uint32_t read_word(NocCoord tile, std::uint64_t address);
    /// Nothing if there is no such word.
    std::optional<std::uint32_t> peek(NocCoord tile, std::uint64_t address);

    template <class Values>
    void write_values(NocCoord tile, std::uint64_t address, const Values& values, Issuer issuer = {}) {
        const auto bytes = std::as_bytes(std::span(values));
        write(tile, address, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, issuer);
    }
    void write_word(NocCoord tile, std::uint64_t address, std::uint32_t word, Issuer issuer = {}) {
        write_values(tile, address, std::array{word}, issuer);
    }

private:
    /// Returns whether the chip took it.
    bool transport(tlm::tlm_command command, NocCoord tile, std::uint64_t address, const void* data,
                   std::size_t size, const Contents* contents = nullptr);
    [[noreturn]] void refuse() const { throw RefusedAccess(request_.refusal.value()); }

    Chip& chip_;
    tlm_utils::simple_initiator_socket<Host> socket_{"socket"};
    HostRequest request_;
    tlm::tlm_generic_payload payload_;
};

}  // namespace stripesim
