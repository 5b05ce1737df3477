#include "state/indexing/labels.h"

#include "run/lines.h"

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.$@?"

/* clang-format off */
static const struct {
    const char *words; /* each between blanks */
    unsigned unit;
    PrismValues values;
} types[] = {
    {" db resb byte sbyte .byte .zero .space .skip ", 1},
    {" .ascii .asciz .string ", 1, PRISM_VALUES_TEXT},
    {" dw resw word sword .word .short .value .hword .2byte ", 2},
    {" dd resd dword sdword .long .int .4byte ", 4},
    {" dq resq qword sqword .quad .8byte ", 8},
    {" real4 .float .single ", 4, PRISM_VALUES_FLOATS},
    {" real8 .double ", 8, PRISM_VALUES_FLOATS},
    {" dt rest tbyte real10 .tfloat ", 10, PRISM_VALUES_FLOATS},
};
/* clang-format on */

/* What the user wrote on the line. In a record, that follows the bar. */
static char *statement_of(const PrismProgram *program, unsigned line)
{
    size_t length = 0;
    const char *text = prism_program_line_text(program, line, &length);
    if (program->is_records) {
        const char *bar = memchr(text, '|', length);
        return bar ? g_strchug(g_strndup(bar + 1, text + length - bar - 1)) : g_strdup("");
    }
    PrismLineParts parts = prism_program_line_parts(program, line);
    return g_strndup(text + parts.statement_start, parts.statement_end - parts.statement_start);
}

static PrismValues values_in(const char *operands, unsigned unit)
{
    if (strpbrk(operands, "'\"`"))
        return unit == 1 ? PRISM_VALUES_TEXT : PRISM_VALUES_NUMBERS;
    bool has_point = g_regex_match_simple("(^|[^\\w.])\\d+\\.", operands, 0, 0);
    return unit >= 4 && has_point ? PRISM_VALUES_FLOATS : PRISM_VALUES_NUMBERS;
}

static void read_type(PrismLandmark *variable, const char *statement)
{
    variable->unit = 1;
    for (const char *at = statement; *(at += strcspn(at, WORD_CHARACTERS));) {
        g_autofree char *word = g_strndup(at, strspn(at, WORD_CHARACTERS));
        g_autofree char *spaced = g_strdup_printf(" %s ", word);
        g_autofree char *lower = g_ascii_strdown(spaced, -1);
        at += strlen(word);
        for (size_t i = 0; i < G_N_ELEMENTS(types) && *at != ':'; i++) {
            if (!strstr(types[i].words, lower))
                continue;
            variable->type = g_steal_pointer(&word);
            variable->unit = types[i].unit;
            variable->values = types[i].values ? types[i].values : values_in(at, types[i].unit);
            return;
        }
    }
}

static void clear_label(void *data)
{
    PrismLandmark *label = data;
    g_free(label->name);
    g_free(label->type);
}

static GArray *new_labels(void)
{
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(PrismLandmark));
    g_array_set_clear_func(labels, clear_label);
    return labels;
}

/* Of several labels at one address the last is found, so the best comes last. */
static int compare_labels(const void *a, const void *b)
{
    const PrismLandmark *left = a;
    const PrismLandmark *right = b;
    if (left->address != right->address)
        return left->address < right->address ? -1 : 1;
    int left_rank = 2 * left->is_global + (left->name && !strchr(left->name, '.'));
    int right_rank = 2 * right->is_global + (right->name && !strchr(right->name, '.'));
    return left_rank - right_rank;
}

/* Records have no symbols, but their comments keep the labels. */
static void list_record_labels(const PrismProgram *program, GArray *labels)
{
    uint64_t address = 0;
    for (unsigned line = program->line_count; line-- > 0;) {
        address = program->lines[line].size ? prism_program_line_address(program, line) : address;
        g_autofree char *statement = statement_of(program, line);
        size_t length = strspn(statement, WORD_CHARACTERS);
        if (length && statement[length] == ':' && (address || program->lines[line].size || labels->len))
            g_array_append_val(labels, ((PrismLandmark){address, g_strndup(statement, length)}));
    }
}

static void list_names(const PrismRunResult *result, GArray *labels)
{
    g_autoptr(GArray) names = prism_program_list_names(result->program);
    for (unsigned i = 0; i < names->len; i++) {
        const PrismName *name = &g_array_index(names, PrismName, i);
        if (name->kind > PRISM_NAME_DATA || name->line == PRISM_NO_LINE)
            continue;
        /* In 16-bit code a label's value counts from its own segment. */
        uint64_t address =
            result->bits == 16 ? prism_program_line_address(result->program, name->line) : (uint64_t)name->value;
        g_array_append_val(labels, ((PrismLandmark){address + result->load_base, g_strdup(name->name), name->global}));
    }
}

/* Data without a label of its own belongs to the variable before it. */
static void add_variable(PrismHistory *history, unsigned line)
{
    const PrismProgram *program = history->result->program;
    uint64_t address = prism_program_line_address(program, line) + history->result->load_base;
    const PrismLandmark *label = prism_labels_find(history->code, address);
    bool is_named = label && label->address == address;
    GArray *data = history->data;
    PrismLandmark *before = data->len ? &g_array_index(data, PrismLandmark, data->len - 1) : NULL;
    if (!is_named && before && before->address + before->size == address) {
        before->size += program->lines[line].size;
        return;
    }
    PrismLandmark variable = {address, is_named ? g_strdup(label->name) : NULL, .size = program->lines[line].size};
    g_autofree char *statement = statement_of(program, line);
    read_type(&variable, statement);
    g_array_append_val(data, variable);
}

void labels_list(PrismHistory *history)
{
    const PrismProgram *program = history->result->program;
    history->code = new_labels();
    history->data = new_labels();
    if (program->is_records)
        list_record_labels(program, history->code);
    else
        list_names(history->result, history->code);
    g_array_sort(history->code, compare_labels);

    PRISM_FOR_EACH_STATEMENT (line, program) {
        const PrismLine *it = &program->lines[line];
        const PrismSection *section = &program->sections[it->section];
        bool is_data = it->kind == PRISM_LINE_DATA && (program->is_records || prism_line_is_variable(program, line));
        if (it->size && (section->loaded || program->is_records) && is_data)
            add_variable(history, line);
    }
    g_array_sort(history->data, compare_labels);
}
