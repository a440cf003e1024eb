#include "sim/replay/record_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

constexpr std::array<std::string_view, RawRecord::text_count> text_keys{"proc", "type", "zone", "noc"};
constexpr std::array<std::string_view, RawRecord::number_count> number_keys{"timestamp",
                                                                            "sx",
                                                                            "sy",
                                                                            "dx",
                                                                            "dy",
                                                                            "num_bytes",
                                                                            "vc",
                                                                            "mcast_start_x",
                                                                            "mcast_start_y",
                                                                            "mcast_end_x",
                                                                            "mcast_end_y",
                                                                            "src_device_id",
                                                                            "dst_device_id",
                                                                            "src_addr",
                                                                            "exact_bytes",
                                                                            "left_in_flight"};

template <class Keys>
std::size_t position_of(const Keys& keys, std::string_view key) {
    return static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
}

class RecordSax final : public nlohmann::json::json_sax_t {
public:
    RecordSax(std::string_view json, const std::string& file,
              const std::function<void(const RawRecord&)>& take)
        : json_(json), file_(file), take_(take) {}

    bool start_array(std::size_t /*size*/) override {
        if (depth_ > 0) value_of_another_kind();
        return deeper();
    }
    bool start_object(std::size_t /*size*/) override {
        if (depth_ == 1) {
            record_ = {.texts = {}, .numbers = {}, .position = record_.position + 1};
        } else {
            value_of_another_kind();
        }
        return deeper();
    }
    bool end_array() override { return --depth_ >= 0; }
    bool end_object() override {
        if (--depth_ == 1) take_(record_);
        return true;
    }

    bool key(string_t& name) override {
        if (depth_ != field_depth) return true;
        number_ = position_of(number_keys, name);
        text_ = number_ < number_keys.size() ? text_keys.size() : position_of(text_keys, name);
        return true;
    }

    bool string(string_t& text) override {
        if (depth_ != field_depth || text_ == text_keys.size()) return value_of_another_kind();
        record_.texts[text_] = text;
        return true;
    }
    bool number_integer(number_integer_t number) override {
        if (depth_ != field_depth || number_ == number_keys.size()) return value_of_another_kind();
        record_.numbers[number_] = number;
        return true;
    }
    bool number_unsigned(number_unsigned_t number) override {
        return number < std::uint64_t{1} << 62U ? number_integer(static_cast<number_integer_t>(number))
                                                : value_of_another_kind();
    }
    /// A data frame that has been through a script writes its whole numbers as `12.0`.
    bool number_float(number_float_t number, const string_t& /*text*/) override {
        const bool whole = std::abs(number) < 0x1p53 && number == std::floor(number);
        return whole ? number_integer(static_cast<number_integer_t>(number)) : value_of_another_kind();
    }
    bool null() override { return depth_ >= field_depth || value_of_another_kind(); }
    bool boolean(bool /*value*/) override { return value_of_another_kind(); }
    bool binary(binary_t& /*value*/) override { return value_of_another_kind(); }

    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string_view before = json_.substr(0, offset);
        const SourceLocation where{file_, 1 + static_cast<int>(std::ranges::count(before, '\n'))};
        if (offset > json_.size()) {
            throw InputError(where, json_.empty()
                                        ? "the trace is empty"
                                        : "the trace is truncated: it ends before its list of records does");
        }
        const std::string_view cause = error.what();
        throw InputError(where, fmt::format("this is not JSON: {}", cause.substr(cause.find("] ") + 2, 200)));
    }

private:
    static constexpr int field_depth = 2;
    static constexpr int most_depth = 32;

    bool deeper() {
        if (++depth_ > most_depth)
            throw InputError({file_}, fmt::format("it nests more than {} deep", most_depth));
        return true;
    }

    /// Fine in a field that a replay does not use, and nowhere else.
    bool value_of_another_kind() const {
        if (depth_ < field_depth)
            throw InputError({file_}, "this is not a NoC trace: expected one JSON list of records");
        const bool is_number = number_ < number_keys.size();
        if (!is_number && text_ == text_keys.size()) return true;
        throw InputError({file_}, fmt::format("record {}: '{}' must be {}", record_.position,
                                              is_number ? number_keys[number_] : text_keys[text_],
                                              is_number ? "a whole number" : "a string"));
    }

    std::string_view json_;
    const std::string& file_;
    const std::function<void(const RawRecord&)>& take_;
    RawRecord record_;
    int depth_ = 0;
    std::size_t text_ = text_keys.size();
    std::size_t number_ = number_keys.size();
};

}  // namespace

std::string_view key_of(RawRecord::Number field) { return number_keys[field]; }

void read_records(std::string_view json, const std::string& file,
                  const std::function<void(const RawRecord&)>& take) {
    RecordSax sax(json, file, take);
    nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &sax);
}

}  // namespace stripesim
