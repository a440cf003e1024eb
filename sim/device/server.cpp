#include "sim/device/server.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>

namespace stripesim {

void Server::listen(const std::filesystem::path& socket, MakeProtocol make) {
    const std::string doing = "listen on " + socket.string();
    Descriptor listener(checked_call(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), doing));
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    socket.native().copy(address.sun_path, sizeof address.sun_path - 1);
    checked_call(bind(listener.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address), doing);
    checked_call(::listen(listener.number(), SOMAXCONN), doing);
    listeners_.push_back({std::move(listener), std::move(make)});
}

bool Server::serve(int other, std::optional<std::chrono::milliseconds> patience) {
    std::vector<pollfd> watched;
    watched.reserve(connections_.size() + listeners_.size() + 1);
    for (const Connection& host : connections_)
        watched.push_back({host.socket.number(), host.unsent.empty() ? short{POLLIN} : short{POLLOUT}, 0});
    for (const Listener& listener : listeners_) watched.push_back({listener.socket.number(), POLLIN, 0});
    watched.push_back({other, POLLIN, 0});
    poll(watched.data(), watched.size(), patience ? static_cast<int>(patience->count()) : -1);

    auto event = watched.begin();
    bool served = false;
    connections_.remove_if([&](Connection& host) {
        if ((event++)->revents == 0) return false;
        served = true;
        const bool gone = host.unsent.empty() && !receive(host);
        gone ? on_close_() : send(host);
        return gone;
    });
    // All that a host sent before it ended is served before the next host starts.
    for (const Listener& listener : listeners_) {
        if ((event++)->revents == 0 || served) continue;
        accept(listener);
        served = true;
    }
    return served;
}

void Server::accept(const Listener& listener) {
    Descriptor socket(checked_call(
        accept4(listener.socket.number(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK), "accept a host"));
    auto protocol = listener.make(socket.number());
    auto greeting = protocol->greeting();
    connections_.push_back({std::move(socket), std::move(protocol), std::move(greeting)});
}

bool Server::receive(Connection& host) {
    const ssize_t count = recv(host.socket.number(), chunk_.data(), chunk_.size(), 0);
    if (count <= 0) return count < 0 && errno == EAGAIN;
    host.received.insert(host.received.end(), chunk_.begin(), chunk_.begin() + count);
    std::span<const std::uint8_t> rest = host.received;
    while (!rest.empty()) {
        const std::size_t used = host.protocol->serve(rest, host.unsent);
        if (used == 0) break;
        rest = rest.subspan(used);
    }
    host.received.erase(host.received.begin(), host.received.end() - std::ssize(rest));
    return true;
}

/// What a host that has gone cannot take is dropped. The next read finds that it has.
void Server::send(Connection& host) {
    if (host.unsent.empty()) return;
    const ssize_t count = ::send(host.socket.number(), host.unsent.data(), host.unsent.size(), MSG_NOSIGNAL);
    if (count >= 0) {
        host.unsent.erase(host.unsent.begin(), host.unsent.begin() + count);
    } else if (errno != EAGAIN) {
        host.unsent.clear();
    }
}

}  // namespace stripesim
