// The C ABI that tt-umd loads as its simulator, passed on to `stripesim exec`. It runs inside the user's
// program, whose C++ runtime may be older than ours, and so calls only the C library. The caller serialises
// its calls.
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "sim/device/adapter/names.hpp"
#include "sim/device/pcie/wire.hpp"

namespace {

using stripesim::pcie::Kind;
using stripesim::pcie::max_size;
using stripesim::pcie::Message;
using ReadHost = void (*)(std::uint64_t, void*, std::uint32_t);
using WriteHost = void (*)(std::uint64_t, const void*, std::uint32_t);

int connection = -1;
pid_t owner = 0;
ReadHost read_host = nullptr;
WriteHost write_host = nullptr;
/// Writes wait here until the host asks for something, since until then the chip stands still.
std::array<char, 2 * (sizeof(Message) + max_size)> queue;
std::size_t queued = 0;
std::array<char, max_size> host_bytes;
int clocks_since_access = 0;

[[noreturn]] void fail(const char* why) {
    std::fprintf(stderr, "stripesim: %s\n", why);
    std::fflush(stdout);
    std::_Exit(1);
}

template <class Bytes, class Call>
void transfer(Call call, Bytes* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t moved = call(connection, bytes, size, MSG_NOSIGNAL);
        if (moved < 0 && errno == EINTR) continue;
        if (moved <= 0) fail("the simulator has stopped, so this program cannot go on");
        bytes += moved;
        size -= static_cast<std::size_t>(moved);
    }
}

void receive(void* out, std::size_t size) { transfer(recv, static_cast<char*>(out), size); }

void flush() {
    if (getpid() != owner) fail("a forked process cannot use the device that its parent opened");
    transfer(send, queue.data(), queued);
    queued = 0;
}

void post(const Message& message, const void* data = nullptr) {
    if (connection < 0) fail("the device is used before libttsim_init, or after libttsim_exit");
    if (queued + sizeof message + message.size > queue.size()) flush();
    std::memcpy(&queue[queued], &message, sizeof message);
    queued += sizeof message;
    if (data != nullptr) {
        std::memcpy(queue.data() + queued, data, message.size);
        queued += message.size;
    }
    clocks_since_access = 0;
}

void serve_dma(const Message& message) {
    if (read_host == nullptr || write_host == nullptr) {
        fail("a kernel uses the host's memory, and the driver gave no DMA callbacks");
    }
    if (message.kind == Kind::read_host) {
        read_host(message.address, host_bytes.data(), message.size);
        transfer(send, host_bytes.data(), message.size);
    } else {
        receive(host_bytes.data(), message.size);
        write_host(message.address, host_bytes.data(), message.size);
    }
}

void ask(const Message& request, void* answer = nullptr) {
    post(request);
    flush();
    Message message;
    for (receive(&message, sizeof message); message.kind != Kind::done; receive(&message, sizeof message)) {
        serve_dma(message);
    }
    receive(answer, request.size);
}

/// For a program that ends, or unloads us, with the device open.
[[gnu::destructor]] void send_last_writes() {
    if (connection < 0 || getpid() != owner) return;
    send(connection, queue.data(), queued, MSG_NOSIGNAL);
    close(connection);
    connection = -1;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void libttsim_init() {
    if (connection >= 0) fail("libttsim_init is called while the device is open");
    const char* folder = std::getenv(stripesim::exec_names::folder_variable);
    if (folder == nullptr) fail("this libttsim.so works only in a program that `stripesim exec` started");
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    std::snprintf(address.sun_path, sizeof address.sun_path, "%s/%s", folder,
                  stripesim::exec_names::pcie_socket);
    connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        fail("the `stripesim exec` that started this program no longer answers");
    }
    owner = getpid();
    ask({Kind::open});
}

void libttsim_exit() {
    // A forked process runs its parent's destructors.
    if (connection < 0 || getpid() == owner) ask({Kind::close});
    close(connection);
    connection = -1;
    queued = 0;
}

void libttsim_set_pci_dma_mem_callbacks(ReadHost read, WriteHost write) {
    read_host = read;
    write_host = write;
}

std::uint32_t libttsim_pci_config_rd32(std::uint32_t bus_device_function, std::uint32_t offset) {
    std::uint32_t value = ~0U;  // what a bus gives where there is no device
    if (bus_device_function == 0) ask({Kind::read_config, sizeof value, offset}, &value);
    return value;
}

void libttsim_pci_config_wr32(std::uint32_t, std::uint32_t, std::uint32_t) {
    fail("writes to PCI configuration space are not modelled");
}

void libttsim_pci_mem_rd_bytes(std::uint64_t address, void* out, std::uint32_t size) {
    for (std::uint32_t done = 0, piece = 0; done < size; done += piece) {
        piece = std::min(size - done, max_size);
        ask({Kind::read, piece, address + done}, static_cast<char*>(out) + done);
    }
}

void libttsim_pci_mem_wr_bytes(std::uint64_t address, const void* data, std::uint32_t size) {
    for (std::uint32_t done = 0, piece = 0; done < size; done += piece) {
        piece = std::min(size - done, max_size);
        post({Kind::write, piece, address + done}, static_cast<const char*>(data) + done);
    }
}

/// The driver gives a clock after every read, and a poll's read has already advanced the chip. A run of
/// clocks alone is a host that waits for a kernel to write to the host's memory.
void libttsim_clock(std::uint32_t) {
    if (++clocks_since_access > 2) ask({Kind::wait});
}

/// The driver insists on these two, and calls them only for Quasar, or under TT_SIMULATOR_DRAM_TELEPORT.
void libttsim_tile_rd_bytes(std::uint32_t, std::uint32_t, std::uint64_t, void*, std::uint32_t) {
    fail("libttsim_tile_rd_bytes is not part of these chips' ABI; unset TT_SIMULATOR_DRAM_TELEPORT");
}

void libttsim_tile_wr_bytes(std::uint32_t, std::uint32_t, std::uint64_t, const void*, std::uint32_t) {
    fail("libttsim_tile_wr_bytes is not part of these chips' ABI; unset TT_SIMULATOR_DRAM_TELEPORT");
}
}
#pragma GCC visibility pop
