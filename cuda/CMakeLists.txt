if(NOT SLUICE_KERNELS)
  add_library(sluice_cuda STATIC no_kernels.cpp)
  target_link_libraries(sluice_cuda PUBLIC sluice_algos)
  return()
endif()

# nvcc and its host compiler build only the .cu files. They export kernels and Thrust calls, and
# exchange only plain data with the rest of the program: see docs/architecture.md.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.cu)
list(FILTER kernel_sources EXCLUDE REGEX [[/kernel_template\.cu$]])

# On GeForce GPUs the FP64 pipe has a 32nd of the FP32 rate or less, so its kernels cannot gain.
set(builds_double_kernels 1)
if(NOT CMAKE_CUDA_ARCHITECTURES MATCHES "(^|;)(60|70|80|90|100)|native|all")
  set(builds_double_kernels 0)
  list(FILTER kernel_sources EXCLUDE REGEX [[/double_[a-z]+\.cu$]])
endif()

list(FILTER kernel_sources EXCLUDE REGEX [[/hopper_[a-z]+\.cu$]])
add_library(sluice_kernels STATIC ${kernel_sources})
target_link_libraries(sluice_kernels PUBLIC CUDA::cudart_static)

# Hopper's own instructions need the architecture 90a, whose code runs on no other GPU.
set(builds_hopper_kernels 0)
if(CMAKE_CUDA_ARCHITECTURES MATCHES "(^|;)90|native|all")
  set(builds_hopper_kernels 1)
  add_library(sluice_hopper_kernels OBJECT pearl/hopper_kernel.cu)
  set_target_properties(sluice_hopper_kernels PROPERTIES CUDA_ARCHITECTURES 90a-real)
  target_sources(sluice_kernels PRIVATE $<TARGET_OBJECTS:sluice_hopper_kernels>)
endif()

# nvcc parses the headers of each translation unit three times, which takes 6 to 10 s. These
# groups share their headers, and none takes longer than the largest single file.
function(group_kernel_sources group)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()
set_target_properties(sluice_kernels PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
group_kernel_sources(thrust thrust/*.cu)
group_kernel_sources(in_register in_register/integer_kernels.cu in_register/multiply_add_kernels.cu)
group_kernel_sources(lookup chain/table_stages.cu chain/memory_stages.cu dataset/kernels.cu
                     ethash/kernels.cu fishhash/kernels.cu ghostrider/kernels.cu lyra2z330/kernels.cu
                     runtime/probe.cu)
group_kernel_sources(lane_pair autolykos/kernels.cu verthash/kernels.cu)
group_kernel_sources(pearl pearl/mma_kernel.cu pearl/operand_kernels.cu)
group_kernel_sources(double */double_*.cu)

# CryptoNight's floats are rounded after every operation.
set_source_files_properties(cryptonight/kernels.cu PROPERTIES COMPILE_OPTIONS -fmad=false)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX [[/no_kernels\.cpp$]])
add_library(sluice_cuda STATIC ${sources})
include(ptx_template.cmake)
embed_ptx_template(sluice_cuda cryptonight)
embed_ptx_template(sluice_cuda progpow)
set_target_properties(sluice_cuda PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(sluice_cuda PRIVATE SLUICE_DOUBLE_KERNELS=${builds_double_kernels}
                                               SLUICE_HOPPER_KERNELS=${builds_hopper_kernels})
target_compile_options(sluice_cuda PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(sluice_cuda PUBLIC sluice_algos PRIVATE sluice_kernels ${CMAKE_DL_LIBS})

# The .cu files report errors through `check_cuda_error`.
target_link_libraries(sluice_kernels INTERFACE $<LINK_ONLY:sluice_cuda>)
