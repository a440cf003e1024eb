#include "models/chip/host.hpp"

namespace stripesim {

Host::Host(const sc_core::sc_module_name& name, Chip& chip) : sc_module(name), chip_(chip) {
    socket_.bind(chip.socket);
    payload_.set_extension(&request_);
}

Host::~Host() { payload_.clear_extension(&request_); }

bool Host::transport(tlm::tlm_command command, NocCoord tile, std::uint64_t address, const void* data,
                     std::size_t size, const Contents* contents) {
    if (size == 0) return true;
    request_.contents = contents;
    payload_.set_command(command);
    payload_.set_address(noc_address(chip_.floor_plan().to_translated(tile), address));
    payload_.set_data_ptr(static_cast<unsigned char*>(const_cast<void*>(data)));
    payload_.set_data_length(static_cast<unsigned>(size));
    payload_.set_streaming_width(static_cast<unsigned>(size));
    sc_core::sc_time delay;
    socket_->b_transport(payload_, delay);
    return payload_.is_response_ok();
}

void Host::read(NocCoord tile, std::uint64_t address, std::span<std::uint8_t> out) {
    if (!transport(tlm::TLM_READ_COMMAND, tile, address, out.data(), out.size())) refuse();
}

void Host::write(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data, Issuer issuer) {
    request_.issuer = issuer;
    if (!transport(tlm::TLM_WRITE_COMMAND, tile, address, data.data(), data.size())) refuse();
}

void Host::fill(NocCoord tile, std::uint64_t address, std::uint32_t size, const Contents& contents) {
    if (!transport(tlm::TLM_WRITE_COMMAND, tile, address, nullptr, size, &contents)) refuse();
}

std::optional<std::uint32_t> Host::peek(NocCoord tile, std::uint64_t address) {
    std::uint32_t word = 0;
    if (!transport(tlm::TLM_READ_COMMAND, tile, address, &word, sizeof word)) return std::nullopt;
    return word;
}

std::uint32_t Host::read_word(NocCoord tile, std::uint64_t address) {
    const auto word = peek(tile, address);
    if (!word) refuse();
    return *word;
}

}  // namespace stripesim
