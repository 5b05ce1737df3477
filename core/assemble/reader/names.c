/* Using and defining names while reading. */
#include "assemble/reader/reader.h"

static Symbol *symbol_at(const Reader *reader, uint32_t id)
{
    return &reader->assembly->symbols.all[id];
}

static bool is_local(const Reader *reader, const char *name, size_t length)
{
    return name[0] == '.' && length > 1 && name[1] != '.' && !reader_is_gnu(reader);
}

/* The next `1:` to be defined. It knows the last one that was. MASM's `@@:` works alike. */
static uint32_t next_numeric(Reader *reader, const char *name, size_t length)
{
    uint32_t id = symbols_intern(&reader->assembly->symbols, SCOPE_NUMERIC, name, length, reader->statement.line);
    symbol_at(reader, id)->flags |= SYMBOL_HIDDEN;
    return id;
}

static uint32_t intern_numeric(Reader *reader, const char *name, size_t length, bool is_forward, bool may_be_number)
{
    uint32_t next = next_numeric(reader, name, length);
    uint32_t last = symbol_at(reader, next)->previous;
    if (is_forward || last != PRISM_NO_SYMBOL || may_be_number)
        return is_forward ? next : last;
    /* There is none behind, and so that it never finds one, it gets a symbol that no name leads to. */
    uint32_t missing =
        symbols_add_hidden(&reader->assembly->symbols, symbol_at(reader, next)->name, reader->statement.line);
    symbol_at(reader, missing)->scope = SCOPE_NUMERIC;
    return missing;
}

/* MASM ignores case. Linking sees to that for labels, but constants and declarations are needed at once. */
static const char *earlier_spelling(const Reader *reader, const char *name, size_t length)
{
    const SymbolTable *symbols = &reader->assembly->symbols;
    uint32_t id = symbols->ignores_case ? symbols_find_in_any_case(symbols, SCOPE_FILE, name, length) : PRISM_NO_SYMBOL;
    return id != PRISM_NO_SYMBOL && symbols->all[id].kind != SYMBOL_LABEL ? symbols->all[id].name : name;
}

static uint32_t intern_name(Reader *reader, const char *name, size_t length)
{
    SymbolTable *symbols = &reader->assembly->symbols;
    name = earlier_spelling(reader, name, length);
    if (is_local(reader, name, length))
        return symbols_intern(symbols, reader->scope.label, name, length, reader->statement.line);
    /* NASM's "point.x", which is needed as a constant at once if it is a structure's field. */
    uint32_t field = reader_is_gnu(reader) ? PRISM_NO_SYMBOL : symbols_find_by_full_name(symbols, name, length);
    if (field != PRISM_NO_SYMBOL)
        return field;
    if (reader->scope.procedure != SCOPE_FILE) {
        uint32_t outer = symbols_find(symbols, SCOPE_FILE, name, length);
        if (outer != PRISM_NO_SYMBOL &&
            (symbols->all[outer].kind == SYMBOL_CONSTANT || symbols->all[outer].kind == SYMBOL_FORMULA))
            return outer;
    }
    return symbols_intern(symbols, reader->scope.procedure, name, length, reader->statement.line);
}

static uint32_t intern_modified(Reader *reader, uint32_t id, PrismModifier modifier)
{
    if (modifier == PRISM_MODIFIER_THREAD && !reader->assembly->is_unlinked)
        prism_problems_say(&reader->assembly->problems, reader->statement.line, PRISM_SEVERITY_ERROR, "%s",
                           _("thread-local data is not supported"));
    if (modifier != PRISM_MODIFIER_PLT && modifier != PRISM_MODIFIER_GOT && modifier != PRISM_MODIFIER_GOTPCREL)
        return id;

    const char *name = symbol_at(reader, id)->name;
    bool is_slot = modifier != PRISM_MODIFIER_PLT;
    if (reader->syntax != PRISM_SYNTAX_NASM && symbol_at(reader, id)->kind == SYMBOL_UNDEFINED)
        symbol_at(reader, id)->flags |= SYMBOL_EXTERN;
    uint32_t derived = symbols_intern(&reader->assembly->symbols, is_slot ? SCOPE_GOT : SCOPE_PLT, name, strlen(name),
                                      reader->statement.line);
    Symbol *symbol = symbol_at(reader, derived);
    symbol->kind = is_slot ? SYMBOL_UNDEFINED : SYMBOL_ALIAS;
    symbol->of = id;
    symbol->flags |= SYMBOL_HIDDEN;
    return derived;
}

