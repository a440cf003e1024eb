#include "sim/device/nng_protocol.hpp"

#include <flatbuffers/flatbuffers.h>
#include <fmt/core.h>

#include <algorithm>

#include "sim/device/card.hpp"
#include "sim/device/nng_wire.hpp"

namespace stripesim {
namespace {

using nng_wire::Frame;
using WireCommand = nng_wire::Command;
using WireWords = flatbuffers::Vector<std::uint32_t>;

/// A DRAM bank is 1 GiB on Wormhole, and tt-metal moves a page at a time.
constexpr std::uint64_t most_message_bytes = std::uint64_t{1} << 30;

struct NngRequest {
    WireCommand command;
    TranslatedCoord tile;
    std::uint64_t address;
    std::uint32_t size;
    std::span<const std::uint8_t> data;
};

std::optional<NngRequest> decode_request(const Protocol::Bytes& message) {
    using namespace nng_wire;
    flatbuffers::Verifier verifier(message.data(), message.size());
    if (verifier.VerifyOffset(0) == 0) return std::nullopt;
    const auto& table = *flatbuffers::GetRoot<flatbuffers::Table>(message.data());
    const bool sound = table.VerifyTableStart(verifier) &&
                       table.VerifyField<std::int8_t>(verifier, command_field, 1) &&
                       table.VerifyOffset(verifier, data_field) &&
                       verifier.VerifyVector(table.GetPointer<const WireWords*>(data_field)) &&
                       table.VerifyField<Tile>(verifier, tile_field, alignof(Tile)) &&
                       table.VerifyField<std::uint64_t>(verifier, address_field, 8) &&
                       table.VerifyField<std::uint32_t>(verifier, size_field, 4);
    if (!sound) return std::nullopt;
    NngRequest request{command_of(table),
                       {},
                       table.GetField<std::uint64_t>(address_field, 0),
                       table.GetField<std::uint32_t>(size_field, 0),
                       {}};
    if (const auto* tile = table.GetStruct<const Tile*>(tile_field)) {
        if (!std::in_range<int>(tile->x | tile->y)) return std::nullopt;
        request.tile = {static_cast<int>(tile->x), static_cast<int>(tile->y)};
    }
    if (const auto* words = table.GetPointer<const WireWords*>(data_field))
        request.data = {words->Data(), words->size() * sizeof(std::uint32_t)};
    if (request.size > most_message_bytes) return std::nullopt;
    return request;
}

void add_message(Protocol::Bytes& out, const NngRequest& about, const std::vector<std::uint32_t>& words) {
    using namespace nng_wire;
    flatbuffers::FlatBufferBuilder builder(words.size() * sizeof(std::uint32_t) + 128);
    const auto data = builder.CreateVector(words);
    const Tile tile{static_cast<std::uint64_t>(about.tile.x), static_cast<std::uint64_t>(about.tile.y)};
    const auto start = builder.StartTable();
    builder.AddElement<std::uint64_t>(address_field, about.address, 0);
    builder.AddStruct(tile_field, &tile);
    builder.AddElement<std::uint32_t>(size_field, about.size, 0);
    builder.AddOffset(data_field, data);
    builder.AddElement<std::int8_t>(command_field, static_cast<std::int8_t>(about.command), 0);
    builder.Finish(flatbuffers::Offset<flatbuffers::Table>(builder.EndTable(start)));
    const Frame frame = Frame::around(builder.GetSize());
    out.insert(out.end(), frame.bytes.begin(), frame.bytes.end());
    out.insert(out.end(), builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
}

/// The driver copies all the words that it is sent into a buffer of `size` bytes, so a part of one is left
/// out.
std::vector<std::uint32_t> read_words(Card& card, const NngRequest& request) {
    std::vector<std::uint32_t> words(request.size / sizeof(std::uint32_t));
    card.read(card.tile_at(request.tile), request.address,
              {reinterpret_cast<std::uint8_t*>(words.data()), words.size() * sizeof(std::uint32_t)});
    return words;
}

/// (0,0) is no Tensix, and stands for all of them.
void reset_tiles(Card& card, TranslatedCoord tile, void (Card::*change)(NocCoord)) {
    if (tile != TranslatedCoord{}) return (card.*change)(card.tile_at(tile));
    const FloorPlan& plan = card.floor_plan();
    for (int y = 0; y < plan.logical_height(); ++y) {
        for (int x = 0; x < plan.logical_width(); ++x) (card.*change)(plan.to_noc(LogicalCoord{x, y}));
    }
}

}  // namespace

/// The driver waits for an `exit` before it starts.
Protocol::Bytes NngProtocol::greeting() const {
    Bytes bytes(nng_wire::handshake.begin(), nng_wire::handshake.end());
    add_message(bytes, {WireCommand::exit, {}, 0, 0, {}}, {0});
    return bytes;
}

std::size_t NngProtocol::serve(std::span<const std::uint8_t> received, Bytes& reply) {
    if (!shaken_hands_) {
        if (received.size() < nng_wire::handshake.size()) return 0;
        if (!std::ranges::equal(received.first(nng_wire::handshake.size()), nng_wire::handshake))
            card_.refuse("the host does not speak nng's pair protocol");
        shaken_hands_ = true;
        return nng_wire::handshake.size();
    }
    Frame frame{};
    if (received.size() < frame.bytes.size()) return 0;
    std::copy_n(received.begin(), frame.bytes.size(), frame.bytes.begin());
    if (frame.message_bytes() > most_message_bytes)
        card_.refuse("the host sent a message of more than 1 GiB");
    const auto rest = received.subspan(frame.bytes.size());
    if (rest.size() < frame.message_bytes()) return 0;
    const auto message = rest.first(frame.message_bytes());
    message_.assign(message.begin(), message.end());
    serve_message(reply);
    return frame.bytes.size() + message.size();
}

void NngProtocol::serve_message(Bytes& reply) {
    const auto request = decode_request(message_);
    if (!request) card_.refuse("the host sent a message that is no request of tt-metal 0.60's");
    switch (request->command) {
        case WireCommand::write:
            return card_.write(card_.tile_at(request->tile), request->address, request->data);
        case WireCommand::read: return add_message(reply, *request, read_words(card_, *request));
        case WireCommand::release: return reset_tiles(card_, request->tile, &Card::release);
        case WireCommand::hold: return reset_tiles(card_, request->tile, &Card::hold);
        case WireCommand::start: return;
        case WireCommand::exit: return card_.host_left();
    }
    card_.refuse(fmt::format("the host sent command {}, which tt-metal 0.60 does not have",
                             static_cast<int>(request->command)));
}

}  // namespace stripesim
