// Solves Poisson's equation for the potential of some charges in a grounded box. The sine transform makes the
// five-point Laplacian diagonal, so the solution is a transform, a division and a transform.
//
// Usage: rocfft-sample-poisson [picture.ppm]
#include <cmath>
#include <rocfft/rocfft.hpp>

#include "picture.h"

namespace {

// The points inside the box. A DST-I of n points is quickest when n + 1 has small factors.
constexpr int rows = 191, columns = 255;

std::vector<double> make_charges() {
    struct Charge {
        double row, column, amount;
    };
    std::vector<double> density;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            double sum = 0;
            for (const Charge& charge : {Charge{60, 70, 1}, Charge{130, 120, -1.2}, Charge{80, 190, 0.8}})
                sum += charge.amount * std::exp(-std::pow(std::hypot(row - charge.row, column - charge.column) / 8, 2));
            density.push_back(sum);
        }
    }
    return density;
}

// Of the negative second difference on so many points.
double eigenvalue(int mode, int points) {
    return 4 * std::pow(std::sin(1.5707963267948966 * (mode + 1) / (points + 1)), 2);
}

std::vector<double> solve(const std::vector<double>& density) {
    rocfft::Options options;
    options.in_place = true;
    options.norm = rocfft::Norm::ortho;  // which makes the DST-I its own inverse
    auto sine_transform = rocfft::dst<double>({rows, columns}, 1, options);

    rocfft::Buffer<double> field(density);
    sine_transform.execute(field);
    // A GPU program would divide in a kernel of its own; this one must run on any back end.
    std::vector<double> modes = field.download();
    for (int index = 0; index < rows * columns; ++index)
        modes[index] /= eigenvalue(index / columns, rows) + eigenvalue(index % columns, columns);
    field.upload(modes);
    sine_transform.execute(field);
    return field.download();
}

double mean_residual(const std::vector<double>& potential, const std::vector<double>& density) {
    const auto at = [&](int row, int column) {
        return row < 0 || row == rows || column < 0 || column == columns ? 0 : potential[row * columns + column];
    };
    double sum = 0;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const double neighbours =
                at(row - 1, column) + at(row + 1, column) + at(row, column - 1) + at(row, column + 1);
            sum += std::abs(4 * at(row, column) - neighbours - density[row * columns + column]);
        }
    }
    return sum / (rows * columns);
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<double> density = make_charges(), potential = solve(density);
    const double residual = mean_residual(potential, density);
    std::cout << "The mean residual is " << residual << ".\n";
    return write_picture(argc > 1 ? argv[1] : "poisson.ppm", potential, columns) && residual < 1e-12 ? 0 : 1;
}
