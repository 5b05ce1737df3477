/* Directives that say where bytes go: sections, alignment and origins. */
#include "assemble/reader/reader.h"

#include "habits/comment.h"

enum {
    LARGEST_ALIGNMENT_POWER = 24
};

static bool add_section(Reader *reader, const char *name, PrismSectionKind kind, unsigned *index)
{
    if (reader->assembly->sections->len >= MAX_SECTIONS)
        return reader_fail(reader, reader->statement.word, _("a program can have at most %d sections"), MAX_SECTIONS);
    *index = assembly_add_section(reader->assembly, name, kind);
    return true;
}

static void go_to_section(Reader *reader, unsigned index)
{
    reader->output.previous = reader->output.index;
    reader->scope.last_label = PRISM_NO_SYMBOL;
    reader_switch_section(reader, index);
}

bool reader_enter_section(Reader *reader, const char *name, PrismSectionKind kind)
{
    name = g_ascii_strcasecmp(name, ".text") == 0 ? ".text" : name;
    unsigned index = GPOINTER_TO_UINT(g_hash_table_lookup(reader->output.indexes, name));
    if (index-- == 0) {
        if (!add_section(reader, name, kind, &index))
            return false;
        g_hash_table_insert(reader->output.indexes, assembly_section(reader->assembly, index)->name,
                            GUINT_TO_POINTER(index + 1));
    }
    go_to_section(reader, index);
    return true;
}

bool reader_enter_absolute(Reader *reader, int64_t address)
{
    unsigned index = 0;
    if (!add_section(reader, "(absolute)", PRISM_SECTION_ABSOLUTE, &index))
        return false;
    go_to_section(reader, index);
    reader->output.section->address = address;
    return true;
}

static PrismSectionKind kind_of_name(const char *name)
{
    static const struct {
        const char *start;
        PrismSectionKind kind;
    } usual[] = {
        {"text", PRISM_SECTION_TEXT},         {"code", PRISM_SECTION_TEXT},
        {"rodata", PRISM_SECTION_RODATA},     {"rdata", PRISM_SECTION_RODATA},
        {"cstring", PRISM_SECTION_RODATA},    {"literal", PRISM_SECTION_RODATA},
        {"bss", PRISM_SECTION_BSS},           {"debug", PRISM_SECTION_UNLOADED},
        {"note.", PRISM_SECTION_UNLOADED},    {"comment", PRISM_SECTION_UNLOADED},
        {"eh_frame", PRISM_SECTION_UNLOADED}, {"gcc_except_table", PRISM_SECTION_UNLOADED},
    };
    if (g_str_equal(name, ".init") || g_str_equal(name, ".fini"))
        return PRISM_SECTION_TEXT;
    name += strspn(name, "._");
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        if (g_ascii_strncasecmp(name, usual[i].start, strlen(usual[i].start)) == 0)
            return usual[i].kind;
    }
    return PRISM_SECTION_DATA;
}

/* Then a section's address is the whole program's. */
static bool is_first(const Reader *reader)
{
    bool is_empty = !reader->assembly->object->has_origin;
    for (unsigned i = 0; is_empty && i < reader->assembly->sections->len; i++) {
        const Section *section = assembly_section(reader->assembly, i);
        is_empty = section->kind == PRISM_SECTION_ABSOLUTE || (!section->fixed->len && !section->pieces->len);
    }
    return is_empty;
}

typedef struct {
    bool write, run;
} Rights;

