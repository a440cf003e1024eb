#include "models/chip/niu_driver.hpp"

#include <utility>

#include "models/clock/process.hpp"
#include "models/niu/command_buffer.hpp"
#include "models/niu/registers.hpp"

namespace stripesim {

NiuDriver::NiuDriver(Host& host) : host_(host) {
    host.chip().add_observer(*this);
    run_on(due_, [this] { start_waiting(); });
}

std::uint32_t NiuDriver::address_of(const BufferId& id) const {
    const auto& [tile, noc, buffer] = id;
    return niu::buffer_address(host_.chip().spec().niu.registers, noc, buffer);
}

bool NiuDriver::is_busy(const BufferId& id) {
    const std::uint32_t control = address_of(id) + host_.chip().spec().niu.registers.command_control;
    return host_.read_word(std::get<NocCoord>(id), control) != 0;
}

std::optional<TransferFault> NiuDriver::start(const BufferId& id, const Transfer& transfer) {
    const NiuRegisterMap& map = host_.chip().spec().niu.registers;
    const CommandBuffer command(transfer, map, host_.chip().floor_plan());
    try {
        host_.write_values(transfer.local, address_of(id), command.common_words());
        host_.write_word(transfer.local, address_of(id) + map.atomic_data, command[map.atomic_data]);
        host_.write_word(transfer.local, address_of(id) + map.command_control, 1, transfer.issuer);
    } catch (const RefusedAccess& refused) {
        return refused.fault;
    }
    return std::nullopt;
}

void NiuDriver::issue(std::uint32_t buffer, const Transfer& transfer, Started started) {
    const BufferId id{transfer.local, transfer.noc, buffer};
    std::deque<Waiting>& queue = waiting_[id];
    if (queue.empty() && !is_busy(id)) return started(start(id, transfer));
    queue.push_back({transfer, std::move(started)});
}

void NiuDriver::buffer_freed(NocCoord tile, int noc, std::uint32_t buffer) {
    const auto queue = waiting_.find({tile, noc, buffer});
    if (queue == waiting_.end() || queue->second.empty()) return;
    freed_.push_back(queue->first);
    due_.notify(sc_core::SC_ZERO_TIME);
}

void NiuDriver::start_waiting() {
    for (const BufferId& id : std::exchange(freed_, {})) {
        for (std::deque<Waiting>& queue = waiting_[id]; !queue.empty() && !is_busy(id);) {
            const Waiting next = std::move(queue.front());
            queue.pop_front();
            next.started(start(id, next.transfer));
        }
    }
}

}  // namespace stripesim
