// Stands in for tt_SimulationHost, tt-metal 0.60's end of the nng socket, and sends the same bytes. The
// original lets one thread take another's answer, waits for ever for a simulator that has died, passes each
// message through several threads, and names a socket in the shared /tmp.
#include <flatbuffers/buffer.h>
#include <pthread.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "sim/device/adapter/names.hpp"
#include "sim/device/nng_wire.hpp"

namespace stripesim::adapter {
namespace {

int card_socket = -1;
/// Held from a read's request to its answer.
pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

/// A tensor's pages wait here, to go many at a time.
std::array<std::uint8_t, 128 << 10> queue;
std::size_t queued = 0;
constexpr std::size_t least_page_bytes = 256;

void enqueue(const std::uint8_t* bytes, std::size_t size) {
    std::memcpy(&queue[queued], bytes, size);
    queued += size;
}

[[noreturn]] void card_is_gone() {
    std::fputs("error: stripesim has ended, so this program has no device\n", stderr);
    std::fflush(stdout);
    _exit(1);
}

void send_all(iovec first, iovec second = {}) {
    iovec parts[] = {first, second};
    msghdr message{};
    message.msg_iov = parts;
    message.msg_iovlen = 2;
    while (parts[0].iov_len + parts[1].iov_len > 0) {
        const ssize_t count = sendmsg(card_socket, &message, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) card_is_gone();
        auto sent = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
        for (iovec& part : parts) {
            const std::size_t step = std::min(sent, part.iov_len);
            part = {static_cast<char*>(part.iov_base) + step, part.iov_len - step};
            sent -= step;
        }
    }
}

void receive_all(void* into, std::size_t size) {
    for (std::size_t have = 0; have < size;) {
        const ssize_t count = recv(card_socket, static_cast<char*>(into) + have, size - have, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) card_is_gone();
        have += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
}

}  // namespace

#pragma GCC visibility push(default)

void make_host(void* self) asm("_ZN17tt_SimulationHostC1Ev");
void end_host(void* self) asm("_ZN17tt_SimulationHostD1Ev");
void start_host(void* self) asm("_ZN17tt_SimulationHost10start_hostEv");
void send_to_device(void* self, std::uint8_t* message,
                    std::size_t size) asm("_ZN17tt_SimulationHost14send_to_deviceEPhm");
std::size_t receive_from_device(void* self,
                                void** message) asm("_ZN17tt_SimulationHost16recv_from_deviceEPPv");
void reset_all(void* self, const std::uint32_t& held) asm(
    "_ZN19tt_SimulationDevice22send_tensix_risc_resetERK22TensixSoftResetOptions");
void log_message(const void* message) asm("_Z16print_flatbufferPK21DeviceRequestResponse");

#pragma GCC visibility pop

void make_host(void* /*self*/) {}
void end_host(void* /*self*/) {}

/// The driver reads the card's greeting next.
void start_host(void* /*self*/) {
    pthread_mutex_lock(&turn);
    queued = 0;
    if (card_socket >= 0) close(card_socket);
    card_socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const char* folder = secure_getenv(exec_names::folder_variable);
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    if (folder == nullptr) card_is_gone();
    std::snprintf(address.sun_path, sizeof address.sun_path, "%s/%s", folder, exec_names::nng_socket);
    if (connect(card_socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        card_is_gone();
    auto handshake = nng_wire::handshake;
    send_all({handshake.data(), handshake.size()});
    receive_all(handshake.data(), handshake.size());
}

void send_to_device(void* /*self*/, std::uint8_t* message, std::size_t size) {
    const bool answered =
        nng_wire::command_of(*flatbuffers::GetRoot<flatbuffers::Table>(message)) == nng_wire::Command::read;
    // If this is a poll for a kernel that hangs, the program is ended with no chance to print.
    if (answered) std::fflush(stdout);
    pthread_mutex_lock(&turn);
    auto frame = nng_wire::Frame::around(size);
    enqueue(frame.bytes.data(), frame.bytes.size());
    // Whatever starts or ends something is shorter than a page.
    if (!answered && size >= least_page_bytes && queued + size + frame.bytes.size() <= queue.size()) {
        enqueue(message, size);
    } else if (const std::size_t before = std::exchange(queued, 0); card_socket >= 0) {
        send_all({queue.data(), before}, {message, size});
    }
    if (!answered) pthread_mutex_unlock(&turn);
}

/// The driver frees the message with `nng_free`, which is `free`.
std::size_t receive_from_device(void* /*self*/, void** message) {
    nng_wire::Frame frame{};
    receive_all(frame.bytes.data(), frame.bytes.size());
    *message = std::malloc(frame.message_bytes());
    receive_all(*message, frame.message_bytes());
    pthread_mutex_unlock(&turn);
    return frame.message_bytes();
}

/// The original looks for a tile at (0,0), which a Blackhole with translation does not have.
void reset_all(void* self, const std::uint32_t& held) {
    constexpr std::uint32_t brisc = 1U << 11;
    const auto command =
        static_cast<std::uint8_t>((held & brisc) != 0 ? nng_wire::Command::hold : nng_wire::Command::release);
    // A table with only a command: its offset, its vtable, and itself.
    alignas(4) std::uint8_t message[] = {12, 0, 0, 0, 6, 0, 8, 0, 4, 0, 0, 0, 8, 0, 0, 0, command, 0, 0, 0};
    send_to_device(self, message, sizeof message);
}

/// The original formats each word of each message, for a log that is off.
void log_message(const void* /*message*/) {}

}  // namespace stripesim::adapter
