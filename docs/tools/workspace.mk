# The Makefile that a page's commands find while the tutorial is built. It rebuilds one sample from
# the lessons as the page has edited them, for the simulator alone.

samples/%: samples/%.cu FORCE
	@rm -f $@
	@build/bin/simcc -Isamples -Isamples/support -Icommon/device -Icommon/harness $< \
	    $(addprefix -Xcompiler ,$(LINK_FLAGS)) build/harness/no_gpu.o build/harness/libharness.a \
	    $(if $(filter 14_equalize 19_convolution,$*),-lpng -lexif) -lm -o $@

help:
	@$(MAKE) --no-print-directory -C common/.. help NVCC=

# It is slow to build, so docs.mk does that once.
with-cub: ;

FORCE:
samples/%.cu: ;
