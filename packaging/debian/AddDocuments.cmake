# CPack runs this on the staged components. It adds the two files that Debian wants in every package.
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
set(changelog ${CPACK_TOPLEVEL_DIRECTORY}/changelog)
file(WRITE ${changelog} "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
  "  * Built from the source, whose CHANGELOG.md lists the changes.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER CPACK_DEBIAN_${component}_PACKAGE_NAME name)
  set(folder ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${${name}})
  file(REMOVE ${folder}/LICENSE)
  configure_file(${CPACK_RESOURCE_FILE_LICENSE} ${folder}/copyright COPYONLY NO_SOURCE_PERMISSIONS)
  execute_process(COMMAND gzip -9 --no-name --stdout ${changelog} OUTPUT_FILE ${folder}/changelog.gz
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
