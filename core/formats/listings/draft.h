/* Gathers what a listing's lines tell, in any order, and makes a binary of it. Private to this folder. */
#pragma once

#include "formats/listings/listing.h"

/* Each section of an object file counts from 0, so a place is a section and an address in it. */
typedef struct {
    unsigned section; /* the first is 0, which has no heading */
    uint64_t address;
} ListedPlace;

typedef struct {
    PrismListing *listing;
    PrismMode mode;
    unsigned member;  /* of an archive; counts the files that are listed */
    GArray *sections; /* the last is the one that is being listed */
    GByteArray *bytes;
    GArray *runs, *names, *relocations, *remarks;
} ListingDraft;

void draft_init(ListingDraft *draft, PrismListing *listing, PrismMode mode);
void draft_clear(ListingDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ListingDraft, draft_clear)

void draft_begin_section(ListingDraft *draft, const char *name, size_t length);

/* All that follows goes into the last section. */
/* With `follows_zeros`, the bytes between the last and these are zeros that the listing left out. */
void draft_add_bytes(ListingDraft *draft, uint64_t address, const uint8_t *bytes, size_t count, bool follows_zeros);
/* A name that is only mentioned may lie anywhere, and `reach` bytes are known to follow it. */
void draft_add_name(ListingDraft *draft, uint64_t address, const char *name, size_t length, bool is_mention,
                    uint32_t reach);
void draft_add_relocation(ListingDraft *draft, uint64_t address, const PrismRelocation *type, const char *name,
                          size_t length, int64_t addend);
/* Copies its text. */
void draft_add_remark(ListingDraft *draft, PrismRemark remark);

/* Fills the listing. */
bool draft_finish(ListingDraft *draft, GError **error);
