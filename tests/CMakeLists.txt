if(SLUICE_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

include(Catch)

# The known answers are compiled in, so that a test program can be copied to another machine alone.
file(GLOB hash_files CONFIGURE_DEPENDS data/hashes/*.jsonl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${hash_files} data/primitives.jsonl data/real-blocks.jsonl)
foreach(hash_file IN LISTS hash_files)
  file(READ ${hash_file} rows)
  string(APPEND HASHES "${rows}")
endforeach()
file(READ data/primitives.jsonl PRIMITIVES)
file(READ data/real-blocks.jsonl REAL_BLOCKS)
configure_file(support/known_answer_text.hpp.in known_answer_text.hpp @ONLY)

# Test code is not worth the optimiser's time.
add_compile_options(-O0)

file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(sluice_harness STATIC ${sources})
enable_unity_build(sluice_harness)
target_link_libraries(sluice_harness PUBLIC sluice_host)

add_subdirectory(fuzz)
add_subdirectory(fakes)
add_subdirectory(tools)
if(NOT SLUICE_SANITIZE)
  add_subdirectory(nodes)
endif()

# The tests in devices/ go into both programs, each of which says what its devices are.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp devices/*.cpp)
add_library(sluice_common_tests OBJECT ${sources})
enable_unity_build(sluice_common_tests)
target_include_directories(sluice_common_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sluice_common_tests PUBLIC sluice_host Catch2::Catch2WithMain)
target_precompile_headers(sluice_common_tests PRIVATE support/catch.hpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp algos/*.cpp host/*/*.cpp)
if(NOT SLUICE_KERNELS)
  list(FILTER sources EXCLUDE REGEX /nvcc_boundary_test)
endif()
# ThreadSanitizer runs only the tests with this tag.
if(SLUICE_SANITIZE STREQUAL thread)
  file(GLOB case_files algos/*.cpp host/*/*.cpp)
  foreach(case_file IN LISTS case_files)
    file(STRINGS ${case_file} tagged_lines REGEX [=[\[threads\]]=])
    if(NOT tagged_lines)
      list(REMOVE_ITEM sources ${case_file})
    endif()
  endforeach()
endif()
add_executable(sluice_tests ${sources})
enable_unity_build(sluice_tests)
target_link_libraries(sluice_tests PRIVATE sluice_common_tests sluice_harness)
target_precompile_headers(sluice_tests PRIVATE support/catch.hpp host/program.hpp)
target_compile_definitions(sluice_tests PRIVATE SLUICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(sluice_tests sluice fake_sluice fake_nvml)
catch_discover_tests(sluice_tests TEST_SPEC "~[chromium]~[promtool]" PROPERTIES TIMEOUT 600)

# These files test limits on size, nesting and rate in-process, so they also run under a memory cap.
# Sanitizers reserve more memory than that.
if(NOT SLUICE_SANITIZE)
  set(limit_tests api api_access block_queue cryptonote ethash_dialects flow_control json
                  kawpow_stratum log scheduler stratum_message stratum_share strings)
  list(TRANSFORM limit_tests REPLACE ".+" "[#\\0_test]")
  list(JOIN limit_tests "," limit_tests)
  add_test(NAME "limits hold under a memory cap of 256 MiB"
           COMMAND prlimit --data=268435456 --stack=2097152 $<TARGET_FILE:sluice_tests>
                   --filenames-as-tags ${limit_tests})
endif()

# A test that is tagged with another program shows as disabled where that program is missing.
if(NOT SLUICE_SANITIZE)
  foreach(tool chromium promtool)
    find_program(${tool}_program ${tool} HINTS ${PROJECT_BINARY_DIR}/tools NO_CACHE)
    string(COMPARE EQUAL ${${tool}_program} ${tool}_program-NOTFOUND is_missing)
    catch_discover_tests(sluice_tests TEST_SPEC [${tool}]
                         PROPERTIES TIMEOUT 300 DISABLED ${is_missing})
  endforeach()
endif()

if(SLUICE_KERNELS)
  set_source_files_properties(nvcc_boundary_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "SLUICE_NM=\"${CMAKE_NM}\";SLUICE_KERNEL_LIBRARY=\"$<TARGET_FILE:sluice_kernels>\"")

  file(GLOB sources CONFIGURE_DEPENDS cuda/*.cpp)
  add_executable(sluice_gpu_tests ${sources})
  target_link_libraries(sluice_gpu_tests PRIVATE sluice_common_tests sluice_kernels)
  target_link_options(sluice_gpu_tests PRIVATE LINKER:--wrap=__cudaRegisterFunction)
  catch_discover_tests(sluice_gpu_tests TEST_PREFIX gpu.
                       PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK gpu TIMEOUT 600)
endif()
