#include "size/tally.h"

#include "codec/decode.h"
#include "size/memo.h"
#include "size/shorter.h"

struct Tally {
    PrismSizeReport *report;
    PrismSizeTotals open; /* since the last tally_close() */
    bool is_unreachable;  /* nothing runs on into the next byte */
    Memos *memos;
    struct {
        uint32_t count, bytes;
    } mnemonics[PRISM_MNEMONIC_COUNT];
    PrismSizeGroup features[PRISM_FEATURE_COUNT];
    GHashTable *shorter; /* PrismSizeGroup by the two forms */
    const void *longest_forms[PRISM_SIZE_LONGEST + 1];
    unsigned long_enough; /* a length that can still be among the longest */
};

/* The instruction in hand. */
typedef struct {
    const CodeStretch *stretch;
    uint64_t address;
    const uint8_t *bytes;
    const Memo *memo;
} Counted;

Tally *tally_new(size_t size)
{
    Tally *tally = g_new0(Tally, 1);
    tally->report = prism_size_report_new();
    tally->memos = memos_new(size);
    tally->shorter = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return tally;
}

static PrismSizeExample example_of(const Counted *counted)
{
    const CodeStretch *stretch = counted->stretch;
    PrismSizeExample example = {counted->address, stretch->line, stretch->mode, counted->memo->length};
    memcpy(example.bytes, counted->bytes, example.length);
    return example;
}

static void join_group(PrismSizeGroup *group, const Counted *counted, unsigned bytes, bool is_example)
{
    if (is_example && group->example_count < PRISM_SIZE_EXAMPLES)
        group->examples[group->example_count++] = example_of(counted);
    group->count++;
    group->bytes += bytes;
}

static PrismSizeGroup *shorter_group(Tally *tally, gpointer forms)
{
    PrismSizeGroup *group = g_hash_table_lookup(tally->shorter, forms);
    if (!group)
        g_hash_table_insert(tally->shorter, forms, group = g_new0(PrismSizeGroup, 1));
    return group;
}

static void count_saving(Tally *tally, const Counted *counted)
{
    const CodeStretch *stretch = counted->stretch;
    PrismInstruction instruction;
    PrismEncoding encoding;
    PrismShortening found;
    if (prism_decode(counted->bytes, counted->memo->length, stretch->mode, counted->address, &instruction, &encoding) !=
            PRISM_OK ||
        !prism_shorten(&instruction, &encoding, counted->address, &found))
        return;
    if (found.drops_prefix || !stretch->is_free(stretch, counted->address, &instruction, &encoding, &found.encoding)) {
        tally->report->excused++;
        return;
    }
    PrismSizeGroup *group = shorter_group(
        tally, GSIZE_TO_POINTER((size_t)counted->memo->form * PRISM_FORM_COUNT + found.encoding.form - prism_forms));
    group->name = prism_mnemonics[instruction.mnemonic].name;
    unsigned saving = encoding.length - found.encoding.length;
    join_group(group, counted, saving, true);
    tally->open.shortenable++;
    tally->open.savings += saving;
}

/* It takes the place of a shorter one of its form, or else of the last. */
static void count_long(Tally *tally, PrismSizeExample example, const void *form)
{
    GArray *longest = tally->report->longest;
    unsigned at = 0;
    while (at < longest->len && tally->longest_forms[at] != form)
        at++;
    if (at == longest->len)
        g_array_set_size(longest, at + 1);
    PrismSizeExample *all = (PrismSizeExample *)longest->data;
    if (all[at].length >= example.length)
        return;
    for (; at > 0 && all[at - 1].length < example.length; at--) {
        all[at] = all[at - 1];
        tally->longest_forms[at] = tally->longest_forms[at - 1];
    }
    all[at] = example;
    tally->longest_forms[at] = form;
    if (longest->len >= PRISM_SIZE_LONGEST) {
        g_array_set_size(longest, PRISM_SIZE_LONGEST);
        tally->long_enough = all[PRISM_SIZE_LONGEST - 1].length + 1;
    }
}

static void count_mnemonic(Tally *tally, const Memo *memo)
{
    tally->open.instructions++;
    tally->mnemonics[memo->mnemonic].count++;
    tally->mnemonics[memo->mnemonic].bytes += memo->length;
}

