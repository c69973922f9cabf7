#include "tuning/tuning_file.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "support/error.h"

namespace splitfft {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;

// The members that a file may set, with the least and the most that they may be unless they are 0.
template <class Visit>
void each_setting(Preferences& preferences, const Visit& visit) {
    visit("tile_bytes", preferences.tile_bytes, 1 << 12, 1 << 24);
    visit("thread_points", preferences.thread_points, 1, 256);
    visit("run_bytes", preferences.run_bytes, 16, 1 << 12);
    visit("chunk_bytes", preferences.chunk_bytes, 1 << 12, max_points);
    visit("streaming", preferences.streaming, 0, 1);
    visit("clusters", preferences.clusters, 0, 1);
}

[[noreturn]] void refuse(const std::string& sentence) { throw Error(sentence, rocfft_status_invalid_arg_value); }

Json parse_json(std::string_view text) {
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        refuse(fmt::format("It is not JSON: {}.", error.what()));
    }
}

const Json::object_t& object(const Json& json, const std::string& what) {
    if (!json.is_object()) refuse(fmt::format("There should be a JSON object for {}.", what));
    return json.get_ref<const Json::object_t&>();
}

Preferences preferences_from(const Json& json, const std::string& entry) {
    Preferences preferences;
    for (const auto& item : object(json, entry)) {
        const Json& value = item.second;
        bool known = false;
        each_setting(preferences, [&]<class T>(std::string_view name, T& member, Index least, Index most) {
            if (name != item.first) return;
            if constexpr (std::is_same_v<T, bool>) {
                if (!value.is_boolean()) refuse(fmt::format("In {}, {} must be true or false.", entry, name));
            } else {
                const double number = value.is_number() ? value.get<double>() : -1;
                if (number != 0 && (number < double(least) || number > double(most) || number != std::floor(number)))
                    refuse(
                        fmt::format("In {}, {} must be 0 or a whole number from {} to {}.", entry, name, least, most));
            }
            member = value.get<T>();
            known = true;
        });
        if (!known) refuse(fmt::format("In {}, there is no setting called '{}'.", entry, item.first));
    }
    return preferences;
}

Json json_from(Preferences preferences) {
    Json json = Json::object();
    each_setting(preferences, [&](const char* name, auto member, Index, Index) {
        if (member) json[name] = member;
    });
    return json;
}

}  // namespace

Tuning parse_tuning(std::string_view text) {
    const Json root = parse_json(text);
    if (!object(root, "the whole file").contains("format_version") || !root.contains("targets"))
        refuse("A tuning file has the members format_version and targets.");
    if (root["format_version"] != format_version)
        refuse(fmt::format("Its format_version is not {}, the one that this library reads.", format_version));
    Tuning tuning;
    for (const auto& [target, entries] : object(root["targets"], "targets"))
        for (const auto& [kind, settings] : object(entries, target))
            tuning[target][kind] = preferences_from(settings, fmt::format("'{}' on {}", kind, target));
    return tuning;
}

std::string tuning_text(const Tuning& tuning) {
    Json targets = Json::object();
    for (const auto& [target, entries] : tuning)
        for (const auto& [kind, preferences] : entries) targets[target][kind] = json_from(preferences);
    return Json{{"format_version", format_version}, {"targets", std::move(targets)}}.dump(2) + '\n';
}

Preferences parse_preferences(std::string_view text) { return preferences_from(parse_json(text), "the settings"); }

std::string preferences_text(const Preferences& preferences) { return json_from(preferences).dump(); }

}  // namespace splitfft
