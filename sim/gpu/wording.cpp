#include "sim/gpu/wording.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "models/gpu/tma.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

struct QuantityWords {
    const char* code;
    const char* subject;
    const char* unit;
};

const QuantityWords& words_for(gpu::Quantity quantity) {
    static constexpr QuantityWords words[] = {{"surface-base", "the surface's base", "byte"},
                                              {"surface-width", "the surface's width", "byte"},
                                              {"surface-height", "the surface's height", "row"},
                                              {"surface-pitch", "the surface's pitch", "byte"},
                                              {"element-size", "the element size", "byte"},
                                              {"x-coordinate", "the x coordinate", "element"},
                                              {"y-coordinate", "the y coordinate", "row"},
                                              {"tile-width", "the tile's width", "element"},
                                              {"tile-height", "the tile's height", "row"},
                                              {"block-width", "a block's width", "element"},
                                              {"block-height", "a block's height", "row"},
                                              {"block-count", "a message", "block"},
                                              {"message-width", "a message's width", "byte"},
                                              {"message-size", "a message's size", "byte"},
                                              {"rank", "the rank", "dimension"},
                                              {"outer-size", "an outer dimension's size", "element"},
                                              {"outer-stride", "an outer dimension's stride", "byte"},
                                              {"shared-base", "the base in shared memory", "byte"},
                                              {"swizzle", "the swizzle", ""}};
    static_assert(std::size(words) == static_cast<std::size_t>(gpu::Quantity::swizzle) + 1);
    return words[static_cast<std::size_t>(quantity)];
}

template <class Numbers>
std::string list_numbers(const Numbers& numbers) {
    Names names;
    for (const auto number : numbers) names.push_back(with_commas(number));
    return list_names(names);
}

std::string why_no_tma_mode(const gpu::TmaSpec& tma, const gpu::Swizzle& swizzle,
                            gpu::SwizzleMismatch mismatch) {
    std::set<int> bases;
    std::set<int> bits;
    std::set<int> shifts;
    for (const gpu::TmaMode& mode : tma.modes) {
        bases.insert(mode.swizzle.base);
        if (mode.swizzle.base != swizzle.base) continue;
        bits.insert(mode.swizzle.bits);
        if (mode.swizzle.bits == swizzle.bits) shifts.insert(mode.swizzle.shift);
    }
    if (mismatch == gpu::SwizzleMismatch::base) return "M, on byte addresses, must be " + list_numbers(bases);
    if (mismatch == gpu::SwizzleMismatch::bits)
        return fmt::format("with M = {}, B must be {}", swizzle.base, list_numbers(bits));
    return fmt::format("with B = {} and M = {}, S must be {}", swizzle.bits, swizzle.base,
                       list_numbers(shifts));
}

}  // namespace

std::string name_of(gpu::Memory memory) { return gpu_memory_names.at(static_cast<std::size_t>(memory)); }
std::string name_of(gpu::Access access) { return gpu_access_names.at(static_cast<std::size_t>(access)); }
std::string name_of(gpu::TileOp op) { return gpu_tile_op_names.at(static_cast<std::size_t>(op)); }
std::string name_of(gpu::Quantity quantity) { return words_for(quantity).code; }

std::string name_of(gpu::MessageKind kind) {
    return std::array{"2D block", "1D block", "TMA box"}.at(static_cast<std::size_t>(kind));
}

std::string name_of(const gpu::Swizzle& swizzle) {
    return fmt::format("Swizzle<{},{},{}>", swizzle.bits, swizzle.base, swizzle.shift);
}

std::string describe_operation(const gpu::Tile& tile) {
    return std::array{"", "transposed ", "VNNI "}.at(static_cast<std::size_t>(tile.arrangement)) +
           name_of(tile.op);
}

std::string tma_mode_name(const gpu::TmaMode& mode) {
    return mode.span_bytes == 0 ? "none" : fmt::format("{}B", mode.span_bytes);
}

std::string describe_tma_mode(const gpu::TmaSpec& tma, const gpu::Swizzle& swizzle) {
    const auto found = gpu::find_tma_mode(tma, swizzle);
    if (const auto* mode = std::get_if<gpu::TmaMode>(&found)) {
        return fmt::format("{} is TMA mode {}, with a {}-byte base", name_of(swizzle), tma_mode_name(*mode),
                           mode->base_bytes());
    }
    return fmt::format("{} has no TMA mode: {}", name_of(swizzle),
                       why_no_tma_mode(tma, swizzle, std::get<gpu::SwizzleMismatch>(found)));
}

std::string describe_rule(const gpu::BrokenRule& rule, const gpu::GpuSpec& spec, const gpu::Tile& tile) {
    if (rule.quantity == gpu::Quantity::swizzle && spec.tma)
        return describe_tma_mode(*spec.tma, tile.swizzle);
    const QuantityWords& words = words_for(rule.quantity);
    const char* relation =
        std::array{"at least ", "at most ", "a multiple of ", ""}.at(static_cast<std::size_t>(rule.relation));
    const bool one = rule.limits == std::vector<std::int64_t>{1};
    const bool against_width =
        rule.quantity == gpu::Quantity::surface_pitch && rule.relation == gpu::Relation::at_least;
    return fmt::format("{} must be {}{}{} {}{}, and is {}", words.subject, relation,
                       against_width ? "its width of " : "", list_numbers(rule.limits), words.unit,
                       one ? "" : "s", with_commas(rule.found));
}

}  // namespace stripesim
