#include "rtc/kernel_source.h"

#include <fmt/core.h>

#include "rtc/compile_options.h"
#include "support/digest.h"
#include "support/per_process.h"

namespace splitfft {
namespace {

// device/kernel.h with its includes expanded.
constexpr char shared_text[] =
#include "rtc/kernel_text.inc"
    ;

struct KernelsVersion {
    std::string hash =
        digest(fmt::format("{}|{}|{}|{}|{}", shared_text, compile_options::amd, compile_options::bare_hiprtc,
                           compile_options::clang, compile_options::nvrtc));
};

// The name under which the kernel's definition calls it.
std::string alias(std::string_view side, const CallbackSource& source) {
    return fmt::format("#define splitfft_{0}_callback ::splitfft_{0}::{1}\n", side, source.function);
}

// Each text has a namespace, so that the two may use the same names.
std::string enclosed(std::string_view side, const CallbackSource& source) {
    return fmt::format("namespace splitfft_{0} {{\n#line 1 \"{0} callback\"\n{1}\n\n#line 1 \"{0} wrapper\"\n}}\n",
                       side, source.text);
}

}  // namespace

std::string KernelSource::text() const { return shared_text + own_text; }

KernelSource kernel_source(const KernelSpec& spec, const std::optional<CallbackSource>& load,
                           const std::optional<CallbackSource>& store) {
    KernelSource source{.name = spec.name, .has_user_text = load || store};
    std::string& text = source.own_text;
    if (load) text += enclosed("load", *load) + alias("load", *load);
    if (store) {
        const bool same_text = load && load->text == store->text;
        text += same_text ? "namespace splitfft_store = splitfft_load;\n" : enclosed("store", *store);
        text += alias("store", *store);
    }
    text += "\n#line 1 \"definition\"\n" + spec.definition + "\n";
    source.key = digest(per_process<KernelsVersion>().hash + text);
    return source;
}

}  // namespace splitfft
