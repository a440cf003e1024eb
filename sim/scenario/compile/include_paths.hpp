#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stripesim {

/// One of tt-metal's headers, by a path that kernels include it by.
struct ForwardingHeader {
    std::string path;
    std::string text;
};

std::filesystem::path include_paths_table();

std::vector<ForwardingHeader> forwarding_headers();

/// Makes every forwarding header appear in `folder`, both directly and below each of tt-metal's roots.
void write_forwarding_headers(const std::filesystem::path& folder);

}  // namespace stripesim
