/* Memory models, segments, groups and `assume`. Outside 16-bit code, a segment is only a section. */
#include "assemble/dialects/masm/masm.h"

#include "object/segments.h"

enum {
    USUAL_STACK_SIZE = 1024
};

static const struct {
    const char *name, *group, *symbol;
    const char *flat_name;
    PrismSectionKind kind;
    uint32_t alignment;
} usual_segments[] = {
    [SEGMENT_CODE] = {"_TEXT", "_TEXT", "@code", ".text", PRISM_SECTION_TEXT, 2},
    [SEGMENT_CONST] = {"CONST", "DGROUP", NULL, ".rodata", PRISM_SECTION_DATA, 2},
    [SEGMENT_DATA] = {"_DATA", "DGROUP", "@data", ".data", PRISM_SECTION_DATA, 2},
    [SEGMENT_BSS] = {"_BSS", "DGROUP", NULL, ".bss", PRISM_SECTION_BSS, 2},
    [SEGMENT_STACK] = {"STACK", "DGROUP", "@stack", ".bss", PRISM_SECTION_BSS, PRISM_PARAGRAPH_SIZE},
    [SEGMENT_FAR_DATA] = {"FAR_DATA", "FAR_DATA", "@fardata", ".data", PRISM_SECTION_DATA, PRISM_PARAGRAPH_SIZE},
    [SEGMENT_FAR_BSS] = {"FAR_BSS", "FAR_BSS", "@fardata?", ".bss", PRISM_SECTION_BSS, PRISM_PARAGRAPH_SIZE},
};

static unsigned find_segment(const Segments *segments, const char *name)
{
    return name ? GPOINTER_TO_UINT(g_hash_table_lookup(segments->indexes, name)) - 1 : NO_SECTION;
}

/* Has the name stand for the current section, unless the text uses it for something else. */
static void name_segment(Reader *reader, const char *name)
{
    SymbolTable *symbols = &reader->assembly->symbols;
    g_hash_table_insert(masm_of(reader)->segments.indexes, g_strdup(name), GUINT_TO_POINTER(reader->output.index + 1));
    uint32_t id = symbols_intern(symbols, SCOPE_FILE, name, strlen(name), reader->statement.line);
    if (symbols->all[id].kind != SYMBOL_UNDEFINED)
        return;
    symbols->all[id].kind = SYMBOL_SEGMENT;
    symbols->all[id].section = reader->output.index;
    symbols->all[id].line = reader->statement.line;
}

/* Goes on with the segment of that name, or starts it. */
static bool enter_segment(Reader *reader, const char *name, PrismSectionKind kind, const char *group)
{
    unsigned index = find_segment(&masm_of(reader)->segments, name);
    bool is_first_code = g_ascii_strcasecmp(name, usual_segments[SEGMENT_CODE].name) == 0;
    const char *section_name = index != NO_SECTION ? assembly_section(reader->assembly, index)->name
                               : is_first_code     ? ".text"
                                                   : name;
    if (!reader_enter_section(reader, section_name, kind))
        return false;
    Section *section = reader->output.section;
    if (index == NO_SECTION && reader->parser.mode == PRISM_MODE_16 && !section->group) {
        section->group = g_ascii_strup(group, -1);
        section->line = reader->statement.line;
    }
    g_hash_table_insert(masm_of(reader)->segments.indexes, g_strdup(name), GUINT_TO_POINTER(reader->output.index + 1));
    return true;
}

static bool enter_usual_segment(Reader *reader, UsualSegment which)
{
    Segments *segments = &masm_of(reader)->segments;
    g_array_set_size(segments->open, 0);
    if (reader->parser.mode != PRISM_MODE_16)
        return reader_enter_section(reader, usual_segments[which].flat_name,
                                    which == SEGMENT_CONST ? PRISM_SECTION_RODATA : usual_segments[which].kind);

    const char *name = usual_segments[which].name;
    /* Where code is far, each file has a code segment of its own. */
    g_autofree char *own = g_strdup_printf("%s %u", name, reader->statement.line);
    bool stands_alone = which == SEGMENT_CODE
                            ? masm_has_far_code(segments->model)
                            : which > SEGMENT_STACK || (which == SEGMENT_STACK && segments->has_far_stack);
    const char *group = segments->model == MODEL_TINY ? "DGROUP" : stands_alone ? own : usual_segments[which].group;
    if (!enter_segment(reader, name, usual_segments[which].kind, group))
        return false;
    reader->output.section->alignment = MAX(reader->output.section->alignment, usual_segments[which].alignment);
    if (usual_segments[which].symbol)
        name_segment(reader, usual_segments[which].symbol);
    if (which == SEGMENT_DATA)
        name_segment(reader, "DGROUP");
    if (*name == '_')
        name_segment(reader, name);
    return true;
}

