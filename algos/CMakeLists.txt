file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sluice_algos STATIC ${sources})
set_target_properties(sluice_algos PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(sluice_algos PRIVATE Threads::Threads)

# Hashing is too slow to test without the optimiser, and -O3 only lengthens its compilation.
target_compile_options(sluice_algos PRIVATE -O2)

# Called only after a run-time check of the CPU's features. Without AVX-512 most mining tests run on
# it, and sanitizers would slow its arithmetic in registers eightfold.
set_source_files_properties(primitives/sha256_ni.cpp PROPERTIES
                            COMPILE_OPTIONS "-msha;-mssse3;-fno-sanitize=all")

# Floating-point operations must not be fused. Wide vectors are passed only to inlined functions, so
# the ABI warning does not apply.
set_source_files_properties(cryptonight/cpu_hasher.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-ffp-contract=off;-Wno-psabi")

# Only arithmetic on fixed-size arrays, which takes minutes to compile with sanitizers.
set_source_files_properties(in_register/cpu_hash.cpp chain/cpu_hash.cpp autolykos/algorithm.cpp PROPERTIES
                            COMPILE_OPTIONS "$<IF:$<CONFIG:Debug>,-O1,-O2>;-fno-sanitize=all")

# Wide vectors cross only the boundaries of functions that are inlined, so their ABI is no concern.
# The file is all arithmetic in registers, which under sanitizers is too slow to test with.
set_source_files_properties(in_register/cpu_scanner.cpp PROPERTIES
                            COMPILE_OPTIONS "-Wno-psabi;-fno-sanitize=all")

# Millions of sequential hashes, which would take minutes with sanitizers.
set_source_files_properties(dataset/light_cache.cpp verthash/generator.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-fno-sanitize=all")

# Wide vectors are passed only to inlined functions, so the ABI warning does not apply.
set_property(SOURCE dataset/light_cache.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-psabi)

# Instrumenting every AES block on the stack would slow hashing many times over. The scratchpad is
# on the heap and stays instrumented.
if(SLUICE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE cryptonight/cpu_hasher.cpp APPEND PROPERTY COMPILE_OPTIONS
               --param=asan-stack=0 -fno-sanitize-address-use-after-scope
               -fno-sanitize=null,alignment,pointer-overflow,object-size)
endif()

# Billions of multiplications, which would take minutes with sanitizers.
set_source_files_properties(pearl/tile.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=all")

# Millions of hashes for each nonce, and code that is slow to compile with sanitizers.
set_source_files_properties(equihash/cpu_solver.cpp equihash/leaf_hash.cpp PROPERTIES
                            COMPILE_OPTIONS -fno-sanitize=all)
