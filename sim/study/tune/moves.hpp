#pragma once

#include <random>

#include "sim/study/tune/search_space.hpp"

namespace stripesim {

/// New seats for a few RISCs.
using Move = std::vector<std::pair<std::size_t, Seat>>;

/// All the layouts of a space whose cores and banks are fixed, safe or not; nothing if there are more than
/// `most`.
std::optional<std::vector<Layout>> every_layout(const SearchSpace& space, std::size_t most);

/// Draws small changes to a layout that stay within a search space.
class Moves {
public:
    Moves(const SearchSpace& space, std::mt19937_64& random);

    /// How many separate choices a layout has. With none there is no move to draw.
    std::size_t choices() const { return choices_.size(); }
    /// It may be empty. Where ports are free, it brings about no `EndpointHazard`.
    Move draw(const Layout& layout);

private:
    enum class Kind { port, bank, core, noc };
    struct Choice {
        Kind kind;
        std::size_t risc;
        std::size_t demand = 0;
    };

    int below(std::size_t count) { return static_cast<int>(random_() % count); }
    Move draw_any(const Layout& layout);
    bool steer_round_hazards(const Layout& layout, Move& move) const;
    Move other_port(const Layout& layout, const Choice& choice);
    Move other_bank(const Layout& layout, std::size_t risc);
    Move other_core(const Layout& layout, std::size_t risc);

    const SearchSpace& space_;
    std::mt19937_64& random_;
    FloorPlan plan_;
    std::vector<Choice> choices_;
    std::vector<std::size_t> free_banks_;
};

}  // namespace stripesim
