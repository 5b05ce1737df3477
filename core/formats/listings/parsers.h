/* The kinds of listing. Each takes a text with plain line ends. Private to this folder. */
#pragma once

#include "formats/hex-reader.h"
#include "formats/listings/draft.h"

/* rows.c: the lines that perf passes on from objdump. Each starts at `line->at`. */
/* Reads "Disassembly of section .text:" or "0000000000001060 <main>:", if it is one. `draft` may be NULL. */
bool rows_read_heading(ListingDraft *draft, const HexReader *line);
/* Whether it is "1060:" and more. `has_bytes` says whether those come next. */
bool rows_starts_row(const HexReader *line, uint64_t *address, bool *has_bytes);
/* Adds the name in "call 1030 <puts@plt>" or in "# 4040 <table+0x8>". */
void rows_read_mention(ListingDraft *draft, const char *text, const char *end);
/* Reads a row that has bytes. Returns the rest of its line, or NULL after an error. */
const char *rows_read_bytes(ListingDraft *draft, const HexReader *line, unsigned number, bool follows_zeros,
                            GError **error);

bool objdump_recognize(const char *text);
bool objdump_read(ListingDraft *draft, const char *text, GError **error);

bool perf_recognize(const char *text);
bool perf_read(ListingDraft *draft, const char *text, GError **error);
