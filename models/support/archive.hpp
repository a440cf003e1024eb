#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

namespace stripesim {

/// The bytes are not what a `carry` of this version and this chip saved.
struct BadArchive : std::runtime_error {
    BadArchive() : std::runtime_error("the saved state does not fit this chip") {}
};

/// The values that outlive a launch, as bytes. A class lists its own once, in `carry`, which both saves and
/// loads them. Times are never among them. A change to any list needs a new `capture_format`.
class Archive {
public:
    /// For saving.
    Archive() = default;
    /// For loading, which throws `BadArchive`.
    explicit Archive(std::span<const std::uint8_t> saved) : unread_(saved), loads_(true) {}

    bool loads() const { return loads_; }
    bool is_spent() const { return unread_.empty(); }
    std::vector<std::uint8_t> take() { return std::move(saved_); }

    template <class... Values>
    void operator()(Values&... values) {
        (carry(values), ...);
    }

    void bytes(std::span<std::uint8_t> place) {
        if (!loads_) return void(saved_.insert(saved_.end(), place.begin(), place.end()));
        if (place.size() > unread_.size()) throw BadArchive();
        std::ranges::copy(unread_.first(place.size()), place.begin());
        unread_ = unread_.subspan(place.size());
    }

    /// A value that the loading side must have already, such as a memory's size.
    void match(std::uint64_t value) {
        std::uint64_t saved = value;
        carry(saved);
        if (saved != value) throw BadArchive();
    }

    /// Gives a list the length that it was saved with. Its items are left to the caller.
    template <class Item>
    void length(std::vector<Item>& items) {
        std::uint64_t count = items.size();
        carry(count);
        if (loads_ && count > unread_.size()) throw BadArchive();
        items.resize(count);
    }

private:
    /// Padding would make equal states differ.
    template <class Value>
    requires std::has_unique_object_representations_v<Value>
    void carry(Value& value) { bytes({reinterpret_cast<std::uint8_t*>(&value), sizeof value}); }

    template <class Value>
    void carry(std::optional<Value>& value) {
        bool present = value.has_value();
        Value held = value.value_or(Value{});
        (*this)(present, held);
        value = present ? std::optional(held) : std::nullopt;
    }

    std::vector<std::uint8_t> saved_;
    std::span<const std::uint8_t> unread_;
    bool loads_ = false;
};

}  // namespace stripesim