static uint32_t intern_measure(Reader *reader, uint32_t id, const PrismReference *reference)
{
    SymbolTable *symbols = &reader->assembly->symbols;
    /* Data that is already defined is known by now, as a scale must be, even from inside a procedure. */
    uint32_t outer = symbols_find_in_any_case(symbols, SCOPE_FILE, reference->name, reference->length);
    if (symbols->all[id].kind == SYMBOL_UNDEFINED && outer != PRISM_NO_SYMBOL &&
        symbols->all[outer].kind == SYMBOL_LABEL) {
        id = outer;
        symbols->all[id].flags |= SYMBOL_USED;
    }
    uint32_t question = symbols_add_hidden(symbols, symbols->all[id].name, reader->statement.line);
    symbols->all[question].kind = SYMBOL_MEASURE;
    symbols->all[question].of = id;
    symbols->all[question].value = reference->measure;
    return question;
}

/* SYS_write is 1 in 64-bit code and 4 elsewhere. */
static bool is_system_call_of_other_mode(const Reader *reader, const Symbol *symbol)
{
    return symbol->kind == SYMBOL_UNDEFINED && reader->assembly->lines->all[symbol->line].mode != reader->parser.mode &&
           g_ascii_strncasecmp(symbol->name, "SYS_", 4) == 0;
}

uint32_t reader_intern(void *assembly, const PrismReference *reference)
{
    Reader *reader = ((PrismAssembly *)assembly)->reader;
    const char *name = reference->name;
    reader->statement.uses_names = true;
    if (reference->kind != PRISM_REFERENCE_NAME)
        return intern_numeric(reader, name, reference->length, reference->kind == PRISM_REFERENCE_FORWARD,
                              reference->may_be_number);
    if (reference->length == 2 && name[0] == '@' && strchr("fFbB", name[1]))
        return intern_numeric(reader, "@@", 2, g_ascii_tolower(name[1]) == 'f', false);

    uint32_t id = intern_name(reader, name, reference->length);
    Symbol *symbol = symbol_at(reader, id);
    if (is_system_call_of_other_mode(reader, symbol)) {
        id = symbols_renew(&reader->assembly->symbols, id, reader->statement.line);
        symbol = symbol_at(reader, id);
    }
    if (symbol->kind == SYMBOL_UNDEFINED && !(symbol->flags & SYMBOL_USED))
        symbol->line = reader->statement.line;
    symbol->flags |= SYMBOL_USED | (reference->may_be_number ? SYMBOL_MAY_BE_NUMBER : 0);
    if (reference->measure)
        return intern_measure(reader, id, reference);
    return reference->modifier ? intern_modified(reader, id, reference->modifier) : id;
}

bool reader_name(Reader *reader, PrismSpan *name)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    *name = lexer->token.span;
    if (reader_token(reader) == PRISM_TOKEN_STRING && *prism_lexer_text(lexer) == '"' && name->length > 2)
        *name = (PrismSpan){name->start + 1, name->length - 2};
    else if (reader_token(reader) != PRISM_TOKEN_NAME &&
             strspn(prism_lexer_text(lexer), "0123456789") != MAX(name->length, 1))
        return reader_expected(reader, _("expected a name"));
    return reader_take(reader, reader_token(reader));
}

/* NASM's $name is `name`, where it is defined as where it is used. */
static PrismSpan without_dollar(const Reader *reader, PrismSpan name)
{
    bool has_dollar = reader->parser.lexer.text[name.start] == '$' && name.length > 1 && !reader_is_gnu(reader);
    return (PrismSpan){name.start + has_dollar, name.length - has_dollar};
}

