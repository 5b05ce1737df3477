/* The functions of a small register machine, and two compilers for them that emit the same instructions. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    OP_LOAD,
    OP_STORE,
    OP_CONSTANT,
    OP_ADD,
    OP_SCALE,
    OP_ELEMENT,
    OP_LESS,
    OP_GUARD, /* leaves the function if a slot has the wrong tag */
    OP_SKIP,  /* over the next few operations */
    OP_LOOP,
    OP_FLOAT,
    OP_CONVERT,
    OP_CALL,
    OP_COUNT,
} Opcode;

typedef struct {
    Opcode code;
    unsigned a, b; /* registers, from 8 to 15 */
    int value;
} Operation;

typedef struct {
    const Operation *operations;
    size_t functions, length;
    bool validates; /* AsmJit checks each instruction, as we always do */
    size_t bytes;   /* that the latest compiler made */
} Bytecode;

#define SKIPPED_OPERATIONS 3
#define HELPER_ADDRESS INT64_C(0x7f1234567890)

void compile_with_asmprism(void *data);
void compile_with_asmjit(void *data);

#ifdef __cplusplus
}
#endif
