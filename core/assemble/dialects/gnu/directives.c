/* The directives that only GNU as has. */
#include "assemble/dialects/gnu/gnu.h"
#include "assemble/layout/padding.h"

bool read_syntax(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    if (directive->argument == PRISM_SYNTAX_ATT && prism_lexer_is(lexer, "noprefix"))
        return reader_fail(reader, lexer->token.span, _("AT&T syntax without %% before registers is not supported"));
    reader->syntax = directive->argument;
    prism_source_set_syntax(reader->source, reader->syntax);
    return true;
}

static bool read_subsection(Reader *reader, const Directive *directive)
{
    int64_t number = 0;
    PrismSpan span = reader->parser.lexer.token.span;
    if (reader_token(reader) != PRISM_TOKEN_END && !reader_constant(reader, &number, INT64_MIN, INT64_MAX))
        return false;
    return number == 0 || reader_fail(reader, span, _("subsections are not supported"));
}

static bool read_usual_section(Reader *reader, const Directive *directive)
{
    return read_named_section(reader, directive) && read_subsection(reader, directive);
}

static bool read_struct(Reader *reader, const Directive *directive)
{
    int64_t offset = 0;
    return (reader_token(reader) == PRISM_TOKEN_END || reader_constant(reader, &offset, INT64_MIN, INT64_MAX)) &&
           reader_enter_absolute(reader, offset);
}

/* .nops size, and with the argument .nop [size], which makes at least one and only short ones. */
static bool read_nops(Reader *reader, const Directive *directive)
{
    int64_t size = 0;
    if (reader_token(reader) != PRISM_TOKEN_END && !reader_constant(reader, &size, 0, 1 << 16))
        return false;
    size = MAX(size, directive->argument);
    if (directive->argument)
        return reader_reserve(reader, (PieceValue){.expression = {size}}, (const uint8_t[]){0x90}, 1);
    if (reader->output.size + size > PRISM_MAX_PROGRAM_SIZE)
        return reader_grow(reader, size, 1);
    g_autofree uint8_t *bytes = g_malloc(size);
    padding_fill(bytes, size, reader->parser.mode);
    return reader_append(reader, bytes, size);
}

static bool say(Reader *reader, PrismSeverity severity, const char *message)
{
    prism_problems_say(&reader->assembly->problems, reader->statement.line, severity, "%s", message);
    return true;
}

static bool read_message(Reader *reader, const Directive *directive)
{
    PrismSpan span = reader->parser.lexer.token.span;
    g_autofree char *message = span.length > 2 && reader_take(reader, PRISM_TOKEN_STRING)
                                   ? g_strndup(reader->parser.lexer.text + span.start + 1, span.length - 2)
                                   : g_strdup_printf(_("the text has reached '%s'"), directive->name);
    reader_take(reader, PRISM_TOKEN_STRING);
    return say(reader, directive->argument, message);
}

static bool read_fail(Reader *reader, const Directive *directive)
{
    int64_t number;
    if (!reader_constant(reader, &number, INT64_MIN, INT64_MAX))
        return false;
    g_autofree char *written = g_strdup_printf(".fail %" G_GINT64_FORMAT, number);
    g_autofree char *message = g_strdup_printf(_("the text has reached '%s'"), written);
    return say(reader, number >= 500 ? PRISM_SEVERITY_WARNING : PRISM_SEVERITY_ERROR, message);
}

