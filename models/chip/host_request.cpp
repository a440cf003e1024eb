#include "models/chip/host_request.hpp"

namespace stripesim {

std::optional<tlm::tlm_response_status> refusal_of(const tlm::tlm_generic_payload& payload,
                                                   std::uint32_t most_bytes) {
    const std::uint32_t bytes = payload.get_data_length();
    if (!payload.is_read() && !payload.is_write()) return tlm::TLM_COMMAND_ERROR_RESPONSE;
    if (payload.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    if (bytes == 0 || bytes > most_bytes || payload.get_streaming_width() < bytes)
        return tlm::TLM_BURST_ERROR_RESPONSE;
    return std::nullopt;
}

}  // namespace stripesim
