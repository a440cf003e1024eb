#pragma once

#include <cstdint>

#include "models/coprocessor/state/state.hpp"
#include "models/coprocessor/unpack/fields.hpp"

namespace stripesim::coprocessor::unpack {

/// The configuration as one unpacker sees it, for one thread's instruction.
class Settings {
public:
    Settings(const State& state, std::uint32_t of_thread, std::uint32_t of_unpacker)
        : thread(of_thread),
          unpacker(of_unpacker),
          counter_set(of_thread),
          config_(state.config_of(of_thread)),
          section_(of_unpacker *
                   (state.is_blackhole() ? field::blackhole_section_words : field::wormhole_section_words)) {}

    std::uint32_t operator()(const field::SectionField& place) const {
        return config_(ConfigField{place.wormhole, place.blackhole}, section_);
    }
    template <class Space>
    std::uint32_t operator()(const FieldOf<Space>& place) const {
        return config_(place);
    }
    template <class Field>
    std::uint32_t operator()(const field::Pair<Field>& places) const {
        return config_(places[unpacker]);
    }
    template <class Field>
    bool has(const Field& place) const {
        return (*this)(place) != 0;
    }

    /// Unpacker 1's contexts have no size or destination of their own.
    bool context_has_shape() const { return uses_contexts && unpacker == 0; }

    DataFormat in_format() const { return format(field::in_format, field::context_in_format(context)); }
    DataFormat out_format() const { return format(field::out_format, field::context_out_format(context)); }

    std::uint32_t thread;
    std::uint32_t unpacker;
    bool uses_contexts = false;
    std::uint32_t context = 0;
    /// The thread whose X and Y counters select the input.
    std::uint32_t counter_set;

private:
    DataFormat format(const field::SectionField& common, const field::SectionField& of_context) const {
        const bool is_own = uses_contexts && has(field::contexts_have_formats);
        return static_cast<DataFormat>((*this)(is_own ? of_context : common));
    }

    ConfigView config_;
    std::uint32_t section_;
};

}  // namespace stripesim::coprocessor::unpack
