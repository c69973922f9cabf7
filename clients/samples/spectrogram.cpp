// The spectrogram of a rising tone and a warbling one. The frames overlap in the input, so none is copied: the distance
// between transforms is less than their length.
//
// Usage: rocfft-sample-spectrogram [picture.ppm]
#include <cmath>
#include <rocfft/rocfft.hpp>

#include "picture.h"

namespace {

constexpr std::size_t length = 512, hop = 128, frames = 512, bins = length / 2 + 1;
constexpr std::size_t samples = (frames - 1) * hop + length;
constexpr double two_pi = 6.283185307179586, top_frequency = 0.45;  // in cycles a sample

std::vector<float> make_sound() {
    std::vector<float> sound(samples);
    for (std::size_t index = 0; index < samples; ++index) {
        const auto time = static_cast<double>(index);
        const double rising = std::sin(two_pi * top_frequency * time * time / (2 * samples));
        const double warbling = std::sin(two_pi * 0.3 * time + 400 * std::sin(two_pi * time / 10000));
        sound[index] = static_cast<float>(rising + 0.2 * warbling);
    }
    return sound;
}

std::vector<std::complex<float>> spectra_of(const std::vector<float>& sound) {
    const auto description = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
    rocfft::check(rocfft_plan_description_set_data_layout(description.get(), rocfft_array_type_real,
                                                          rocfft_array_type_hermitian_interleaved, nullptr, nullptr, 0,
                                                          nullptr, hop, 0, nullptr, bins));
    const auto plan = rocfft::create<rocfft::PlanHandle>(rocfft_plan_create, rocfft_placement_notinplace,
                                                         rocfft_transform_type_real_forward, rocfft_precision_single, 1,
                                                         &length, frames, description.get());
    rocfft::Buffer<float> in(sound);
    rocfft::Buffer<std::complex<float>> out(frames * bins);
    void *input = in.data(), *output = out.data();
    rocfft::check(rocfft_execute(plan.get(), &input, &output, nullptr));
    return out.download();
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::complex<float>> spectra = spectra_of(make_sound());
    std::vector<double> decibels((bins - 2) * frames);
    std::size_t frames_in_tune = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const std::complex<float>* spectrum = &spectra[frame * bins];
        std::size_t loudest = 1;
        for (std::size_t bin = 1; bin + 1 < bins; ++bin) {
            // A Hann window on the frame is this sum of neighbours in its spectrum.
            const float level = std::abs(0.5F * spectrum[bin] - 0.25F * (spectrum[bin - 1] + spectrum[bin + 1]));
            decibels[(bins - 2 - bin) * frames + frame] = 20 * std::log10(level + 0.05F);
            if (std::abs(spectrum[bin]) > std::abs(spectrum[loudest])) loudest = bin;
        }
        const double tone = top_frequency * length * (static_cast<double>(frame * hop) + length / 2.0) / samples;
        frames_in_tune += std::abs(static_cast<double>(loudest) - tone) < 2 ? 1 : 0;
    }
    std::cout << "The loudest frequency follows the rising tone in " << frames_in_tune << " of " << frames
              << " frames.\n";
    return write_picture(argc > 1 ? argv[1] : "spectrogram.ppm", decibels, frames) && frames_in_tune == frames ? 0 : 1;
}
