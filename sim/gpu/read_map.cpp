#include "sim/gpu/read_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "models/gpu/gpu_spec.hpp"

namespace stripesim {
namespace {

constexpr int most_map_field_bits = 8;
constexpr int most_map_places = 1 << most_map_field_bits;
constexpr std::size_t longest_pattern = 65536;
constexpr std::uint64_t default_block_bytes = 256;

/// A channel's or a bank's number, and how many of them there are.
struct MapField {
    int count = 1;
    gpu::AddressField of;
};

class MapReader {
public:
    MapReader(Field map, int request_bytes, std::shared_ptr<Interpreter> interpreter)
        : map_(std::move(map)), request_bytes_(request_bytes), interpreter_(std::move(interpreter)) {}

    gpu::ChannelMap read() {
        const std::uint64_t row_bytes = read_run_bytes("row_bytes");
        const int banks = map_.integer_or("banks", 1, 1, most_map_places);
        std::optional<MapField> channel = read_field("channel");
        std::optional<MapField> bank = read_field("bank");
        if (!channel) {
            gpu::ChannelMap map =
                gpu::pattern_map(read_run_bytes("block_bytes"), read_pattern(), row_bytes, banks);
            require_count("channels", map.channels);
            if (!bank) return map;
            channel = {map.channels, [map](std::uint64_t address) { return map.locate(address).channel; }};
        } else if (map_.has("block_bytes")) {
            map_.at("block_bytes").fail("only a channel_pattern has blocks");
        }
        if (!bank) {
            const std::uint64_t stripe = row_bytes * static_cast<std::uint64_t>(channel->count);
            bank = {banks, [stripe, banks](std::uint64_t address) {
                        return static_cast<int>(address / stripe % static_cast<std::uint64_t>(banks));
                    }};
        }
        return gpu::field_map(channel->count, channel->of, bank->count, bank->of, row_bytes);
    }

private:
    std::uint64_t read_run_bytes(const char* key) const {
        const auto request = static_cast<std::uint64_t>(request_bytes_);
        const auto bytes =
            map_.integer_or<std::uint64_t>(key, std::max(default_block_bytes, request), 1, 1 << 30);
        if (bytes % request != 0)
            map_.at(key).expected(fmt::format("a multiple of global.request_bytes, {}", request));
        return bytes;
    }

    std::vector<int> read_pattern() const {
        if (!map_.has("channel_pattern")) map_.fail("a map needs channel_bits, channel or channel_pattern");
        const Field field = map_.at("channel_pattern");
        std::vector<int> pattern;
        for (const Field& item : field.items()) pattern.push_back(item.integer(0, most_map_places - 1));
        if (pattern.empty() || pattern.size() > longest_pattern) {
            field.expected(fmt::format("the channel of each of 1 to {} blocks", longest_pattern));
        }
        return pattern;
    }

    void require_count(const std::string& key, int count) const {
        if (map_.integer_or(key, count, 1, most_map_places) == count) return;
        map_.at(key).expected(
            fmt::format("{}, as the rest of the map gives. A map of your own starts with "
                        "channel_bits, channel or channel_pattern",
                        count));
    }

    std::optional<MapField> read_field(const std::string& noun) {
        if (map_.has(noun)) return read_expression(noun);
        if (!map_.has(noun + "_bits")) return std::nullopt;
        MapField field = read_bits(map_.at(noun + "_bits"));
        require_count(noun + "s", field.count);
        return field;
    }

    MapField read_bits(const Field& field) {
        if (!field.is_list() || field.items().size() > most_map_field_bits) {
            field.expected(
                fmt::format("a list of up to {} address bits, lowest first, in which a list is an XOR: "
                            "[8, 9, [10, 13]]",
                            most_map_field_bits));
        }
        const int lowest = std::countr_zero(static_cast<unsigned>(request_bytes_));
        std::vector<std::uint64_t> masks;
        for (const Field& item : field.items()) {
            std::uint64_t& mask = masks.emplace_back();
            for (const Field& bit : item.is_list() ? item.items() : std::vector{item}) {
                const int index = bit.integer(0, gpu::address_bits - 1);
                if (index < lowest) {
                    bit.expected(fmt::format("bit {} or above: a request of {} bytes goes to one place",
                                             lowest, request_bytes_));
                }
                mask ^= std::uint64_t{1} << index;
            }
            masks_.push_back(mask);
            if (!gpu::independent(masks_)) {
                item.fail(
                    "this bit follows from the map's other bits, so some channels or banks could never be "
                    "reached");
            }
        }
        return {1 << masks.size(), gpu::xor_field(masks)};
    }

    MapField read_expression(const std::string& noun) const {
        const Field expression = map_.unevaluated(noun);
        if (!expression.value().is_expression()) {
            expression.expected(
                fmt::format("an expression over address, such as \"=address // 256 % 8\". "
                            "A list of bits goes in {}_bits",
                            noun));
        }
        if (!map_.has(noun + "s"))
            expression.fail(
                fmt::format("an expression needs '{0}s' beside it: how many {0}s there are", noun));
        const int count = map_.at(noun + "s").integer(1, most_map_places);
        return {count, [expression, count, interpreter = interpreter_](std::uint64_t address) {
                    interpreter->set("address", Value::integer(address));
                    try {
                        return expression.evaluated().integer(0, count - 1);
                    } catch (const InputError& error) {
                        throw InputError(fmt::format("{} (at address {})", error.what(), address));
                    }
                }};
    }

    Field map_;
    int request_bytes_;
    std::shared_ptr<Interpreter> interpreter_;
    /// Of every bit read so far.
    std::vector<std::uint64_t> masks_;
};

}  // namespace

void MapKeys::lay_over(const Field& table) {
    table.allow_keys({"note", "channel_bits", "bank_bits", "channel", "channels", "bank", "banks",
                      "channel_pattern", "block_bytes", "row_bytes"});
    table.forbid_both("channel_bits", "channel");
    table.forbid_both("channel_bits", "channel_pattern");
    table.forbid_both("channel", "channel_pattern");
    table.forbid_both("bank_bits", "bank");
    if (table.keys().empty()) return;

    const bool new_channels =
        table.has("channel_bits") || table.has("channel") || table.has("channel_pattern");
    const bool new_banks = table.has("bank_bits") || table.has("bank");
    Value merged = table.value();
    for (const Value::Entry& old : *table_.as<Value::Table>()) {
        const bool replaced =
            new_channels || (new_banks && old.key.starts_with("bank")) || table.has(old.key);
        if (!replaced && old.key != "note") merged.as<Value::Table>()->push_back(old);
    }
    table_ = std::move(merged);
}

gpu::ChannelMap MapKeys::build(int request_bytes, const std::shared_ptr<Interpreter>& interpreter) const {
    const Field map(std::make_shared<const Value>(table_), "chip.map", interpreter.get());
    return MapReader(map, request_bytes, interpreter).read();
}

std::string MapKeys::note() const {
    return Field(std::make_shared<const Value>(table_), "chip.map").text_or("note", "your own map");
}

}  // namespace stripesim