static void count_instruction(Tally *tally, const Counted *counted)
{
    PrismSizeTotals *totals = &tally->open;
    const Memo *memo = counted->memo;
    unsigned length = memo->length, mnemonic = memo->mnemonic;
    count_mnemonic(tally, memo);
    if (mnemonic == PRISM_INT3 && tally->is_unreachable) {
        totals->shares[PRISM_SHARE_PADDING] += length;
        return;
    }

    for (unsigned share = 0; share < PRISM_SHARE_COUNT; share++)
        totals->shares[share] += memo->shares[share];
    totals->level = MAX(totals->level, memo->level);
    for (unsigned i = 0; i < sizeof memo->features && memo->features[i]; i++) {
        totals->features[memo->features[i] / 8] |= 1U << memo->features[i] % 8;
        PrismSizeGroup *group = &tally->features[memo->features[i]];
        join_group(group, counted, length,
                   !group->count || group->examples[group->example_count - 1].address < counted->stretch->address);
    }
    if (memo->shares[PRISM_SHARE_PADDING])
        return;
    tally->is_unreachable = mnemonic == PRISM_RET || mnemonic == PRISM_JMP || mnemonic == PRISM_UD2;
    if (length >= tally->long_enough)
        count_long(tally, example_of(counted), &prism_forms[memo->form]);
    if (memo->may_be_shorter)
        count_saving(tally, counted);
}

void tally_code(Tally *tally, const CodeStretch *stretch)
{
    tally->report->mode = tally->report->mode ? tally->report->mode : stretch->mode;
    for (size_t at = 0; at < stretch->size;) {
        const Memo *memo = memos_recall(tally->memos, stretch->bytes + at, stretch->size - at, stretch->mode);
        if (memo)
            count_instruction(tally, &(Counted){stretch, stretch->address + at, stretch->bytes + at, memo});
        else
            tally->open.shares[PRISM_SHARE_DATA]++;
        at += memo ? memo->length : 1;
    }
}

void tally_gap(Tally *tally, const CodeStretch *stretch)
{
    size_t at = 0;
    while (at < stretch->size) {
        const Memo *memo = memos_recall(tally->memos, stretch->bytes + at, stretch->size - at, stretch->mode);
        /* Assemblers start long padding with a jump over it. */
        bool pads =
            memo && (memo->shares[PRISM_SHARE_PADDING] || memo->mnemonic == PRISM_INT3 || memo->mnemonic == PRISM_JMP);
        if (!pads && stretch->bytes[at] != 0)
            break;
        if (pads)
            count_mnemonic(tally, memo);
        tally->open.shares[PRISM_SHARE_PADDING] += pads ? memo->length : 1;
        at += pads ? memo->length : 1;
    }
    tally->open.shares[PRISM_SHARE_DATA] += stretch->size - at;
}

void tally_bytes(Tally *tally, unsigned share, size_t size)
{
    tally->open.shares[share] += size;
}

void tally_explained(Tally *tally, const PrismExplanation *explanation, unsigned line)
{
    PrismSizeReport *report = tally->report;
    for (const PrismExplainedField *field = explanation->fields; field < explanation->fields + explanation->field_count;
         field++) {
        tally->open.shares[field->kind] += field->size;
        report->titles[field->kind] = g_intern_string(field->name);
    }
    tally->open.instructions++;

    g_autofree char *word = g_strndup(explanation->text, strcspn(explanation->text, " "));
    const char *mnemonic = g_intern_string(word);
    unsigned at = 0;
    while (at < report->commonest->len && g_array_index(report->commonest, PrismSizeGroup, at).name != mnemonic)
        at++;
    if (at == report->commonest->len)
        g_array_append_vals(report->commonest, &(PrismSizeGroup){mnemonic}, 1);
    g_array_index(report->commonest, PrismSizeGroup, at).count++;
    g_array_index(report->commonest, PrismSizeGroup, at).bytes += explanation->length;

    PrismSizeExample example = {explanation->address, line, .length = explanation->length};
    memcpy(example.bytes, explanation->bytes, example.length);
    count_long(tally, example, mnemonic);
}

