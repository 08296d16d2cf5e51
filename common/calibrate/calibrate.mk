# `make calibrate`: measures the GPU that is present, and writes a file for SIMCC_CARD.

CARD_FILE := my_gpu.card
CALIBRATE := $(BUILD)/calibrate/calibrate

.PHONY: calibrate
calibrate: export TO = $(call with_home,$(CARD_FILE))
calibrate: $(if $(NVCC),$(CALIBRATE)) ## measure the GPU, and write a card for SIMCC_CARD (CARD_FILE=my_gpu.card)
	@test -n '$(NVCC)' || { echo 'make calibrate needs nvcc and a GPU; nvcc was not found.' >&2; exit 3; }
	@$(CALIBRATE) >$(CALIBRATE).card
	@cp -T $(CALIBRATE).card "$$TO"
	@echo "Wrote $$TO. To estimate times for this GPU, set SIMCC_CARD to that file."

$(CALIBRATE): common/calibrate/calibrate.cu $(wildcard common/calibrate/*.cuh) $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,nvcc) $(NVCC) $(NVCC_FLAGS) $< -o $@
