# The components runtime and devel. Device libraries, caches and clients install themselves.
include(CMakePackageConfigHelpers)

install(TARGETS rocfft EXPORT rocfft-targets
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT runtime NAMELINK_COMPONENT devel
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT devel)
install(TARGETS rocfft_rtc_helper DESTINATION ${CMAKE_INSTALL_LIBDIR}/${SPLITFFT_HELPER_FOLDER} COMPONENT runtime)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/splitfft COMPONENT runtime)

if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS rocfft_aot_helper DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT devel)
endif()
install(DIRECTORY include/rocfft DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT devel)

# What a static librocfft needs, spelt so that a project in plain C can link it.
set(private_libraries ${SplitfftDependencies_LDFLAGS} ${OpenMP_CXX_LIB_NAMES} ${MPI_C_LIBRARIES} ${CMAKE_DL_LIBS} stdc++ m)
list(TRANSFORM private_libraries PREPEND -l REGEX "^[^-/]")
if(NOT BUILD_SHARED_LIBS)
  target_link_libraries(rocfft INTERFACE "$<INSTALL_INTERFACE:${private_libraries}>"
                        "$<BUILD_INTERFACE:$<$<LINK_LANGUAGE:C>:stdc++;m>>")
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rocfft)
install(EXPORT rocfft-targets NAMESPACE roc:: DESTINATION ${package_folder} COMPONENT devel)
configure_package_config_file(${PROJECT_SOURCE_DIR}/cmake/rocfft-config.cmake.in rocfft-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(rocfft-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rocfft-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/rocfft-config-version.cmake
  DESTINATION ${package_folder} COMPONENT devel)

if(CMAKE_INSTALL_PREFIX STREQUAL /usr)
  # pkg-config leaves out the system's folders only if they are spelt plainly. As flags they would hide a user's own.
  set(pkgconfig_libraries ${CMAKE_INSTALL_FULL_LIBDIR})
  set(pkgconfig_headers ${CMAKE_INSTALL_FULL_INCLUDEDIR})
else()
  # Relative to the file itself, so that an installation can be moved.
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(pkgconfig_libraries "\${pcfiledir}/..")
  set(pkgconfig_headers "\${pcfiledir}/${to_headers}")
endif()
list(JOIN private_libraries " " private_flags)
configure_file(${PROJECT_SOURCE_DIR}/cmake/rocfft.pc.in rocfft.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rocfft.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT devel)
