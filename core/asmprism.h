/* libasmprism: an x86 encoder, decoder and emitter. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/spell.h"
#include "isa/syscall.h"
#include "jit/context.h"

#ifdef __cplusplus
}
#endif
