/* Linux's system calls by name. */
#pragma once

#include "isa/instruction.h"
#include "isa/status.h"

/* The number of a call such as "write": x86-64's in 64-bit mode, otherwise i386's. */
PrismStatus prism_syscall_number(const char *name, PrismMode mode, int *number);