static char **add_assumption(Reader *reader)
{
    GPtrArray *assumed = masm_of(reader)->segments.assumed;
    Assumption assumption = {line_position(reader->assembly, reader->statement.line), .is_made = true};
    g_array_append_val(reader->assembly->assumptions, assumption);
    for (unsigned i = 0, before = assumed->len; i < SEGMENT_REGISTER_COUNT; i++)
        g_ptr_array_add(assumed, before ? g_strdup(assumed->pdata[before - SEGMENT_REGISTER_COUNT + i]) : NULL);
    return (char **)assumed->pdata + assumed->len - SEGMENT_REGISTER_COUNT;
}

static void assume(char **names, PrismRegister reg, char *name)
{
    g_free(names[reg - PRISM_ES]);
    names[reg - PRISM_ES] = name;
}

/* Texts like this are meant for DOS all the same. */
static void warn_of_wide_segments(Reader *reader)
{
    const Manner *manner = manner_at(reader->assembly, reader->statement.line);
    if (manner->line != PRISM_NO_LINE && manner->processor.level >= PRISM_LEVEL_386)
        reader_warn(reader, "%s",
                    _("after '.386' or later, MASM makes 32-bit segments, which DOS cannot run; they are taken as "
                      "16-bit here, but for MASM put '.model' first or write 'use16'"));
}

static void define_constant(Reader *reader, const char *name, int64_t value)
{
    SymbolTable *symbols = &reader->assembly->symbols;
    uint32_t id = symbols_intern(symbols, SCOPE_FILE, name, strlen(name), reader->statement.line);
    if (symbols->all[id].kind == SYMBOL_UNDEFINED) {
        symbols->all[id].kind = SYMBOL_CONSTANT;
        symbols->all[id].value = value;
        symbols->all[id].flags |= SYMBOL_HIDDEN;
    }
}

static bool start_model(Reader *reader, Model model)
{
    Segments *segments = &masm_of(reader)->segments;
    segments->model = model;
    define_constant(reader, "@Model", model);
    define_constant(reader, "@CodeSize", masm_has_far_code(model));
    define_constant(reader, "@DataSize", model == MODEL_HUGE ? 2 : model == MODEL_COMPACT || model == MODEL_LARGE);
    if (reader->parser.mode != PRISM_MODE_16)
        return true;
    reader->assembly->is_tiny |= model == MODEL_TINY;
    char **names = add_assumption(reader);
    assume(names, PRISM_DS, g_strdup("DGROUP"));
    assume(names, PRISM_SS, g_strdup(segments->has_far_stack ? "STACK" : "DGROUP"));
    if (!enter_usual_segment(reader, SEGMENT_DATA))
        return false;
    if (!segments->has_far_stack)
        name_segment(reader, "@stack");
    return enter_usual_segment(reader, SEGMENT_CODE);
}

