/* The level of the hipFFT interface that this library implements. */
#ifndef HIPFFT_VERSION_H
#define HIPFFT_VERSION_H

#define hipfftVersionMajor 1
#define hipfftVersionMinor 0
#define hipfftVersionPatch 22
#define hipfftVersionTweak splitfft

#endif
