/* Lines copied from a debugger or a disassembler, which puts an address before each instruction. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* "=> 0x401126 <main+4>:", objdump's "  401126:", IDA's ".text:00401126", DEBUG's "0B3D:0100", WinDbg's
 * "00007ff6`a1b21000", or just hex digits. */
typedef struct {
    uint64_t address;
    const char *segment; /* the ".text:" or "0B3D:" before it, or NULL */
    const char *digits;
    const char *end;      /* of all that belongs to it */
    unsigned digit_count; /* 0 if there is none */
    bool has_0x, has_place, has_colon;
} PrismDebuggerAddress;

PrismDebuggerAddress prism_debugger_read_address(const char *text, const char *end);

/* Skips blanks, and the arrows and rules that debuggers draw between their columns. */
const char *prism_debugger_skip_marks(const char *text, const char *end);

/* What stands before the statement, in a line that has no bytes and is read as source. */
typedef struct {
    uint32_t length; /* 0 if the line has none */
    uint64_t address;
    bool may_be_label;
    bool is_heading; /* the line has nothing to read */
} PrismDebuggerPrefix;

/* A line end or a NUL must follow the text. */
PrismDebuggerPrefix prism_debugger_read(const char *text, size_t length);
