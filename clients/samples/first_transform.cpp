// A first transform with the C++ interface.
#include <iostream>
#include <rocfft/rocfft.hpp>

int main() {
    const std::vector<std::complex<float>> signal(1024, 1.0F);
    rocfft::Buffer<std::complex<float>> in(signal), out(1024);
    rocfft::fft<float>({1024}).execute(in, out);
    const std::vector<std::complex<float>> spectrum = out.download();
    std::cout << "The spectrum of a constant begins " << spectrum[0] << ' ' << spectrum[1] << '\n';

    return std::abs(spectrum[0] - 1024.0F) + std::abs(spectrum[1]) < 1e-3F ? 0 : 1;
}
