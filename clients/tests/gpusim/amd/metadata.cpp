#include <nlohmann/json.hpp>

#include "amd/module.h"

namespace gpusim::amd {

Metadata read_metadata(std::span<const u8> note) {
    const auto root = nlohmann::json::from_msgpack(note.begin(), note.end());
    const std::string target = root.at("amdhsa.target");
    const size_t name = target.find("gfx");
    Metadata metadata{target.substr(name, target.find(':', name) - name)};
    for (const auto& entry : root.value("amdhsa.kernels", nlohmann::json::array())) {
        Kernel kernel{.name = entry.at(".name"),
                      .lanes = entry.at(".wavefront_size"),
                      .max_threads = entry.at(".max_flat_workgroup_size"),
                      .registers = entry.at(".vgpr_count"),
                      .lds_bytes = entry.at(".group_segment_fixed_size"),
                      .scratch_bytes = entry.at(".private_segment_fixed_size"),
                      .argument_bytes = entry.at(".kernarg_segment_size")};
        for (const auto& argument : entry.value(".args", nlohmann::json::array()))
            kernel.arguments.push_back({argument.at(".value_kind"), argument.at(".offset"), argument.at(".size")});
        metadata.kernels.push_back(std::move(kernel));
    }
    return metadata;
}

}  // namespace gpusim::amd
