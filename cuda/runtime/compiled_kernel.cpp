#include "cuda/runtime/compiled_kernel.hpp"

#include <dlfcn.h>
#include <malloc.h>

#include <stdexcept>

namespace sluice::gpu {
namespace {

/// Resolves `name` at run time, so that the program starts on a machine without a driver.
void* load_driver_function(const char* name) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr)
    throw std::runtime_error(std::string{"cannot load "} + name + " from libcuda.so.1");
  return function;
}

#define SLUICE_STRINGIFY(name) #name
#define SLUICE_DRIVER(name) \
  reinterpret_cast<decltype(&(name))>(load_driver_function(SLUICE_STRINGIFY(name)))

/// CUresult and cudaError_t use the same numeric codes.
void check_driver_result(CUresult result, const char* call) {
  check_cuda_error(static_cast<cudaError_t>(result), call);
}

CUmodule load_module(const Cubin& cubin) {
  CUmodule module = nullptr;
  check_driver_result(SLUICE_DRIVER(cuModuleLoadData)(&module, cubin.data()), "cuModuleLoadData");
  return module;
}

}  // namespace

// cuModuleLoadData would compile PTX too, but it blocks every launch while it does.
Cubin compile_ptx(std::string ptx, std::initializer_list<PtxSubstitution> substitutions) {
  for (const auto& [placeholder, text] : substitutions) {
    for (std::size_t offset = ptx.find(placeholder); offset != std::string::npos;
         offset = ptx.find(placeholder, offset + text.size())) {
      ptx.replace(offset, placeholder.size(), text);
    }
  }
  CUlinkState link_state = nullptr;
  check_driver_result(SLUICE_DRIVER(cuLinkCreate)(0, nullptr, nullptr, &link_state),
                      "cuLinkCreate");
  std::unique_ptr<CUlinkState_st, decltype(&cuLinkDestroy)> link_guard{
      link_state, SLUICE_DRIVER(cuLinkDestroy)};
  check_driver_result(
      SLUICE_DRIVER(cuLinkAddData)(link_state, CU_JIT_INPUT_PTX, ptx.data(), ptx.size() + 1,
                                   "template.ptx", 0, nullptr, nullptr),
      "cuLinkAddData");
  void* cubin = nullptr;  // NOLINT(misc-const-correctness): the driver sets it
  std::size_t cubin_bytes = 0;
  check_driver_result(SLUICE_DRIVER(cuLinkComplete)(link_state, &cubin, &cubin_bytes),
                      "cuLinkComplete");
  const auto* const bytes = static_cast<const char*>(cubin);
  Cubin result{bytes, bytes + cubin_bytes};
  link_guard.reset();
  malloc_trim(0);  // Else the heap of each thread that has run the compiler keeps its peak size.
  return result;
}

CompiledKernel::CompiledKernel(const Cubin& cubin, const char* name, u32 shared_bytes)
    : module_(load_module(cubin)), shared_bytes_(shared_bytes) {
  check_driver_result(SLUICE_DRIVER(cuModuleGetFunction)(&function_, module_.get(), name),
                      "cuModuleGetFunction");
  check_driver_result(
      SLUICE_DRIVER(cuFuncSetAttribute)(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                        static_cast<int>(shared_bytes)),
      "cuFuncSetAttribute");
}

void CompiledKernel::ModuleDeleter::operator()(CUmodule module) const {
  SLUICE_DRIVER(cuModuleUnload)(module);
}

void CompiledKernel::launch_untyped_kernel(const Stream& stream, u32 block_count, u32 block_threads,
                                           void** parameters) const {
  static const auto driver_launch = SLUICE_DRIVER(cuLaunchKernel);
  check_driver_result(driver_launch(function_, block_count, 1, 1, block_threads, 1, 1,
                                    shared_bytes_, stream.get(), parameters, nullptr),
                      "cuLaunchKernel");
}

}  // namespace sluice::gpu
