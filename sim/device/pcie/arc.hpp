#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace stripesim {

class Card;

/// The management processor of a booted card, as the driver finds it: its messages, and the telemetry that
/// says what the chip is. It has no sensors. An address is one on its own crossbar.
class Arc {
public:
    explicit Arc(Card& card);

    /// Nothing, or false, where there is no word that is modelled.
    std::optional<std::uint32_t> read(std::uint64_t address) const;
    bool write(std::uint64_t address, std::uint32_t word);

private:
    void publish_telemetry();
    void make_queues();
    void answer_scratch_message();
    void answer_queue(std::uint64_t queue);
    std::uint32_t answer(std::uint32_t code, std::uint32_t argument);

    Card& card_;
    std::map<std::uint64_t, std::uint32_t> words_;
};

}  // namespace stripesim