static void add_totals(PrismSizeTotals *whole, const PrismSizeTotals *part)
{
    for (unsigned share = 0; share < PRISM_SHARE_COUNT; share++)
        whole->shares[share] += part->shares[share];
    whole->bytes += part->bytes;
    whole->instructions += part->instructions;
    whole->shortenable += part->shortenable;
    whole->savings += part->savings;
    whole->level = MAX(whole->level, part->level);
    for (size_t i = 0; i < sizeof whole->features; i++)
        whole->features[i] |= part->features[i];
}

void tally_close(Tally *tally, const PrismSizeFunction *function)
{
    PrismSizeTotals *part = &tally->open;
    for (unsigned share = 0; share < PRISM_SHARE_COUNT; share++)
        part->bytes += part->shares[share];
    add_totals(&tally->report->totals, part);
    if (function)
        g_array_append_vals(tally->report->functions, &(PrismSizeFunction){function->name, function->address, *part},
                            1);
    *part = (PrismSizeTotals){0};
    tally->is_unreachable = false;
}

static void merge_group(PrismSizeGroup *group, const PrismSizeGroup *later)
{
    group->name = later->name;
    group->count += later->count;
    group->bytes += later->bytes;
    for (unsigned i = 0; i < later->example_count && group->example_count < PRISM_SIZE_EXAMPLES; i++)
        group->examples[group->example_count++] = later->examples[i];
}

static void merge_shorter(gpointer forms, gpointer group, gpointer tally)
{
    merge_group(shorter_group(tally, forms), group);
}

void tally_merge(Tally *tally, Tally *later)
{
    for (unsigned i = 0; i < PRISM_MNEMONIC_COUNT; i++) {
        tally->mnemonics[i].count += later->mnemonics[i].count;
        tally->mnemonics[i].bytes += later->mnemonics[i].bytes;
    }
    for (unsigned i = 0; i < PRISM_FEATURE_COUNT; i++)
        merge_group(&tally->features[i], &later->features[i]);
    g_hash_table_foreach(later->shorter, merge_shorter, tally);
    for (unsigned i = 0; i < later->report->longest->len; i++)
        count_long(tally, g_array_index(later->report->longest, PrismSizeExample, i), later->longest_forms[i]);

    g_autoptr(PrismSizeReport) part = tally_finish(later);
    add_totals(&tally->report->totals, &part->totals);
    tally->report->excused += part->excused;
    tally->report->mode = MAX(tally->report->mode, part->mode);
    g_array_append_vals(tally->report->functions, part->functions->data, part->functions->len);
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int by_count(gconstpointer a, gconstpointer b)
{
    const PrismSizeGroup *one = a, *other = b;
    return one->count != other->count ? compare_numbers(other->count, one->count)
                                      : compare_numbers(other->bytes, one->bytes);
}

/* The table has them from the oldest to the newest. */
static void add_features(Tally *tally, bool with_levels)
{
    for (PrismFeature feature = PRISM_FEATURE_COUNT - 1; feature > PRISM_NO_FEATURE; feature--) {
        tally->features[feature].name = prism_features[feature].name;
        if (tally->features[feature].count && (prism_features[feature].level != PRISM_LEVEL_NONE) == with_levels)
            g_array_append_val(tally->report->features, tally->features[feature]);
    }
}

static int by_bytes(gconstpointer a, gconstpointer b)
{
    const PrismSizeGroup *one = a, *other = b;
    return one->bytes != other->bytes ? compare_numbers(other->bytes, one->bytes)
                                      : compare_numbers(one->examples[0].address, other->examples[0].address);
}

static void add_group(gpointer forms, gpointer group, gpointer groups)
{
    g_array_append_vals(groups, group, 1);
}

PrismSizeReport *tally_finish(Tally *tally)
{
    PrismSizeReport *report = tally->report;
    tally_close(tally, NULL);
    for (unsigned i = 0; i < PRISM_MNEMONIC_COUNT; i++) {
        if (tally->mnemonics[i].count)
            g_array_append_vals(
                report->commonest,
                &(PrismSizeGroup){prism_mnemonics[i].name, tally->mnemonics[i].count, tally->mnemonics[i].bytes}, 1);
    }
    g_array_sort(report->commonest, by_count);
    g_hash_table_foreach(tally->shorter, add_group, report->shorter);
    g_array_sort(report->shorter, by_bytes);
    add_features(tally, true);
    add_features(tally, false);
    g_hash_table_unref(tally->shorter);
    memos_free(tally->memos);
    g_free(tally);
    return report;
}
