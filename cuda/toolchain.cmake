# Turns CUDA on, for the GPUs in this machine unless CMAKE_CUDA_ARCHITECTURES names others.

# Those that the compiler knows, oldest first.
function(list_known_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-arch OUTPUT_VARIABLE listed)
  string(REGEX MATCHALL "[0-9]+" known "${listed}")
  list(SORT known COMPARE NATURAL)
  set(${result} ${known} PARENT_SCOPE)
endfunction()

# Machine code for each kind of GPU that fits an x86-64 machine, and the newest one's PTX for GPUs
# to come. CMake's own meaning of "all" is a fixed list, which a newer toolkit has outgrown.
function(list_all_architectures result)
  list_known_architectures(known)
  list(REMOVE_ITEM known 53 62 72 87 88 101 110 121) # These come only beside an Arm processor.
  list(REMOVE_ITEM known 52 89 103) # These run the code of 50, 86 and 100.
  list(POP_BACK known newest)
  list(TRANSFORM known APPEND -real)
  set(${result} ${known} ${newest} PARENT_SCOPE)
endfunction()

# The architectures to build for the GPUs that nvidia-smi lists.
function(list_installed_architectures result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities ERROR_QUIET RESULT_VARIABLE failed)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${capabilities}")
  list(TRANSFORM gpus REPLACE "\\." "")
  if(failed OR NOT gpus)
    # The oldest that every supported toolkit knows. Its PTX runs on all later GPUs.
    set(gpus 75)
  endif()

  list_known_architectures(known)
  foreach(gpu IN LISTS gpus)
    # A GPU newer than the toolkit gets the newest PTX, which its driver compiles.
    unset(nearest)
    foreach(architecture IN LISTS known)
      if(architecture LESS_EQUAL gpu)
        set(nearest ${architecture})
      endif()
    endforeach()
    if(NOT DEFINED nearest)
      message(FATAL_ERROR "This CUDA toolkit has dropped your sm_${gpu} GPU: use CUDA 12.9")
    endif()
    list(APPEND chosen ${nearest})
  endforeach()
  list(REMOVE_DUPLICATES chosen)
  set(${result} ${chosen} PARENT_SCOPE)
endfunction()

# An empty cache entry keeps CMake from storing a default, so a GPU added later is picked up.
set(CMAKE_CUDA_ARCHITECTURES "$ENV{CUDAARCHS}" CACHE STRING "Empty: those of this machine's GPUs")
set(requested "${CMAKE_CUDA_ARCHITECTURES}")
set(CMAKE_CUDA_ARCHITECTURES OFF)
include(${CMAKE_CURRENT_LIST_DIR}/host_compiler.cmake)
enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.4)
  message(FATAL_ERROR "sluice needs CUDA 12.4 or later, not ${CMAKE_CUDA_COMPILER_VERSION}")
endif()
if(requested STREQUAL "all")
  list_all_architectures(CMAKE_CUDA_ARCHITECTURES)
elseif(requested)
  set(CMAKE_CUDA_ARCHITECTURES ${requested})
else()
  list_installed_architectures(CMAKE_CUDA_ARCHITECTURES)
endif()
message(STATUS "CUDA architectures: ${CMAKE_CUDA_ARCHITECTURES}")

# The program links the C++ compiler's libstdc++, never the older one of nvcc's host compiler.
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "")
set(CMAKE_CUDA_IMPLICIT_LINK_LIBRARIES "")
set(CMAKE_CUDA_RUNTIME_LIBRARY None)

set(CMAKE_CUDA_FLAGS_RELEASE "-O1 -DNDEBUG") # The level of the host code, which only launches.
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_INCLUDES OFF)
# Diagnostics 20011 to 20014: a call to host code from device code, which nvcc would drop silently.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-diag-error=20011,20013,20014>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
