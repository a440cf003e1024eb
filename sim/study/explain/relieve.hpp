#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace stripesim {

struct Capture;
struct Program;

enum class ReliefKind : std::uint8_t {
    none,
    link,
    endpoint,
    channel,
    request_rate,
    issue,
    unpack,
    math,
    pack,
    cb_depth,
    latency
};

struct ReliefFacts {
    ReliefKind kind;
    std::string_view name;
    /// What the rerun has that the chip has not.
    std::string_view with;
};

inline constexpr std::array<ReliefFacts, 10> reliefs{{
    {ReliefKind::link, "link", "links twice as wide"},
    {ReliefKind::endpoint, "endpoint", "DRAM endpoints twice as fast"},
    {ReliefKind::channel, "channel", "DRAM channels twice as fast"},
    {ReliefKind::request_rate, "request-rate", "requests taken twice as often"},
    {ReliefKind::issue, "issue", "data-movement code about twice as fast"},
    {ReliefKind::unpack, "unpack", "the unpack thread about twice as fast"},
    {ReliefKind::math, "math", "the math thread about twice as fast"},
    {ReliefKind::pack, "pack", "the pack thread about twice as fast"},
    {ReliefKind::cb_depth, "cb-depth", "CBs twice as deep"},
    {ReliefKind::latency, "latency", "round trips about half as long"},
}};

/// Makes one resource about twice as ample, and leaves the rest. Throws `InputError` if that cannot be done.
void relieve(Program& program, ReliefKind kind);
void relieve(Capture& capture, ReliefKind kind);

}  // namespace stripesim
