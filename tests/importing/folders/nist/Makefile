CFLAGS = -O2 -Werror \
	-DTAG=24 # the tag's bytes
ifdef DEBUG
CFLAGS += -UTAG
endif
