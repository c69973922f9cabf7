include_guard(GLOBAL)
find_program(ROCFFT_FUZZ_CLANG NAMES clang++-19 DOC "A clang with libFuzzer, whatever compiles the rest")

# splitfft_add_fuzzer(name SOURCES file... [INCLUDES folder...] [LIBRARIES name...] SEEDS folder [RUNS count])
#
# Builds fuzz-<name> with libFuzzer and the sanitizers, and registers a short run with a fixed seed as the test
# fuzz.<name>. SOURCES hold LLVMFuzzerTestOneInput and the code under test.
function(splitfft_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "SEEDS;RUNS" "SOURCES;INCLUDES;LIBRARIES")
  if(NOT ROCFFT_FUZZ_CLANG)
    gpusim_skip_test(fuzz.${name} "clang++-19 was not found")
    return()
  endif()
  if(NOT fuzzer_RUNS)
    set(fuzzer_RUNS 20000)
  endif()
  set(program ${CMAKE_CURRENT_BINARY_DIR}/fuzz-${name})
  set(flags -std=c++20 -gline-tables-only -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  list(TRANSFORM fuzzer_INCLUDES PREPEND -I)
  list(TRANSFORM fuzzer_LIBRARIES PREPEND -l)
  set(objects "")
  foreach(source IN LISTS fuzzer_SOURCES)
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(stem ${source} NAME_WE)
    set(object ${program}-${stem}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
      COMMAND ${ROCFFT_FUZZ_CLANG} ${flags} ${fuzzer_INCLUDES} -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_custom_command(OUTPUT ${program} DEPENDS ${objects} VERBATIM
    COMMAND ${ROCFFT_FUZZ_CLANG} ${flags} ${objects} ${fuzzer_LIBRARIES} -o ${program})
  add_custom_target(fuzzer-${name} ALL DEPENDS ${program})

  # New inputs go to the first folder, which keeps them out of the source tree.
  file(MAKE_DIRECTORY ${program}-corpus)
  add_test(NAME fuzz.${name} COMMAND ${program} -seed=1 -runs=${fuzzer_RUNS} -timeout=20 -verbosity=0
                                     ${program}-corpus ${fuzzer_SEEDS})
endfunction()
