// An initiator of your own on a simulated Blackhole. Its threads write blocks to a DRAM bank and read them
// back.
#include <tlm_utils/simple_initiator_socket.h>

#include <iostream>
#include <vector>

#include "models/tlm/noc_bridge.hpp"
#include "sim/presets/presets.hpp"
#include "sim/support/data_folder.hpp"

class Dma : public sc_core::sc_module {
public:
    static constexpr int threads = 4;
    static constexpr unsigned block_bytes = 20'000;

    Dma(const sc_core::sc_module_name& name, std::uint64_t base) : sc_module(name) {
        for (unsigned k = 0; k < threads; ++k) {
            sc_core::sc_spawn([this, base, k] { round_trip(base + std::uint64_t{k} * block_bytes, k); });
        }
    }

    tlm_utils::simple_initiator_socket<Dma> socket{"socket"};
    int blocks_intact = 0;

private:
    bool transport(tlm::tlm_command command, std::uint64_t address, std::vector<unsigned char>& data) {
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(data.data());
        payload.set_data_length(block_bytes);
        payload.set_streaming_width(block_bytes);
        sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
        socket->b_transport(payload, delay);
        return payload.is_response_ok();
    }

    void round_trip(std::uint64_t address, unsigned number) {
        std::vector<unsigned char> written(block_bytes);
        std::vector<unsigned char> read(block_bytes);
        for (unsigned k = 0; k < block_bytes; ++k)
            written[k] = static_cast<unsigned char>((k + number) % 251);
        const bool intact = transport(tlm::TLM_WRITE_COMMAND, address, written) &&
                            transport(tlm::TLM_READ_COMMAND, address, read) && read == written;
        blocks_intact += intact;
        std::cout << "block " << number << (intact ? " is back at " : " failed at ")
                  << sc_core::sc_time_stamp() << '\n';
    }
};

int sc_main(int /*argc*/, char** /*argv*/) {
    using namespace stripesim;
    set_data_folder(STRIPESIM_DATA_FOLDER);
    Chip chip("chip", load_chip("p150", {{"clock_mhz", "1000"}}));
    const FloorPlan& plan = chip.floor_plan();

    NocBridge bridge("bridge", chip, plan.to_noc(LogicalCoord{3, 4}), 0);
    Dma dma("dma", noc_address(plan.to_translated(plan.banks()[2].ports[0]), 0x100000));
    dma.socket.bind(bridge.socket);
    sc_core::sc_start();

    std::uint64_t dram_bytes = 0;
    for (const ChannelLoad& channel : chip.loads().channels) dram_bytes += channel.bytes;
    std::cout << "the DRAM channels moved " << dram_bytes << " bytes\n";
    return dma.blocks_intact == Dma::threads && dram_bytes >= 2UL * Dma::threads * Dma::block_bytes ? 0 : 1;
}
