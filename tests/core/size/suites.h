#pragma once

#include "size/measure.h"
#include "support/support.h"

void add_program_sizes(void);
void add_binary_sizes(void);
void add_overlap_tests(void);

/* Holds the file's report against Zydis's reading of its code, and prints both. */
bool agrees_with_zydis(const char *path);
