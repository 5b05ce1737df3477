/* A recorded run. Step 0 is the state at the start, and step N the state after the Nth instruction. An instruction
 * that fails is the last step. Reading any step takes logarithmic time. */
#pragma once

#include "run/cpu.h"

#include <glib.h>

typedef struct {
    uint64_t address;
    uint32_t length;
    uint8_t role; /* PrismWriteRole */
    size_t data_at;
} PrismWrite;

#define PRISM_NEVER G_MAXUINT /* in place of a step */

typedef struct PrismTrace PrismTrace;

/* Recording: add the memory, then the writes that set up the call (if any), then step 0. For each instruction, add
 * its writes and then its step. Finish before reading. */
PrismTrace *prism_trace_new(void);
void prism_trace_free(PrismTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismTrace, prism_trace_free)

/* Memory as it is at the start: a copy of `length` bytes, and zeros from there up to `size`. */
void prism_trace_add_memory(PrismTrace *trace, uint64_t address, uint64_t size, const void *bytes, size_t length);
void prism_trace_add_write(PrismTrace *trace, uint64_t address, const void *bytes, size_t length, unsigned role);
/* `output_length` counts all output so far. */
void prism_trace_add_step(PrismTrace *trace, const PrismCpu *cpu, size_t output_length);
void prism_trace_finish(PrismTrace *trace);

/* The number of the last step. */
unsigned prism_trace_length(const PrismTrace *trace);

void prism_trace_cpu(const PrismTrace *trace, unsigned step, PrismCpu *cpu);
/* The same, but only up to gs_base, and so quicker. */
void prism_trace_general(const PrismTrace *trace, unsigned step, PrismCpu *cpu);
/* One word of that alone: by its index, which for a general register is its number, or by its member's name. */
uint64_t prism_trace_word(const PrismTrace *trace, unsigned step, size_t index);
#define PRISM_TRACE_WORD(trace, step, member) prism_trace_word(trace, step, offsetof(PrismCpu, member) / 8)

size_t prism_trace_output_length(const PrismTrace *trace, unsigned step);

/* Where the instruction after that step lies in memory: pc, plus cs × 16 once set_real_mode() has been called. */
uint64_t prism_trace_next_address(const PrismTrace *trace, unsigned step);
void prism_trace_set_real_mode(PrismTrace *trace);

/* The writes of one step, and the bytes of one of them. */
const PrismWrite *prism_trace_writes(const PrismTrace *trace, unsigned step, unsigned *count);
const uint8_t *prism_trace_written(const PrismTrace *trace, const PrismWrite *write);

/* Copies memory as it is after that step. Returns how many bytes, from the first, lie in memory that was added
 * or has been written. */
size_t prism_trace_read(const PrismTrace *trace, unsigned step, uint64_t address, void *bytes, size_t length);

/* The PrismWriteRole of the last write to that byte. */
unsigned prism_trace_role(const PrismTrace *trace, unsigned step, uint64_t address);

/* The last step, up to that one, that left anything in these bytes, even by popping them; or PRISM_NEVER. */
unsigned prism_trace_last_write(const PrismTrace *trace, unsigned step, uint64_t address, size_t length);
