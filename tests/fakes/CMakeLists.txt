set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fakes)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fakes)

# The linker takes what it finds here, and so never reaches for cuda/.
add_executable(fake_sluice ${PROJECT_SOURCE_DIR}/host/main.cpp gpus.cpp system_calls.cpp)
target_link_libraries(fake_sluice PRIVATE sluice_host ${CMAKE_DL_LIBS})
set_target_properties(fake_sluice PROPERTIES OUTPUT_NAME sluice)

add_library(fake_nvml SHARED nvml.cpp)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1)