/* GNU's `, "aw", @nobits` and NASM's `nobits`, `exec`, `write` and `align=16`. */
static bool read_attributes(Reader *reader, PrismSectionKind *kind, Rights *rights, int64_t *alignment, int64_t *start,
                            int64_t *virtual_start)
{
    PrismLexer *lexer = &reader->parser.lexer;
    while (reader_token(reader) != PRISM_TOKEN_END && reader_token(reader) != ']') {
        if (reader_token(reader) == PRISM_TOKEN_STRING && *kind != PRISM_SECTION_UNLOADED) {
            g_autofree char *flags = reader_quote(reader, lexer->token.span);
            rights->write |= strchr(flags, 'w') != NULL;
            rights->run |= strchr(flags, 'x') != NULL;
            if (strchr(flags, 'x'))
                *kind = PRISM_SECTION_TEXT;
            else if (*kind != PRISM_SECTION_BSS)
                *kind = strchr(flags, 'w') ? PRISM_SECTION_DATA : PRISM_SECTION_RODATA;
        } else if (prism_lexer_is(lexer, "nobits") || prism_lexer_is(lexer, "@nobits")) {
            *kind = PRISM_SECTION_BSS;
        } else if (prism_lexer_is(lexer, "exec")) {
            *kind = PRISM_SECTION_TEXT;
            rights->run = true;
        } else if (prism_lexer_is(lexer, "write")) {
            rights->write = true;
        } else if (prism_lexer_is(lexer, "start") || prism_lexer_is(lexer, "vstart")) {
            int64_t *address = prism_lexer_is(lexer, "start") ? start : virtual_start;
            prism_lexer_next(lexer);
            if (!(reader_take(reader, '=') || reader_expected(reader, _("expected '='"))) ||
                !reader_constant(reader, address, 0, UINT32_MAX))
                return false;
            continue;
        } else if (prism_lexer_is(lexer, "follows") || prism_lexer_is(lexer, "vfollows")) {
            reader->assembly->problems.lacks_definitions = true;
            return reader_fail(reader, lexer->token.span, _("'%s' is not supported"), "follows");
        } else if (prism_lexer_take_word(lexer, "align")) {
            if (reader_take(reader, '=') && !reader_constant(reader, alignment, 1, 1 << LARGEST_ALIGNMENT_POWER))
                return false;
            continue;
        }
        prism_lexer_next(lexer);
    }
    return true;
}

/* macOS names a segment first: __TEXT,__cstring. */
static void skip_mach_segment(PrismLexer *lexer)
{
    if (prism_lexer_take_word(lexer, "__text") || prism_lexer_take_word(lexer, "__data"))
        prism_lexer_take(lexer, ',');
}

/* In the layout of an object file, a comment such as "; at 0x40" starts a part of the section there. */
static bool read_place(Reader *reader)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    const Section *section = reader->output.section;
    if (!reader->assembly->has_object_layout)
        return true;
    g_autofree char *comment = g_strndup(prism_lexer_text(lexer), lexer->length - lexer->token.span.start);
    const char *address = prism_comment_after(comment, PRISM_LAYOUT_AT);
    if (!address || !g_str_has_prefix(address, "0x"))
        return true;
    unsigned index = reader->output.index;
    if ((section->fixed->len || section->pieces->len) && !add_section(reader, section->name, section->kind, &index))
        return false;
    g_hash_table_insert(reader->output.indexes, section->name, GUINT_TO_POINTER(index + 1));
    reader_switch_section(reader, index);
    reader->output.section->has_place = true;
    reader->output.section->place = g_ascii_strtoull(address, NULL, 16) & INT64_MAX;
    return true;
}

bool read_section(Reader *reader, const Directive *directive)
{
    /* A name such as .note.GNU-stack is several tokens. */
    PrismLexer *lexer = &reader->parser.lexer;
    skip_mach_segment(lexer);
    PrismSpan span = lexer->token.span;
    if (reader_token(reader) == PRISM_TOKEN_END)
        return reader_expected(reader, _("expected the name of a section"));
    do
        prism_lexer_next(lexer);
    while (lexer->token.span.start == lexer->previous_end && reader_token(reader) != PRISM_TOKEN_END &&
           reader_token(reader) != ',' && reader_token(reader) != ']');
    span.length = lexer->previous_end - span.start;
    if (lexer->text[span.start] == '"' && span.length > 2)
        span = (PrismSpan){span.start + 1, span.length - 2};

    g_autofree char *written = reader_quote(reader, span);
    const char *name = g_str_equal(written, "__text") ? ".text" : written;
    PrismSectionKind kind = kind_of_name(name);
    Rights rights = {0};
    int64_t alignment = 0;
    int64_t start = -1;
    int64_t virtual_start = -1;
    if (directive->argument)
        g_array_append_val(reader->output.stack, reader->output.index);
    if (!read_attributes(reader, &kind, &rights, &alignment, &start, &virtual_start) ||
        !reader_enter_section(reader, name, kind) || !read_place(reader))
        return false;
    PrismSection *made = prism_object_section(reader->assembly->object, reader->output.index);
    made->asks_to_write |= rights.write;
    made->asks_to_run |= rights.run;
    made->writable |= rights.write;
    if (virtual_start >= 0) {
        reader->output.section->has_virtual_start = true;
        reader->output.section->virtual_start = virtual_start;
    }
    /* To run, the first section has to stand where it thinks that it does. */
    if (virtual_start > 0 && reader->assembly->options.for_running && is_first(reader))
        start = virtual_start;
    if (start >= 0 && is_first(reader)) {
        reader->assembly->object->has_origin = true;
        reader->assembly->object->origin = start;
    }
    if (start >= 0) {
        reader->output.section->start = start;
        reader->output.section->start_line = reader->statement.line;
    }
    if (alignment)
        reader->output.section->alignment = MAX(reader->output.section->alignment, 1U << g_bit_nth_msf(alignment, -1));
    return true;
}

