# A family's kernel_template.cu goes into the program as the text of its PTX, for the oldest GPUs that
# the toolkit knows. The driver compiles it for the GPU at hand, with each program spliced in.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${ptx} text)
  # A driver refuses a version that is newer than itself, and the kernels need nothing new.
  string(REGEX REPLACE "\n\\.version [0-9.]+" "\n.version 7.0" text "${text}")
  file(WRITE ${output} "namespace sluice::gpu { const char* get_${family}_ptx_template() {"
                       " return R\"ptx(${text})ptx\"; } }\n")
  return()
endif()

# Defines `const char* get_FAMILY_ptx_template()` in `target`.
function(embed_ptx_template target family)
  list_known_architectures(known)
  list(GET known 0 oldest)
  set(kernel ${family}_kernel)
  add_library(${kernel} OBJECT ${family}/kernel_template.cu)
  set_target_properties(${kernel} PROPERTIES
                        CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES ${oldest}-virtual)
  target_compile_options(${kernel} PRIVATE -Wno-deprecated-gpu-targets)

  set(source ${CMAKE_CURRENT_BINARY_DIR}/${family}_ptx.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${kernel} $<TARGET_OBJECTS:${kernel}>
    COMMAND ${CMAKE_COMMAND} -D family=${family} -D ptx=$<TARGET_OBJECTS:${kernel}>
            -D output=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
