// Finds where a pulse is hidden in each of several recordings, with one fused correlation.
#include <iostream>
#include <random>
#include <rocfft/rocfft.hpp>

int main() {
    constexpr std::size_t recordings = 4, samples = 900, taps = 100;
    const auto delay = [](std::size_t recording) { return 50 + 211 * recording; };
    std::mt19937 random(1);
    std::uniform_real_distribution<float> noise(-1, 1);
    std::vector<float> pulse(taps), received(recordings * samples);
    for (float& value : pulse) value = noise(random);
    for (float& value : received) value = noise(random);
    for (std::size_t recording = 0; recording < recordings; ++recording) {
        for (std::size_t tap = 0; tap < taps; ++tap)
            received[recording * samples + delay(recording) + tap] += pulse[tap];
    }

    // Padding to 1024 keeps the correlation from wrapping around. The zeros are never stored or read.
    rocfft::Options options;
    options.axes = {-1};
    options.input_shape = options.output_shape = {recordings, samples};
    auto plan = rocfft::correlation<float>({recordings, 1024}, {1, taps}, options);
    plan.set_filter(rocfft::Buffer<float>(pulse));
    rocfft::Buffer<float> in(received), out(plan.output_size());
    plan.execute(in, out);

    const std::vector<float> match = out.download();
    bool found_all = true;
    for (std::size_t recording = 0; recording < recordings; ++recording) {
        const float* row = &match[recording * samples];
        const std::size_t best = std::max_element(row, row + samples) - row;
        std::cout << "Recording " << recording << " has the pulse at sample " << best << '\n';
        found_all &= best == delay(recording);
    }
    return found_all ? 0 : 1;
}
