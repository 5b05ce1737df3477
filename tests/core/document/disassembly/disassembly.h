#pragma once

#include "document/document.h"
#include "formats/compiled/compiled.h"
#include "program/disassemble.h"
#include "support/support.h"

#define SYNTAX_COUNT 4

/* Runs a shell command in the test's folder, and returns what it prints. It must succeed. */
G_GNUC_PRINTF(1, 2) char *shell(const char *format, ...);
PrismBinary *read_binary(const char *path);

/* Fails the test unless the text assembles without a problem to the binary's bytes, each at its address, with a
 * placeholder exactly where the binary has a relocation. Returns the program. */
PrismProgram *assert_comes_back(const PrismBinary *binary, const PrismExcerpt *excerpt);
/* The same for all code and for each `step`th function, in every syntax. */
void assert_all_comes_back(const PrismBinary *binary, unsigned step);

/* Fails the test unless the pattern is found. ^ and $ go by lines. */
void assert_says(const char *text, const char *pattern);

void add_name_tests(void);
void add_object_tests(void);
void add_listing_tests(void);
