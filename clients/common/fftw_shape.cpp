#include "common/fftw_shape.h"

namespace client {

FftwShape::FftwShape(const Transform& transform) {
    constexpr std::array forward{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11,
                                 FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
    constexpr std::array inverse{FFTW_REDFT00, FFTW_REDFT01, FFTW_REDFT10, FFTW_REDFT11,
                                 FFTW_RODFT00, FFTW_RODFT01, FFTW_RODFT10, FFTW_RODFT11};
    const auto& names = transform.operation == rocfft_ext_operation_inverse ? inverse : forward;
    for (const rocfft_ext_axis& axis : with_explicit_strides(transform).axes) {
        if (axis.kind == rocfft_ext_axis_batch && axis.length == 1) continue;
        // FFTW halves its last dimension.
        auto& list = axis.kind == rocfft_ext_axis_batch ? loops : dims;
        list.insert(axis.kind == rocfft_ext_axis_real ? list.end() : list.begin(),
                    {std::ptrdiff_t(axis.length), std::ptrdiff_t(axis.in_stride), std::ptrdiff_t(axis.out_stride)});
        if (axis.kind >= rocfft_ext_axis_dct1) kinds.insert(kinds.begin(), names.at(axis.kind - rocfft_ext_axis_dct1));
    }
}

}  // namespace client
