# Sets CMAKE_CUDA_HOST_COMPILER to the first GCC that nvcc accepts, or fails. nvcc lags GCC by a
# release or more, so that is often not the compiler of the .cpp files.
# `cmake -P` runs the same search; it takes nvcc from CUDACXX.

function(check_nvcc_accepts result compiler)
  execute_process(COMMAND ${nvcc} -ccbin ${compiler} -std=c++20 -x cu -E /dev/null
                  OUTPUT_QUIET ERROR_QUIET RESULT_VARIABLE exit_code)
  if(NOT exit_code EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

if(NOT CMAKE_CUDA_HOST_COMPILER AND NOT DEFINED ENV{CUDAHOSTCXX})
  find_program(nvcc NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin
               NO_CACHE REQUIRED)
  find_program(host_compiler NAMES ${CMAKE_CXX_COMPILER} g++ g++-15 g++-14 g++-13 g++-12
               VALIDATOR check_nvcc_accepts NO_CACHE)
  if(NOT host_compiler)
    message(FATAL_ERROR "${nvcc} accepts none of this machine's compilers. Run scripts/run, which "
                        "installs one, or set CUDAHOSTCXX to a g++ of version 12 or later.")
  endif()
  set(CMAKE_CUDA_HOST_COMPILER ${host_compiler} CACHE FILEPATH "nvcc's host compiler" FORCE)
endif()