/* .model name {"," (language | "nearstack" | "farstack")} */
bool read_model(Reader *reader, const Directive *directive)
{
    static const char *const models[] = {NULL, "tiny", "small", "compact", "medium", "large", "huge", "flat"};
    PrismLexer *lexer = &reader->parser.lexer;
    Segments *segments = &masm_of(reader)->segments;
    Model model = MODEL_NONE;
    PrismLexer first = *lexer;
    bool names_width = false;
    while (reader_token(reader) != PRISM_TOKEN_END) {
        for (Model named = MODEL_TINY; named <= MODEL_FLAT; named++)
            model = prism_lexer_is(lexer, models[named]) ? named : model;
        names_width |= prism_lexer_is(lexer, "use16");
        segments->has_far_stack |= prism_lexer_is(lexer, "farstack");
        if (!masm_take_language(lexer, &masm_of(reader)->language))
            prism_lexer_next(lexer);
    }
    if (segments->model) {
        reader_warn(reader, "%s", _("the memory model is already set, so this line is ignored"));
        return true;
    }
    reader->parser.mode = model == MODEL_FLAT ? PRISM_MODE_32 : PRISM_MODE_16;
    reader->has_named_mode = true;
    if (model != MODEL_FLAT && !names_width)
        warn_of_wide_segments(reader);
    return start_model(reader, model ? model : MODEL_SMALL) &&
           (model || prism_lexer_expected(&first, &reader->parser.error,
                                          _("expected a memory model, such as tiny, small or flat")));
}

/* emu8086 needs no `.model` before `.data`. */
static bool need_model(Reader *reader)
{
    return masm_of(reader)->segments.model || reader->parser.mode != PRISM_MODE_16 || start_model(reader, MODEL_SMALL);
}

bool read_usual_segment(Reader *reader, const Directive *directive)
{
    return need_model(reader) && enter_usual_segment(reader, directive->argument);
}

/* .stack [size] */
bool read_stack(Reader *reader, const Directive *directive)
{
    int64_t size = USUAL_STACK_SIZE;
    if (reader_token(reader) != PRISM_TOKEN_END && !reader_constant(reader, &size, 0, UINT32_MAX))
        return false;
    if (!need_model(reader) || reader->parser.mode != PRISM_MODE_16 || reader->assembly->is_tiny)
        return !reader->parser.error.message;
    unsigned outer = reader->output.index;
    if (!enter_usual_segment(reader, SEGMENT_STACK))
        return false;
    reader->output.section->segment.is_stack = true;
    /* A second `.stack` sets the size anew, as after Irvine16.inc. */
    size = MAX(size - section_size(reader->output.section), 0);
    bool is_reserved = reader_reserve(reader, (PieceValue){.expression = {size}}, (const uint8_t[]){0}, 1);
    reader_switch_section(reader, outer);
    return is_reserved;
}

typedef struct {
    PrismMode mode;
    uint32_t alignment;
    int64_t paragraph; /* or -1 */
    bool is_stack, is_public, is_code;
} Attributes;

static bool read_attributes(Reader *reader, Attributes *found)
{
    PrismLexer *lexer = &reader->parser.lexer;
    while (reader_token(reader) != PRISM_TOKEN_END) {
        if (prism_lexer_take_word(lexer, "at")) {
            if (!reader_constant(reader, &found->paragraph, 0, UINT16_MAX))
                return false;
            continue;
        }
        if (prism_lexer_is(lexer, "use16") || prism_lexer_is(lexer, "use32"))
            found->mode = prism_lexer_is(lexer, "use16") ? PRISM_MODE_16 : PRISM_MODE_32;
        found->alignment = prism_lexer_is(lexer, "page") ? 256 : found->alignment;
        found->alignment = prism_lexer_is(lexer, "byte") ? 1 : found->alignment;
        found->alignment = prism_lexer_is(lexer, "word") ? 2 : found->alignment;
        found->alignment = prism_lexer_is(lexer, "dword") ? 4 : found->alignment;
        found->is_stack |= prism_lexer_is(lexer, "stack");
        found->is_public |= prism_lexer_is(lexer, "public");
        found->is_code |= lexer->token.span.length == strlen("'code'") &&
                          g_ascii_strncasecmp(prism_lexer_text(lexer), "'code'", lexer->token.span.length) == 0;
        prism_lexer_next(lexer);
    }
    return true;
}

