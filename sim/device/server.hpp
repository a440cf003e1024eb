#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "sim/device/protocol.hpp"
#include "sim/support/system/descriptor.hpp"

namespace stripesim {

/// Serves any number of hosts on local sockets, in one thread.
class Server {
public:
    /// Takes the connected socket, which does not block, for a protocol that has to ask the host something.
    using MakeProtocol = std::function<std::unique_ptr<Protocol>(int socket)>;

    /// `on_close` is called when a host's connection ends.
    explicit Server(std::function<void()> on_close) : on_close_(std::move(on_close)) {}

    void listen(const std::filesystem::path& socket, MakeProtocol make);
    /// Waits until a host or `other` has something to read, or for `patience`. Returns whether it served a
    /// host.
    bool serve(int other, std::optional<std::chrono::milliseconds> patience);

private:
    struct Listener {
        Descriptor socket;
        MakeProtocol make;
    };
    struct Connection {
        Descriptor socket;
        std::unique_ptr<Protocol> protocol;
        Protocol::Bytes unsent;
        Protocol::Bytes received = {};
    };

    void accept(const Listener& listener);
    /// Returns whether the host is still there.
    bool receive(Connection& host);
    static void send(Connection& host);

    std::function<void()> on_close_;
    std::list<Listener> listeners_;
    std::list<Connection> connections_;
    Protocol::Bytes chunk_ = Protocol::Bytes(std::size_t{1} << 18);
};

}  // namespace stripesim
