#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace stripesim {

/// The fields of a record that a replay uses, as the file gives them.
struct RawRecord {
    enum Text : std::uint8_t { proc, type, zone, noc, text_count };
    enum Number : std::uint8_t {
        timestamp,
        sx,
        sy,
        dx,
        dy,
        num_bytes,
        vc,
        mcast_start_x,
        mcast_start_y,
        mcast_end_x,
        mcast_end_y,
        src_device_id,
        dst_device_id,
        src_addr,
        exact_bytes,
        left_in_flight,
        number_count
    };

    std::array<std::string, text_count> texts;
    std::array<std::optional<std::int64_t>, number_count> numbers;
    /// Its place in the file, from 1.
    std::size_t position = 0;
};

std::string_view key_of(RawRecord::Number field);

/// Hands over each record of a JSON array in turn, without building the whole document. Throws `InputError`.
void read_records(std::string_view json, const std::string& file,
                  const std::function<void(const RawRecord&)>& take);

}  // namespace stripesim
