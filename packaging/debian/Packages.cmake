# One Debian package for each install component. packaging/debian/build makes them.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME splitfft)
set(CPACK_PACKAGE_CONTACT "The splitfft project" CACHE STRING "The packages' maintainer, as Name <address>")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/AddDocuments.cmake)
set(CPACK_COMPONENTS_ALL "")

# `TAKES_OVER` names AMD's and Debian's packages that hold the same files. `LIBRARY` is one that programs link.
function(splitfft_package component name section description)
  cmake_parse_arguments(PARSE_ARGV 4 package "" LIBRARY "DEPENDS;RECOMMENDS;SUGGESTS;TAKES_OVER")
  string(TOUPPER CPACK_DEBIAN_${component} prefix)
  set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
  set(${prefix}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(${prefix}_PACKAGE_SECTION ${section} PARENT_SCOPE)
  set(${prefix}_DESCRIPTION "${description}" PARENT_SCOPE)
  if(package_LIBRARY OR component MATCHES "^device-")
    set(control_files ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/triggers)
  endif()
  if(package_LIBRARY)
    set(shlibs ${PROJECT_BINARY_DIR}/debian/${name}/shlibs)
    file(CONFIGURE OUTPUT ${shlibs} CONTENT "${package_LIBRARY} 0 ${name} (>= ${PROJECT_VERSION})\n")
    list(APPEND control_files ${shlibs})
  endif()
  set(${prefix}_PACKAGE_CONTROL_EXTRA ${control_files} PARENT_SCOPE)
  set(package_CONFLICTS ${package_TAKES_OVER})
  set(package_REPLACES ${package_TAKES_OVER})
  list(TRANSFORM package_TAKES_OVER APPEND " (= ${rocm_release})" OUTPUT_VARIABLE package_PROVIDES)
  list(TRANSFORM package_DEPENDS APPEND " (= ${PROJECT_VERSION})")
  foreach(field DEPENDS RECOMMENDS SUGGESTS PROVIDES CONFLICTS REPLACES)
    list(JOIN package_${field} ", " names)
    set(${prefix}_PACKAGE_${field} "${names}" PARENT_SCOPE)
  endforeach()
endfunction()

# Debian numbers rocFFT by the ROCm release that it came with.
set(rocm_release 7.2)
set(device_packages "")
foreach(gpu IN LISTS SPLITFFT_GPU_TARGETS)
  string(REPLACE _ - suffix ${gpu})
  set(cache_package "")
  if(ROCFFT_KERNEL_CACHE_ENABLE)
    set(cache_package splitfft-kernel-cache-${suffix})
    splitfft_package(kernel-cache-${gpu} ${cache_package} libs "More compiled kernels for ${gpu}, which make planning quick."
      DEPENDS splitfft-device-${suffix})
  endif()
  splitfft_package(device-${gpu} splitfft-device-${suffix} libs "The kernels that run every transform on ${gpu}."
    DEPENDS splitfft RECOMMENDS ${cache_package})
  list(APPEND device_packages splitfft-device-${suffix})
endforeach()

splitfft_package(runtime splitfft libs "The library, with rocFFT's interface." LIBRARY librocfft
  RECOMMENDS ${device_packages} SUGGESTS "libhiprtc7 | libhiprtc6 | libamdhip64-5" libnvrtc12 TAKES_OVER librocfft0 rocfft)
splitfft_package(devel splitfft-dev libdevel "Headers, CMake and pkg-config files, and rocfft_aot_helper."
  DEPENDS splitfft TAKES_OVER librocfft-dev rocfft-dev)
if(TARGET hipfft)
  # Its CMake files load rocfft's, and its headers include HIP's.
  splitfft_package(hipfft splitfft-hipfft libs "The hipFFT interface, with its headers." LIBRARY libhipfft
    DEPENDS splitfft splitfft-dev RECOMMENDS "libamdhip64-dev | hip-dev"
    TAKES_OVER libhipfft0 libhipfft-dev hipfft hipfft-dev)
endif()
if(BUILD_CLIENTS_RIDER)
  splitfft_package(benchmarks splitfft-benchmarks science "Programs that time transforms."
    DEPENDS splitfft RECOMMENDS libfftw3-single3 libfftw3-double3 TAKES_OVER rocfft-benchmarks)
endif()
if(BUILD_CLIENTS_TESTS)
  splitfft_package(tests splitfft-tests devel "The test suite." DEPENDS splitfft TAKES_OVER librocfft0-tests rocfft-tests)
endif()
if(BUILD_CLIENTS_SAMPLES)
  splitfft_package(samples splitfft-samples doc "Sample programs." DEPENDS splitfft)
endif()

include(CPack)