uint32_t reader_symbol(Reader *reader, PrismSpan name)
{
    name = without_dollar(reader, name);
    const char *text = earlier_spelling(reader, reader->parser.lexer.text + name.start, name.length);
    return symbols_intern(&reader->assembly->symbols,
                          is_local(reader, text, name.length) ? reader->scope.label : SCOPE_FILE, text, name.length,
                          reader->statement.line);
}

static bool may_define(Reader *reader, PrismSpan name, uint32_t id)
{
    const Symbol *symbol = symbol_at(reader, id);
    bool is_quoted = name.start > 0 && reader->parser.lexer.text[name.start - 1] == '"';
    if (reader->syntax != PRISM_SYNTAX_ATT && !is_quoted && reader_names_register(reader, name))
        return reader_fail(reader, name, _("'%s' is a register, so it cannot be a name too"), symbol->name);
    if (symbol->kind == SYMBOL_UNDEFINED)
        return true;
    g_autofree char *place = prism_lines_describe(reader->assembly->lines, symbol->line, reader->statement.line);
    return reader_fail(reader, name, _("'%s' is already defined on %s"), symbol->name, place);
}

bool reader_is_defined(Reader *reader, const char *name, size_t length)
{
    const SymbolTable *symbols = &reader->assembly->symbols;
    uint32_t id = symbols_find(symbols, is_local(reader, name, length) ? reader->scope.label : reader->scope.procedure,
                               name, length);
    if (id == PRISM_NO_SYMBOL || symbols->all[id].kind == SYMBOL_UNDEFINED)
        id = symbols_find_in_any_case(symbols, SCOPE_FILE, name, length);
    return id != PRISM_NO_SYMBOL && symbols->all[id].kind != SYMBOL_UNDEFINED;
}

/* NASM minds a second definition only if it has another value. */
static bool is_same_label(const Reader *reader, uint32_t id)
{
    const Symbol *symbol = symbol_at(reader, id);
    const Section *section = reader->output.section;
    Mark here = section_end(section);
    if (reader->survey->dialect != PRISM_DIALECT_NASM)
        return false;
    if (section->kind == PRISM_SECTION_ABSOLUTE)
        return symbol->kind == SYMBOL_CONSTANT && (uint64_t)symbol->value == section->address + section_size(section);
    return symbol->kind == SYMBOL_LABEL && symbol->section == reader->output.index &&
           symbol->mark.fixed == here.fixed && symbol->mark.piece == here.piece;
}

static void place_label(Reader *reader, uint32_t id)
{
    Symbol *symbol = symbol_at(reader, id);
    symbol->kind = SYMBOL_LABEL;
    symbol->mark = section_end(reader->output.section);
    symbol->section = reader->output.index;
    symbol->line = reader->statement.line;
    symbol->flags &= ~SYMBOL_EXTERN;
    if (reader->output.section->kind != PRISM_SECTION_TEXT && !reader->output.section->goes_by_contents)
        symbol->flags |= SYMBOL_DATA;
    if (reader->output.section->kind == PRISM_SECTION_ABSOLUTE) {
        symbol->kind = SYMBOL_CONSTANT;
        symbol->value = reader->output.section->address + section_size(reader->output.section);
    }
}

