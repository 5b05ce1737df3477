#include "formats/listings/listing.h"

#include "formats/hex-reader.h"
#include "formats/listings/oops.h"
#include "formats/listings/parsers.h"

void prism_listing_clear(PrismListing *listing)
{
    g_clear_pointer(&listing->binary, prism_binary_unref);
    g_clear_pointer(&listing->remarks, g_array_unref);
    g_clear_pointer(&listing->texts, g_string_chunk_free);
    if (listing->source)
        g_string_free(g_steal_pointer(&listing->source), TRUE);
}

/* Without what a web page or a terminal adds: no-break spaces, colours, and blanks at the ends of lines. */
static char *copy_plainly(const char *text)
{
    char *copy = copy_text(text, -1, G_MAXSSIZE), *end = copy;
    for (const char *at = copy;; at++) {
        if (at[0] == '\033' && at[1] == '[' && at[2 + strspn(at + 2, "0123456789;")] == 'm') {
            at = strchr(at, 'm');
            continue;
        }
        while ((*at == '\n' || !*at) && end > copy && strchr(" \t\r", end[-1]))
            end--;
        bool is_no_break = at[0] == '\xc2' && at[1] == '\xa0';
        if (!(*end++ = is_no_break ? ' ' : *at))
            return copy;
        at += is_no_break;
    }
}

bool prism_listing_recognize(const char *text)
{
    /* Each has one of these, which spares most texts the search. */
    static const char *const signs[] = {"<", "Code:", "Percent", "│", " : ", "R_"};
    size_t sign = 0;
    while (sign < G_N_ELEMENTS(signs) && !strstr(text, signs[sign]))
        sign++;
    if (sign == G_N_ELEMENTS(signs))
        return false;
    g_autofree char *plain = copy_plainly(text);
    return oops_find_code(plain, 0, &(KernelCode){0}) || perf_recognize(plain) || objdump_recognize(plain);
}

bool prism_listing_read(const char *text, PrismMode mode, PrismListing *listing, GError **error)
{
    g_autofree char *plain = copy_plainly(text);
    *listing = (PrismListing){.remarks = g_array_new(FALSE, FALSE, sizeof(PrismRemark)), g_string_chunk_new(1 << 12)};
    g_auto(ListingDraft) draft;
    draft_init(&draft, listing, mode);
    KernelCode code;
    if (oops_find_code(plain, mode, &code))
        oops_add_code(&draft, &code);
    else if (!(perf_recognize(plain) ? perf_read(&draft, plain, error) : objdump_read(&draft, plain, error)))
        return false;
    return listing->source || draft_finish(&draft, error);
}
