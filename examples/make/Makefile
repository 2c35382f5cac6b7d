# Turns each config into JSON. The depfiles tell Make of every file that cfgc read,
# so editing an imported .proto rebuilds what uses it.
CFGC ?= cfgc
OUT ?= out

JSON := $(patsubst configs/%.txtpb,$(OUT)/%.json,$(wildcard configs/*.txtpb))

.PHONY: all check clean
all: $(JSON)

# cfgc leaves an equal output untouched. Make would then find it stale for ever.
$(OUT)/%.json: configs/%.txtpb | $(OUT)
	$(CFGC) -I schema -o $@ --depfile $(@:.json=.d) $<
	@touch $@

$(OUT):
	mkdir -p $@

check:
	$(CFGC) check -I schema -Werror configs

clean:
	rm -f $(JSON) $(JSON:.json=.d)

# A .proto that an old depfile names may since have been renamed.
%.proto: ;

-include $(JSON:.json=.d)
