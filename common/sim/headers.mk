# The stand-ins for CUDA's headers. Those that only include another are made here.

SIM_INCLUDE := $(SIM_HOME)/include
WRITTEN_HEADERS := $(patsubst common/sim/%,$(SIM_HOME)/%,$(shell find common/sim/include -type f))

$(WRITTEN_HEADERS): $(SIM_HOME)/%: common/sim/%
	@mkdir -p $(@D)
	@cp $< $@

# $(call forward,NAMES,HEADER[,removed]): each of the names includes the header.
define forward
FORWARDING_HEADERS += $(addprefix $(SIM_INCLUDE)/,$(1))
$(addprefix $(SIM_INCLUDE)/,$(1)): common/sim/headers.mk
	@mkdir -p $$(@D)
	@echo '#include <$(strip $(2))>' >$$@
	$(if $(3),@echo '#warning "CUDA 13 has removed this header; use <$(strip $(2))>"' >>$$@)
endef

$(eval $(call forward,$(addsuffix .h,builtin_types channel_descriptor common_functions \
    cuda_device_runtime_api cuda_occupancy cuda_profiler_api cuda_stdint device_atomic_functions \
    device_double_functions device_functions device_launch_parameters device_types host_config \
    host_defines math_functions sm_20_atomic_functions sm_20_intrinsics sm_30_intrinsics \
    sm_32_atomic_functions sm_32_intrinsics sm_35_atomic_functions sm_35_intrinsics \
    sm_60_atomic_functions sm_61_intrinsics surface_types vector_functions),cuda_runtime.h))
$(eval $(call forward,cuda_texture_types.h surface_functions.h texture_fetch_functions.h, \
    cuda_runtime.h,removed))
$(eval $(call forward,driver_functions.h library_types.h,driver_types.h))
$(eval $(call forward,cudaProfiler.h cudaTypedefs.h,cuda.h))
$(eval $(call forward,$(addsuffix .h,cudnn cufft cufftXt cusparse cusparse_v2 cusolverDn cusolverSp \
    cusolver_common cutensor nccl npp nppi npps nppcore nppdefs nvrtc nvjpeg),simcc/other_libraries.h))
$(eval $(call forward,cuda_pipeline_primitives.h,cuda_pipeline.h))
$(eval $(call forward,cublas.h cublas_api.h cublasXt.h,cublas_v2.h))
$(eval $(call forward,curand_normal.h curand_uniform.h curand_mtgp32_host.h curand_mtgp32dc_p_11213.h, \
    curand_kernel.h))
$(eval $(call forward,nvtx3/nvToolsExtCuda.h nvtx3/nvToolsExtCudaRt.h,nvtx3/nvToolsExt.h))
$(eval $(call forward,nvToolsExt.h nvToolsExtCuda.h nvToolsExtCudaRt.h,nvtx3/nvToolsExt.h,removed))
$(eval $(call forward,cuda/std/atomic,cuda/atomic))
$(eval $(call forward,cuda/std/barrier cuda/latch cuda/std/latch,cuda/barrier))
$(eval $(call forward,cuda/std/semaphore,cuda/semaphore))

# Every use of CUB reads <cuda/ptx>. These parts, which it does not need, are a fifth of the text.
$(eval $(call forward,$(patsubst %,cuda/__ptx/instructions/%.h,ld st cp_async_bulk_tensor \
    cp_reduce_async_bulk cp_reduce_async_bulk_tensor $(addprefix multimem_,ld_reduce red st) \
    $(addprefix tcgen05_,alloc commit cp fence ld mma mma_ws shift st wait)),cuda_runtime.h))

# CUB includes these, and does without what they hold: calls to the driver API.
$(eval $(call forward,$(patsubst %,cuda/__memory/%.h,is_pointer_accessible ptr_in_range \
    ranges_overlap),cuda_runtime.h))

# With no toolkit, each of these is the C++ library's header of the same name.
STANDARD_HEADERS := $(addprefix $(SIM_INCLUDE)/without_toolkit/cuda/std/,algorithm array bit \
    bitset cassert ccomplex cfloat chrono climits cmath complex concepts cstddef cstdint cstdlib \
    cstring ctime functional initializer_list iterator limits memory numbers numeric optional \
    ratio span tuple type_traits utility variant version)

$(STANDARD_HEADERS): common/sim/headers.mk
	@mkdir -p $(@D)
	@printf '#include <%s>\n' $(@F) cuda/simcc_standard.h >$@

SIM_HEADERS := $(WRITTEN_HEADERS) $(FORWARDING_HEADERS) $(STANDARD_HEADERS)

# A stand-in that an earlier version left in the build would hide the real header.
$(shell rm -f $(filter-out $(SIM_HEADERS),$(shell find $(SIM_INCLUDE) -type f 2>/dev/null)))