static const Directive directives[] = {
    {".align", read_align},
    {".balign", read_align},
    {".p2align", read_align, 1},
    {".code16", read_bits, 16, DIRECTIVE_IN_ANY_TEXT},
    {".code32", read_bits, 32, DIRECTIVE_IN_ANY_TEXT},
    {".code64", read_bits, 64, DIRECTIVE_IN_ANY_TEXT},
    {".comm", read_common},
    {".lcomm", read_common, 8},
    {".byte", gnu_read_numbers, 1, DIRECTIVE_DATA},
    {".2byte", gnu_read_numbers, 2, DIRECTIVE_DATA},
    {".hword", gnu_read_numbers, 2, DIRECTIVE_DATA},
    {".short", gnu_read_numbers, 2, DIRECTIVE_DATA},
    {".value", gnu_read_numbers, 2, DIRECTIVE_DATA},
    {".word", gnu_read_numbers, 2, DIRECTIVE_DATA},
    {".4byte", gnu_read_numbers, 4, DIRECTIVE_DATA},
    {".int", gnu_read_numbers, 4, DIRECTIVE_DATA},
    {".long", gnu_read_numbers, 4, DIRECTIVE_DATA},
    {".8byte", gnu_read_numbers, 8, DIRECTIVE_DATA},
    {".quad", gnu_read_numbers, 8, DIRECTIVE_DATA},
    {".dc.b", gnu_read_numbers, 1, DIRECTIVE_DATA},
    {".dc", gnu_read_numbers, 2, DIRECTIVE_DATA},
    {".dc.w", gnu_read_numbers, 2, DIRECTIVE_DATA},
    {".dc.l", gnu_read_numbers, 4, DIRECTIVE_DATA},
    {".slong", gnu_read_numbers, 4, DIRECTIVE_DATA},
    {".dc.a", gnu_read_address, 0, DIRECTIVE_DATA},
    {".ds.b", gnu_read_block, 1, DIRECTIVE_DATA},
    {".dcb.b", gnu_read_block, 1, DIRECTIVE_DATA},
    {".ds", gnu_read_block, 2, DIRECTIVE_DATA},
    {".ds.w", gnu_read_block, 2, DIRECTIVE_DATA},
    {".dcb", gnu_read_block, 2, DIRECTIVE_DATA},
    {".dcb.w", gnu_read_block, 2, DIRECTIVE_DATA},
    {".ds.l", gnu_read_block, 4, DIRECTIVE_DATA},
    {".dcb.l", gnu_read_block, 4, DIRECTIVE_DATA},
    {".octa", read_data, 16, DIRECTIVE_DATA},
    {".extern", read_declaration, SYMBOL_EXTERN},
    {".global", read_declaration, SYMBOL_GLOBAL},
    {".globl", read_declaration, SYMBOL_GLOBAL},
    {".xdef", read_declaration, SYMBOL_GLOBAL},
    {".weak", read_declaration, SYMBOL_GLOBAL | SYMBOL_WEAK},
    {".equiv", read_definition},
    {".equ", read_definition, 1},
    {".set", read_definition, 1},
    {".end", read_end},
    {".fill", read_fill, 0, DIRECTIVE_DATA},
    {".hfloat", read_floats, 2, DIRECTIVE_DATA},
    {".float", read_floats, 4, DIRECTIVE_DATA},
    {".single", read_floats, 4, DIRECTIVE_DATA},
    {".dc.s", read_floats, 4, DIRECTIVE_DATA},
    {".ffloat", read_floats, 4, DIRECTIVE_DATA},
    {".dc.d", read_floats, 8, DIRECTIVE_DATA},
    {".dfloat", read_floats, 8, DIRECTIVE_DATA},
    {".double", read_floats, 8, DIRECTIVE_DATA},
    {".tfloat", read_floats, 10, DIRECTIVE_DATA},
    {".incbin", read_incbin, 0, DIRECTIVE_DATA},
    {".uleb128", read_leb128, 0, DIRECTIVE_DATA},
    {".sleb128", read_leb128, 1, DIRECTIVE_DATA},
    {".data", read_usual_section, PRISM_SECTION_DATA},
    {".bss", read_usual_section, PRISM_SECTION_BSS},
    {".text", read_usual_section, PRISM_SECTION_TEXT},
    {".rodata", read_named_section, PRISM_SECTION_RODATA},
    {".org", read_org},
    {".section", read_section, 0, DIRECTIVE_FREE_TEXT},
    {".pushsection", read_section, 1, DIRECTIVE_FREE_TEXT},
    {".previous", read_section_stack},
    {".popsection", read_section_stack, 1},
    {".skip", read_space, 0, DIRECTIVE_DATA},
    {".space", read_space, 0, DIRECTIVE_DATA},
    {".zero", read_space, 0, DIRECTIVE_DATA},
    {".ascii", read_strings, 0, DIRECTIVE_DATA},
    {".asciz", read_strings, 1, DIRECTIVE_DATA},
    {".string", read_strings, 1, DIRECTIVE_DATA},
    {".string8", read_strings, 1, DIRECTIVE_DATA},
    {".string16", gnu_read_wide_strings, 2, DIRECTIVE_DATA},
    {".string32", gnu_read_wide_strings, 4, DIRECTIVE_DATA},
    {".string64", gnu_read_wide_strings, 8, DIRECTIVE_DATA},
    {".att_syntax", read_syntax, PRISM_SYNTAX_ATT, DIRECTIVE_FREE_TEXT | DIRECTIVE_IN_ANY_TEXT},
    {".intel_syntax", read_syntax, PRISM_SYNTAX_GNU_INTEL, DIRECTIVE_FREE_TEXT | DIRECTIVE_IN_ANY_TEXT},
    {".zerofill", read_zerofill},
    {".struct", read_struct},
    {".offset", read_struct},
    {".subsection", read_subsection},
    {".nop", read_nops, true},
    {".nops", read_nops},
    {".error", read_message, PRISM_SEVERITY_ERROR},
    {".err", read_message, PRISM_SEVERITY_ERROR},
    {".warning", read_message, PRISM_SEVERITY_WARNING},
    {".print", read_message, PRISM_SEVERITY_NOTE},
    {".fail", read_fail},
    {".abort", refuse_directive},
    {".balignl", refuse_directive},
    {".balignw", refuse_directive},
    {".bfloat16", refuse_directive},
    {".code16gcc", refuse_directive},
    {".eqv", refuse_directive},
    {".intel_mnemonic", refuse_directive},
    {".p2alignl", refuse_directive},
    {".p2alignw", refuse_directive},
    {".reloc", refuse_directive},
    {".weakref", refuse_directive},
    {".addrsig"},
    {".addrsig_sym"},
    {".allow_index_reg"},
    {".arch", read_processor},
    {".att_mnemonic"},
    {".build_version"},
    {".cfi_"},
    {".data_region"},
    {".def"},
    {".eject"},
    {".end_data_region"},
    {".endef"},
    {".endfunc"},
    {".file"},
    {".func"},
    {".hidden"},
    {".ident"},
    {".internal"},
    {".lflags"},
    {".line"},
    {".linkonce"},
    {".ln"},
    {".loc"},
    {".loc_mark_labels"},
    {".local"},
    {".macosx_version_min"},
    {".operand_check"},
    {".private_extern"},
    {".protected"},
    {".psize"},
    {".sbttl"},
    {".scl"},
    {".seh_"},
    {".size"},
    {".sse_check"},
    {".stabd"},
    {".stabn"},
    {".stabs"},
    {".subsections_via_symbols"},
    {".symver"},
    {".title"},
    {".type"},
    {".version"},
    {".weak_def_can_be_hidden"},
    {".weak_definition"},
    {NULL},
};

const PrismLanguage gnu_language = {PRISM_DIALECT_GNU, directives, .read_statement = gnu_read_statement};