bool reader_define_label(Reader *reader, PrismSpan name, bool has_colon)
{
    SymbolTable *symbols = &reader->assembly->symbols;
    const char *text = reader->parser.lexer.text + name.start;
    uint32_t id;
    bool starts_line =
        name.start <= reader->statement.word.start + 1 && !memchr(reader->parser.lexer.text, ';', name.start);
    reader_line(reader)->flags |= starts_line ? PRISM_LINE_HAS_LABEL : 0;
    if (g_ascii_isdigit(*text) || (name.length == 2 && text[0] == '@' && text[1] == '@')) {
        id = next_numeric(reader, text, name.length);
        uint32_t next = symbols_renew(symbols, id, reader->statement.line);
        symbols->all[next].previous = id;
        symbols->all[next].flags |= SYMBOL_HIDDEN;
    } else {
        /* MASM keeps a procedure's code labels to itself, but not its data. */
        bool is_private = has_colon && reader->scope.procedure != SCOPE_FILE && *text != '.';
        PrismSpan plain = without_dollar(reader, name);
        id = is_private ? symbols_intern(symbols, reader->scope.procedure, reader->parser.lexer.text + plain.start,
                                         plain.length, reader->statement.line)
                        : reader_symbol(reader, name);
        if (!is_same_label(reader, id) && !may_define(reader, name, id))
            return false;
        if (*text != '.')
            reader->scope.label = id;
    }
    place_label(reader, id);
    symbols->all[id].flags |= !has_colon && reader->survey->dialect == PRISM_DIALECT_MASM ? SYMBOL_TYPED : 0;
    reader->scope.last_label = id;
    return true;
}

bool reader_define_value(Reader *reader, PrismSpan name, const PieceValue *value, bool is_variable)
{
    PrismAssembly *assembly = reader->assembly;
    uint32_t id = reader_symbol(reader, name);
    const Symbol *old = symbol_at(reader, id);
    bool is_constant = prism_expression_is_constant(&value->expression);
    if (is_constant && old->kind == SYMBOL_CONSTANT && !old->data_size && old->value == value->expression.constant)
        return true;
    if (is_variable && old->flags & SYMBOL_VARIABLE)
        id = symbols_renew(&assembly->symbols, id, reader->statement.line);
    if (!may_define(reader, name, id))
        return false;

    Symbol *symbol = symbol_at(reader, id);
    symbol->line = reader->statement.line;
    symbol->section = reader->output.index;
    symbol->flags = (symbol->flags & ~SYMBOL_EXTERN) | (is_variable ? SYMBOL_VARIABLE : 0);
    symbol->kind = is_constant ? SYMBOL_CONSTANT : SYMBOL_FORMULA;
    symbol->value = value->expression.constant;
    if (!is_constant) {
        symbol->formula = assembly->formulas->len;
        Formula formula = {value->writing, value->expression, id};
        g_array_append_val(assembly->formulas, formula);
    }
    return true;
}

bool reader_define_segment(Reader *reader, PrismSpan name)
{
    uint32_t id = reader_symbol(reader, name);
    Symbol *symbol = symbol_at(reader, id);
    if (symbol->kind == SYMBOL_SEGMENT)
        return true;
    if (!may_define(reader, name, id))
        return false;
    symbol->kind = SYMBOL_SEGMENT;
    symbol->section = reader->output.index;
    symbol->line = reader->statement.line;
    return true;
}

void reader_note_contents(Reader *reader, bool is_code, unsigned data_size)
{
    PrismAssembly *assembly = reader->assembly;
    if (is_code && reader->output.section->goes_by_contents)
        reader->output.section->kind = PRISM_SECTION_TEXT;
    reader->output.section->has_code |= is_code;
    reader->output.section->has_data |= !is_code;
    if (!is_code && reader->scope.last_label != PRISM_NO_SYMBOL &&
        reader->output.section->kind != PRISM_SECTION_ABSOLUTE) {
        Symbol *label = symbol_at(reader, reader->scope.last_label);
        label->flags |= SYMBOL_DATA;
        label->data_size = reader_is_gnu(reader) || data_size > 64 ? 0 : data_size;
        reader->output.has_data_label |= reader->output.section->kind == PRISM_SECTION_TEXT;
    }
    reader->scope.last_label = PRISM_NO_SYMBOL;

    /* Bytes that open the text section without a label can only be meant to run. */
    bool runs = is_code || (reader->output.section->kind == PRISM_SECTION_TEXT && !reader->output.has_data_label &&
                            data_size == 1);
    if (runs && assembly->first_code == PRISM_NO_SYMBOL) {
        assembly->first_code = symbols_add_hidden(&assembly->symbols, "", reader->statement.line);
        place_label(reader, assembly->first_code);
    }
}