/* MASM's `name segment attributes`, or TASM's with the name after it. Elsewhere, NASM's other word for `section`. */
bool read_segment(Reader *reader, const Directive *directive)
{
    if (!reader->statement.name.length && reader->survey->dialect != PRISM_DIALECT_MASM)
        return read_section(reader, directive);
    Attributes attributes = {.alignment = PRISM_PARAGRAPH_SIZE, .paragraph = -1};
    if ((!reader->statement.name.length && !reader_name(reader, &reader->statement.name)) ||
        !read_attributes(reader, &attributes))
        return false;

    g_autofree char *name = reader_quote(reader, reader->statement.name);
    Segments *segments = &masm_of(reader)->segments;
    OpenSegment open = {.outer = reader->output.index};
    /* Compilers' listings have `_TEXT SEGMENT` in every mode. */
    if (!reader->has_named_mode && !reader->survey->shows_64_bits && *name != '_' &&
        !g_strv_contains((const char *const[]){"CONST", "pdata", "xdata", NULL}, name))
        reader->parser.mode = PRISM_MODE_16;
    open.outer_mode = reader->parser.mode;
    reader->parser.mode = attributes.mode ? attributes.mode : reader->parser.mode;
    reader->has_named_mode |= reader->parser.mode != PRISM_MODE_64;

    bool is_new = find_segment(segments, name) == NO_SECTION;
    g_autofree char *own = g_strdup_printf("%s %u", name, reader->statement.line);
    if (!enter_segment(reader, name, attributes.is_code ? PRISM_SECTION_TEXT : PRISM_SECTION_DATA,
                       attributes.is_public || attributes.is_stack ? name : own))
        return false;
    Section *section = reader->output.section;
    section->goes_by_contents = true;
    if (is_new && section->group && !attributes.mode && !segments->model)
        warn_of_wide_segments(reader);
    if (is_new && section->group) {
        section->alignment = attributes.alignment;
        section->segment.is_stack = attributes.is_stack;
        section->is_fixed = attributes.paragraph >= 0;
        section->paragraph = attributes.paragraph;
    }
    open.section = reader->output.index;
    g_array_append_val(segments->open, open);
    return reader_define_segment(reader, reader->statement.name);
}

/* The mode stays as it is after the outermost one, for a text whose `use16` stands only there. */
bool masm_close_segment(Reader *reader)
{
    GArray *all = masm_of(reader)->segments.open;
    if (all->len > 1) {
        OpenSegment open = g_array_index(all, OpenSegment, all->len - 1);
        reader_switch_section(reader, open.outer);
        reader->parser.mode = open.outer_mode;
    }
    g_array_set_size(all, MAX(all->len, 1) - 1);
    reader->scope.last_label = PRISM_NO_SYMBOL;
    return true;
}

/* name group segment {"," segment} */
bool read_group(Reader *reader, const Directive *directive)
{
    Segments *segments = &masm_of(reader)->segments;
    g_autofree char *name = reader_quote(reader, reader->statement.name);
    do {
        PrismSpan member;
        if (!reader_name(reader, &member))
            return false;
        g_hash_table_insert(segments->groups, reader_quote(reader, member), g_ascii_strup(name, -1));
    } while (reader_take(reader, ','));

    /* An empty section stands for the group, whose members may be yet to come. */
    unsigned outer = reader->output.index;
    PrismMode mode = reader->parser.mode;
    reader->parser.mode = reader->has_named_mode ? mode : PRISM_MODE_16;
    bool is_named =
        enter_segment(reader, name, PRISM_SECTION_DATA, name) && reader_define_segment(reader, reader->statement.name);
    reader->parser.mode = mode;
    reader_switch_section(reader, outer);
    return is_named;
}

/* assume register ":" (segment | "nothing") {"," ...} | assume "nothing" */
bool read_assume(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    char **names = add_assumption(reader);
    if (prism_lexer_take_word(lexer, "nothing")) {
        for (PrismRegister reg = PRISM_ES; reg <= PRISM_GS; reg++)
            assume(names, reg, NULL);
        memset(masm_of(reader)->pointers, 0, sizeof masm_of(reader)->pointers);
        return true;
    }
    /* The commas are often left out. */
    for (; reader_token(reader) != PRISM_TOKEN_END; reader_take(reader, ',')) {
        PrismRegister reg = prism_register_find(prism_lexer_text(lexer), lexer->token.span.length);
        if (!reg)
            return reader_expected(reader, _("expected a register and what it points to, as in ds:data"));
        prism_lexer_next(lexer);
        if (!reader_take(reader, ':'))
            return reader_expected(reader, _("expected ':'"));
        if (prism_registers[reg].group != PRISM_CLASS_SEGMENT) {
            const Type **pointer = &masm_of(reader)->pointers[prism_registers[reg].number % 16];
            *pointer = NULL;
            if (!prism_lexer_take_word(lexer, "nothing") && !prism_lexer_take_word(lexer, "error") &&
                !masm_read_type(reader, pointer))
                return false;
            continue;
        }
        PrismSpan name;
        prism_lexer_take_word(lexer, "seg");
        if (!reader_name(reader, &name))
            return false;
        assume(names, reg, reader_quote(reader, name));
    }
    return true;
}