bool read_named_section(Reader *reader, const Directive *directive)
{
    static const char *const names[] = {".text", ".rodata", ".data", ".bss"};
    return reader_enter_section(reader, names[directive->argument], directive->argument) && read_place(reader);
}

/* .popsection and .previous */
bool read_section_stack(Reader *reader, const Directive *directive)
{
    unsigned index = reader->output.previous;
    GArray *stack = reader->output.stack;
    if (directive->argument) {
        if (stack->len == 0)
            return reader_fail(reader, reader->statement.word, _("no '.pushsection' comes before this"));
        index = g_array_index(stack, unsigned, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
    }
    go_to_section(reader, index);
    return true;
}

/* A `fill` below 0 asks for long no-operation instructions. */
static bool align_to(Reader *reader, int64_t alignment, int64_t fill, int64_t most)
{
    Writing writing = reader_writing(reader, reader->statement.word.start);
    if (alignment & (alignment - 1))
        return reader_fail(reader, writing.span, _("an alignment must be a power of two, which %lld is not"),
                           (long long)alignment);
    if (alignment <= 1 || reader->output.section->kind == PRISM_SECTION_UNLOADED)
        return true;
    uint8_t byte = reader->output.section->kind >= PRISM_SECTION_BSS ? 0 : fill;
    if (reader->output.section->kind == PRISM_SECTION_ABSOLUTE)
        return reader_reserve(reader, (PieceValue){writing, {-section_size(reader->output.section) & (alignment - 1)}},
                              &byte, 1);
    reader->output.section->alignment =
        MAX(reader->output.section->alignment, MAX(alignment, reader->survey->dialect == PRISM_DIALECT_NASM ? 1 : 4));
    PieceValue value = {writing, {alignment}, .width = fill >= 0, .most = most ? most : alignment};
    return reader_add_piece(reader, PIECE_ALIGN, value, &byte, 0);
}

/* NASM: align n [, db fill | , nop | , resb 1]. GNU as: .align n [, [fill] [, most]]. */
bool read_align(Reader *reader, const Directive *directive)
{
    enum {
        NOP = 0x90
    };
    PrismLexer *lexer = &reader->parser.lexer;
    bool is_gnu = directive->dialect == PRISM_DIALECT_GNU;
    bool is_power = directive->argument;
    bool in_code = reader->output.section->kind == PRISM_SECTION_TEXT;
    bool pads_with_nops = in_code || (!is_gnu && reader->syntax != PRISM_SYNTAX_MASM);
    int64_t fill = pads_with_nops && directive->dialect != PRISM_DIALECT_NASM ? NOP : 0;
    bool has_long_nops = is_gnu || reader->parser.assembler == PRISM_ASSEMBLER_MASM;
    int64_t alignment;
    int64_t most = 0;
    if (!reader_constant(reader, &alignment, 0, is_power ? LARGEST_ALIGNMENT_POWER : 1 << LARGEST_ALIGNMENT_POWER))
        return false;

    if (reader_take(reader, ',')) {
        if (prism_lexer_take_word(lexer, "nop")) {
            fill = NOP;
        } else if (prism_lexer_take_word(lexer, "resb")) {
            reader_skip(reader);
            fill = 0;
        } else if (reader_token(reader) != ',') {
            prism_lexer_take_word(lexer, "db");
            if (!reader_constant(reader, &fill, INT8_MIN, UINT8_MAX))
                return false;
        }
        if (is_gnu && reader_take(reader, ',') && !reader_constant(reader, &most, 0, INT32_MAX))
            return false;
    }
    return align_to(reader, is_power ? 1 << alignment : alignment,
                    has_long_nops && in_code && fill == NOP ? -1 : fill & UINT8_MAX, most);
}

bool read_even(Reader *reader, const Directive *directive)
{
    return align_to(reader, 2, reader->output.section->kind == PRISM_SECTION_TEXT ? -1 : 0, 0);
}

static bool is_place_in_section(const Reader *reader, const PieceValue *value)
{
    const Section *section = reader->output.section;
    if (!prism_expression_is_constant(&value->expression))
        return reader->syntax != PRISM_SYNTAX_NASM && (section->has_data || section->has_code);
    return section->group || (reader->syntax == PRISM_SYNTAX_MASM && section->has_code);
}

/* In a DOS segment, `org` names an offset. Before the first byte, that needs no padding. */
static bool starts_segment(Section *section, const PieceValue *value)
{
    if (!section->group || section->fixed->len || section->pieces->len ||
        !prism_expression_is_constant(&value->expression) || (uint64_t)value->expression.constant > UINT16_MAX)
        return false;
    section->segment.origin = value->expression.constant;
    return true;
}

/* The first `org` says where the program is loaded. Any other, and GNU's `.org`, pads. */
bool read_org(Reader *reader, const Directive *directive)
{
    PrismAssembly *assembly = reader->assembly;
    PieceValue value;
    int64_t fill = 0;
    if (!reader_expression(reader, &value))
        return false;
    if (starts_segment(reader->output.section, &value))
        return true;
    if (directive->argument && !assembly->object->has_origin && !is_place_in_section(reader, &value)) {
        int64_t origin;
        if (!reader_settle(reader, &value, &origin, INT64_MIN, INT64_MAX))
            return false;
        assembly->object->origin = origin;
        assembly->object->has_origin = true;
        return true;
    }

    if (reader_take(reader, ',') && !reader_constant(reader, &fill, INT8_MIN, UINT8_MAX))
        return false;
    value.width = 1;
    value.is_address = directive->argument;
    return reader_add_piece(reader, PIECE_ORG, value, &(uint8_t){fill}, 0);
}

/* Such variables come after all that the text itself puts into .bss. */
static bool enter_end_of_bss(Reader *reader)
{
    Output *output = &reader->output;
    if (!output->end_of_bss) {
        if (!reader_enter_section(reader, ".bss", PRISM_SECTION_BSS) ||
            !add_section(reader, ".bss", PRISM_SECTION_BSS, &output->end_of_bss))
            return false;
        assembly_section(reader->assembly, output->end_of_bss)->alignment = 1;
    }
    go_to_section(reader, output->end_of_bss);
    return true;
}

static bool reserve_in_bss(Reader *reader, PrismSpan name, int64_t size, int64_t alignment)
{
    unsigned section = reader->output.index;
    unsigned previous = reader->output.previous;
    bool done = enter_end_of_bss(reader) && align_to(reader, alignment, 0, 0) &&
                reader_define_label(reader, name, false) &&
                reader_reserve(reader, (PieceValue){.expression = {size}}, (const uint8_t[]){0}, 1);
    reader_switch_section(reader, section);
    reader->output.previous = previous;
    return done;
}

/* .comm name, size [, alignment] and NASM's common name size [: alignment] */
bool read_common(Reader *reader, const Directive *directive)
{
    PrismSpan name;
    int64_t size;
    if (!reader_name(reader, &name))
        return false;
    reader_take(reader, ',');
    if (!reader_constant(reader, &size, 0, INT64_MAX))
        return false;
    int64_t alignment = 1 << g_bit_nth_msf(CLAMP(size, 1, directive->argument ? directive->argument : 16), -1);
    if ((reader_take(reader, ',') || reader_take(reader, ':')) &&
        !reader_constant(reader, &alignment, 0, 1 << LARGEST_ALIGNMENT_POWER))
        return false;
    return reserve_in_bss(reader, name, size, alignment);
}

/* macOS's .zerofill segment, section, name, size [, power of two] */
bool read_zerofill(Reader *reader, const Directive *directive)
{
    PrismSpan name;
    int64_t size;
    int64_t power = 0;
    skip_mach_segment(&reader->parser.lexer);
    return reader_name(reader, &name) && reader_comma(reader) && reader_name(reader, &name) && reader_comma(reader) &&
           reader_constant(reader, &size, 0, INT64_MAX) &&
           (!reader_take(reader, ',') || reader_constant(reader, &power, 0, LARGEST_ALIGNMENT_POWER)) &&
           reserve_in_bss(reader, name, size, 1 << power);
}
