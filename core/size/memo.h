/* Private to this folder: what the tally needs to know of an instruction. Compilers repeat theirs, so most are found
 * here again, and need not be decoded. */
#pragma once

#include "size/report.h"

/* An instruction's bytes without a distance at their end, which differs from place to place. */
typedef struct {
    uint64_t words[2];
} MemoKey;

typedef struct {
    MemoKey key;
    uint8_t shares[PRISM_SHARE_COUNT];
    uint8_t length;
    uint8_t level;
    uint8_t features[PRISM_FORM_FEATURES + 1]; /* up to the first 0 */
    uint16_t mnemonic;
    uint16_t form; /* its index */
    bool may_be_shorter;
} Memo;

typedef struct Memos Memos;

/* `size` is about how many bytes will come. */
Memos *memos_new(size_t size);
void memos_free(Memos *memos);

/* Of the instruction that the bytes start with, or NULL if they start with none. It lasts until the next call. */
const Memo *memos_recall(Memos *memos, const uint8_t *bytes, size_t size, PrismMode mode);
