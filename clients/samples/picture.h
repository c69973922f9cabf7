// Writes values as a picture in the binary PPM format, from dark blue for the lowest to yellow for the highest.
#pragma once

#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

inline bool write_picture(const std::string& path, const std::vector<double>& rows, std::size_t width) {
    const auto [lowest, highest] = std::minmax_element(rows.begin(), rows.end());
    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << width << ' ' << rows.size() / width << "\n255\n";
    for (const double value : rows) {
        const double level = *highest > *lowest ? (value - *lowest) / (*highest - *lowest) : 0;
        for (const double channel : {level * level, level, 0.3 + level * (1 - 1.1 * level)})
            file.put(static_cast<char>(static_cast<int>(255 * channel)));
    }
    file.close();
    (file ? std::cout : std::cerr) << (file ? "Wrote " : "Cannot write ") << path << '\n';
    return file.good();
}
