#pragma once

#include "document/document.h"
#include "support/support.h"

void add_hex_tests(void);
void add_opening_tests(void);
void add_text_file_tests(void);
void add_file_tests(void);
void add_stored_tests(void);
void add_branch_tests(void);
