#pragma once

#include <array>
#include <string>

#include "sim/observe/checker/use.hpp"

namespace stripesim {

inline const char* noun_of(Role role) {
    constexpr std::array nouns{"load", "store", "read", "read", "write", "write", "atomic", "push", "pop"};
    return nouns[static_cast<std::size_t>(role)];
}

inline const char* verb_of(Role role) {
    constexpr std::array verbs{"reads",  "changes",    "fetches",   "fills",   "sends",
                               "writes", "increments", "publishes", "releases"};
    return verbs[static_cast<std::size_t>(role)];
}

inline std::string actor(const Use& use) { return use.site.call(noun_of(use.role)); }

/// The use as a sentence's subject and verb, such as "cb_push_back publishes".
inline std::string action(const Use& use) {
    return use.site.call(std::string("this ") + noun_of(use.role)) + " " + verb_of(use.role);
}

}  // namespace stripesim