/* An .exe starts with ds on the program segment prefix, and with ss on the stack's own paragraph. */
bool read_startup(Reader *reader, const Directive *directive)
{
    if (!reader_define_label(reader, reader->statement.word, false))
        return false;
    reader_line(reader)->flags &= ~PRISM_LINE_HAS_LABEL;
    reader->assembly->entry = reader->scope.last_label;
    if (reader->assembly->is_tiny && !section_size(reader->output.section))
        reader->output.section->segment.origin = PRISM_COM_ADDRESS;
    if (reader->assembly->is_tiny || reader->parser.mode != PRISM_MODE_16)
        return true;
    prism_source_generate(reader->source, directive->name, "mov dx, DGROUP\nmov ds, dx%s",
                          masm_of(reader)->segments.has_far_stack
                              ? ""
                              : "\nmov bx, ss\nsub bx, dx\nshl bx, 1\nshl bx, 1\nshl bx, 1\nshl bx, 1\n"
                                "cli\nmov ss, dx\nadd sp, bx\nsti");
    return true;
}

bool read_exit(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    uint32_t start = lexer->token.span.start;
    bool is_number = reader_token(reader) == PRISM_TOKEN_NUMBER;
    int64_t code = 0;
    if (is_number && !reader_constant(reader, &code, 0, UINT8_MAX))
        return false;
    if (is_number) {
        prism_source_generate(reader->source, directive->name, "mov ax, 4c%02xh\nint 21h", (unsigned)code);
    } else if (reader_token(reader) == PRISM_TOKEN_END) {
        prism_source_generate(reader->source, directive->name, "mov ah, 4ch\nint 21h");
    } else {
        reader_skip(reader);
        prism_source_generate(reader->source, directive->name, "mov al, %.*s\nmov ah, 4ch\nint 21h",
                              (int)(lexer->previous_end - start), lexer->text + start);
    }
    return true;
}

/* `assume ds:seg count` names a segment by one of its labels. */
static unsigned find_assumed(const Reader *reader, const Segments *segments, const char *name)
{
    const SymbolTable *symbols = &reader->assembly->symbols;
    uint32_t id = name ? symbols_find(symbols, SCOPE_FILE, name, strlen(name)) : PRISM_NO_SYMBOL;
    return id != PRISM_NO_SYMBOL && symbols->all[id].kind == SYMBOL_LABEL ? symbols->all[id].section
                                                                          : find_segment(segments, name);
}

void masm_finish_segments(Reader *reader, Segments *segments)
{
    GHashTableIter members;
    void *member, *group;
    for (g_hash_table_iter_init(&members, segments->groups); g_hash_table_iter_next(&members, &member, &group);) {
        unsigned index = find_segment(segments, member);
        Section *section = index == NO_SECTION ? NULL : assembly_section(reader->assembly, index);
        if (section && section->group) {
            g_free(section->group);
            section->group = g_strdup(group);
        }
    }

    GArray *assumptions = reader->assembly->assumptions;
    unsigned first = assumptions->len - segments->assumed->len / SEGMENT_REGISTER_COUNT;
    for (unsigned i = 0; i < segments->assumed->len; i++)
        g_array_index(assumptions, Assumption, first + i / SEGMENT_REGISTER_COUNT)
            .sections[i % SEGMENT_REGISTER_COUNT] = find_assumed(reader, segments, segments->assumed->pdata[i]);
    g_array_append_val(assumptions, (Assumption){reader->assembly->lines->sequence_length});
}
