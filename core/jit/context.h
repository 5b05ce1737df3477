/* The emitter: append instructions to a context, then finalize it into a function. docs/library.md is its manual.
 * A call that fails leaves the bytes and the trace as they were. */
#pragma once

#include "codec/encoding.h"
#include "isa/status.h"
#include "jit/convention.h"
#include "jit/operands.h"

#define PRISM_DEFAULT_SIZE_LIMIT (64 << 20)

typedef struct PrismContext PrismContext;

/* NULL if memory runs out. Every call answers a NULL context with PRISM_ERROR_NO_MEMORY. */
PrismContext *prism_context_new(PrismMode mode);
void prism_context_free(PrismContext *context);

/* Empties the context for another function, and keeps its memory. Its labels are no longer valid. */
void prism_context_reset(PrismContext *context);

/* In bytes, up to 2 GiB less one: the reach of a branch. */
PrismStatus prism_context_set_size_limit(PrismContext *context, size_t limit);

/* The first refusal since the context was made or reset, so that a run of calls can be checked once. */
PrismStatus prism_context_error(const PrismContext *context);

/* Valid until the next call that changes the context. A distance to a label not yet bound is 0. */
const uint8_t *prism_context_bytes(const PrismContext *context, size_t *size);

/* prism_emit(context, mnemonic, operand...), with up to five operands. */
#define prism_emit(...)                                                                                                \
    PRISM_EIGHTH(__VA_ARGS__, prism_emit5, prism_emit4, prism_emit3, prism_emit2, prism_emit1, prism_emit0, -)         \
    (__VA_ARGS__)
#define PRISM_EIGHTH(a, b, c, d, e, f, g, h, ...) h

PrismStatus prism_emit0(PrismContext *context, PrismMnemonic mnemonic);
PrismStatus prism_emit1(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a);
PrismStatus prism_emit2(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b);
PrismStatus prism_emit3(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b, PrismOperand c);
PrismStatus prism_emit4(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b, PrismOperand c,
                        PrismOperand d);
PrismStatus prism_emit5(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b, PrismOperand c,
                        PrismOperand d, PrismOperand e);

/* For an instruction with prefixes, a mask or hints. */
PrismStatus prism_emit_instruction(PrismContext *context, const PrismInstruction *instruction);

PrismStatus prism_emit_data(PrismContext *context, const void *data, size_t size);

/* Calls a function of this process at any distance: "mov r11, address", then "call r11". */
PrismStatus prism_emit_call(PrismContext *context, const char *symbol);
PrismStatus prism_emit_call_address(PrismContext *context, uintptr_t address);

PrismStatus prism_emit_prologue(PrismContext *context, const PrismFrame *frame);
PrismStatus prism_emit_epilogue(PrismContext *context, const PrismFrame *frame);

typedef struct {
    uint32_t id;
} PrismLabel;

/* If memory runs out, the label is one that every call refuses. */
PrismLabel prism_label_new(PrismContext *context);

/* Puts the label at the next byte. Fails if a short branch that waits for it cannot reach that far. */
PrismStatus prism_label_bind(PrismContext *context, PrismLabel label);

/* A name for prism_context_write(), which is copied. A label may have several, and get them after finalizing. */
PrismStatus prism_label_set_name(PrismContext *context, PrismLabel label, const char *name);

/* A branch's target. Backwards it is short if that reaches; forwards it is near, unless prism_sized(1, …). */
static inline PrismOperand prism_target(PrismLabel label)
{
    PrismOperand operand = prism_operand(PRISM_OPERAND_TARGET, 0, (int64_t)((uint64_t)label.id << 32));
    operand.flags = PRISM_VALUE_IS_LABEL;
    return operand;
}

/* The memory at a label plus an offset, reached from rip. */
static inline PrismOperand prism_mem_at(PrismLabel label, int32_t offset)
{
    PrismOperand operand = prism_mem(PRISM_RIP, (int64_t)((uint64_t)label.id << 32 | (uint32_t)offset));
    operand.flags = PRISM_VALUE_IS_LABEL;
    return operand;
}

typedef struct {
    size_t offset;
    PrismInstruction instruction; /* as the bytes read; a target is an offset into them */
    PrismEncoding encoding;       /* with the form chosen */
    unsigned field_count;
    PrismField fields[PRISM_MAX_LENGTH];
} PrismTraceEntry;

/* A copy with one entry for each instruction, which the caller releases with free(). */
PrismStatus prism_context_trace(const PrismContext *context, PrismTraceEntry **entries, size_t *count);

/* Writes the bytes and the labels' names as an ELF object file, which AsmPrism and objdump open. */
PrismStatus prism_context_write(const PrismContext *context, const char *path);

typedef int64_t (*PrismFunction)(void);

/* For code that takes arguments: PRISM_FUNCTION_AS(int64_t (*)(int64_t), function)(7). */
#define PRISM_FUNCTION_AS(type, function) ((type)(void (*)(void))(function))

/* Copies the bytes to executable memory. The function outlives the context, which takes nothing more until reset. */
PrismStatus prism_finalize(PrismContext *context, PrismFunction *function);
void prism_function_free(PrismFunction function);
