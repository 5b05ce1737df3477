#include "source/survey/survey.h"

#include "source/debugger.h"
#include "source/gnu/c-signs.h"
#include "source/survey/signs.h"

enum {
    DEEPEST_INCLUDE = 8
};

/* What some lines show of the mode. */
typedef struct {
    bool is_closed; /* it is given, named or shown to be 64 bits, so further signs mean nothing */
    PrismModeReason reason;
    unsigned count;
    PrismOrigin line;
} Evidence;

typedef struct {
    PrismLines *lines;
    PrismIncludes *includes;
    PrismSyntax syntax;
    unsigned signs;
    Evidence firm, loose;  /* outside and inside macros and conditions */
    PrismOrigin port_line; /* the first with HINT_PORT */
    unsigned statement_count;
    unsigned open_blocks;
    bool has_statement;  /* past here, a line that starts with a name does not start a listing */
    bool doubts_segment; /* a named one means 16-bit code, unless the first register that tells is of 64 bits */
    bool has_early_semicolon;
    bool is_in_c_directive;
    bool has_percent_register; /* in a macro or an included file, so a macro's arguments show no syntax */
    bool has_gnu_directive;    /* but for those of the mode, which views write into any text */
    const char *comment_end;   /* what ends the block comment that we are in, or NULL */
    char comment_mark[2];
    GHashTable *seen_files;
    PrismSurvey found;
} Surveyor;

static void look_at_file(Surveyor *self, unsigned file, unsigned caller, unsigned depth);

static void follow_include(Surveyor *self, const PrismLexer *lexer, const PrismOrigin *line, unsigned depth)
{
    g_autofree char *name = g_strndup(prism_lexer_text(lexer), lexer->length - lexer->token.span.start);
    g_strstrip(g_strdelimit(g_strdelimit(name, ";#", '\0'), "\"'`<>", ' '));
    const char *refusal;
    PrismIncludeKind kind =
        self->signs & SIGN_MASM || *line->text == '#' ? PRISM_INCLUDE_SOURCE_NEARBY : PRISM_INCLUDE_SOURCE;
    int file = depth < DEEPEST_INCLUDE ? prism_includes_open(self->includes, name, line->file, kind, &refusal) : -1;
    if (file >= 0 && g_hash_table_add(self->seen_files, GINT_TO_POINTER(file)))
        look_at_file(self, file, line->file == 0 ? line->number : line->caller, depth + 1);
}

static void look_at_c_directive(Surveyor *self, const PrismOrigin *line, unsigned depth)
{
    PrismLexer lexer;
    bool is_first = *line->text == '#';
    prism_lexer_init(&lexer, line->text + is_first, MIN(line->length, PRISM_MAX_LINE_SIZE) - is_first,
                     PRISM_SYNTAX_ATT);
    self->signs |= SIGN_GNU;
    if (is_first && prism_lexer_take_word(&lexer, "include"))
        follow_include(self, &lexer, line, depth);
    for (; lexer.token.kind != PRISM_TOKEN_END; prism_lexer_next(&lexer))
        self->has_percent_register |= lexer.token.kind == PRISM_TOKEN_REGISTER;
}

static void note_emu8086(Surveyor *self, const PrismOrigin *line)
{
    self->signs |= SIGN_MASM;
    if (!self->firm.is_closed && self->firm.reason < PRISM_MODE_SHOWN_BY_EMU8086) {
        self->firm.reason = PRISM_MODE_SHOWN_BY_EMU8086;
        self->firm.line = *line;
    }
}

/* Moves past block comments and a debugger's address. Returns false if that leaves nothing. */
static bool start_line(Surveyor *self, const PrismOrigin *line, PrismLexer *lexer)
{
    prism_lexer_init(lexer, line->text, MIN(line->length, PRISM_MAX_LINE_SIZE), self->syntax);
    if (self->comment_end) {
        if (memmem(line->text, line->length, self->comment_end, strlen(self->comment_end)))
            self->comment_end = NULL;
        return false;
    }
    bool starts_with_name = lexer->token.kind == PRISM_TOKEN_NAME;
    if (starts_with_name && self->has_statement && !self->found.is_listing)
        return true;

    const char *start = prism_lexer_text(lexer);
    size_t rest = lexer->length - lexer->token.span.start;
    if (rest >= 2 && start[0] == '/' && start[1] == '*' && !memmem(start, rest, "*/", 2))
        self->comment_end = "*/";
    self->has_early_semicolon |=
        rest && *start == ';' && !self->is_in_c_directive && !(self->signs & SIGN_INTEL_SYNTAX);
    if (rest && *start == '#' && signs_show_emu8086(start, rest))
        note_emu8086(self, line);
    if (rest >= strlen("#fasm#") && g_ascii_strncasecmp(start, "#fasm#", strlen("#fasm#")) == 0) { /* in emu8086 */
        self->found.sign = *line;
        self->signs |= SIGN_FASM;
    }
    if (lexer->token.kind == PRISM_TOKEN_END || *start == '/')
        return false;
    PrismDebuggerPrefix prefix = prism_debugger_read(line->text, lexer->length);
    self->found.is_listing |= prefix.is_heading || (prefix.length && !prefix.may_be_label);
    if (self->found.is_listing)
        prism_lexer_seek(lexer, prefix.length);
    return !prefix.is_heading;
}

static void skip_labels(Surveyor *self, PrismLexer *lexer)
{
    bool is_compilers = lexer->token.span.start == 0 && prism_label_is_compilers(lexer);
    for (;;) {
        self->found.taken_names |= signs_of_taken_names(*lexer);
        uint32_t end = prism_span_end(lexer->token.span);
        while (end < lexer->length && (lexer->text[end] == ' ' || lexer->text[end] == '\t'))
            end++;
        if (lexer->token.kind == PRISM_TOKEN_END || end == lexer->length || lexer->text[end] != ':')
            return;
        self->signs |= is_compilers ? SIGN_GNU : 0;
        prism_lexer_seek(lexer, end + 1);
    }
}

static Evidence *evidence_here(Surveyor *self)
{
    return self->open_blocks ? &self->loose : &self->firm;
}

static void look_at_operands(Surveyor *self, PrismLexer *lexer, const PrismOrigin *line)
{
    PrismModeReason reason;
    unsigned signs = signs_of_operands(lexer, self->found.taken_names, &reason);
    Evidence *evidence = evidence_here(self);
    if (signs & ~self->signs & HINT_PORT)
        self->port_line = *line;
    self->statement_count++;
    self->signs |= signs;
    if (self->doubts_segment || !evidence->is_closed)
        self->found.shows_64_bits |= (signs & SIGN_64_BITS) != 0;
    self->doubts_segment &= !self->found.shows_64_bits && reason <= PRISM_MODE_SHOWN_BY_ADDRESS;
    if (evidence->is_closed)
        return;
    evidence->count += reason > PRISM_MODE_SHOWN_BY_ADDRESS;
    if (signs & SIGN_64_BITS) {
        *evidence = (Evidence){true};
    } else if (reason > evidence->reason) {
        evidence->reason = reason;
        evidence->line = *line;
    }
}

/* From here on, operands matter only for their hints. */
static bool is_settled(const Surveyor *self)
{
    return self->firm.is_closed && self->has_statement && !self->doubts_segment;
}

/* Returns false after the text's last statement. */
static bool look_at_statement(Surveyor *self, PrismLexer *lexer, const PrismOrigin *line, unsigned depth, bool has_hint)
{
    skip_labels(self, lexer);
    PrismLexer rest = *lexer;
    unsigned signs = signs_of_directive(&rest, self->signs);
    if (signs & SIGN_FASM && !(self->signs & (SIGN_FASM | SIGN_NASM_PREPROCESSOR))) {
        self->found.sign = *line;
        self->signs |= SIGN_FASM;
        return false;
    }
    self->signs |= signs & ~SIGN_FASM;
    if (signs & SIGN_EMU8086)
        note_emu8086(self, line);
    self->has_gnu_directive |= (signs & (SIGN_GNU | SIGN_NAMES_MODE)) == SIGN_GNU;
    self->doubts_segment |= signs & SIGN_SEGMENT && !self->firm.is_closed;
    self->doubts_segment &= !prism_lexer_is(lexer, "assume");
    /* A boot sector goes on to 64-bit code only after naming that mode. */
    evidence_here(self)->is_closed |= signs & SIGN_NAMES_MODE;
    self->open_blocks += (signs & SIGN_OPENS_BLOCK) != 0;
    self->open_blocks -= signs & SIGN_CLOSES_BLOCK && self->open_blocks > 0;
    self->has_statement |= self->signs & SIGN_INTEL || self->syntax == PRISM_SYNTAX_ATT;
    if (signs & (SIGN_INTEL_SYNTAX | SIGN_ATT_SYNTAX))
        lexer->syntax = self->syntax = signs & SIGN_ATT_SYNTAX ? PRISM_SYNTAX_ATT : PRISM_SYNTAX_GNU_INTEL;

    if (signs & SIGN_INCLUDE) {
        follow_include(self, &rest, line, depth);
    } else if (signs & SIGN_COMMENT) {
        const char *mark = prism_lexer_text(&rest);
        self->comment_mark[0] = *mark;
        self->comment_end =
            memchr(mark + 1, *mark, rest.length - rest.token.span.start - 1) ? NULL : self->comment_mark;
    } else if (!is_settled(self) || has_hint) {
        look_at_operands(self, lexer, line);
    }
    return !(signs & SIGN_END);
}

static void look_at_file(Surveyor *self, unsigned file, unsigned caller, unsigned depth)
{
    size_t size;
    const char *text = g_bytes_get_data(prism_lines_file(self->lines, file)->text, &size);
    size = file ? size : self->lines->document_length; /* which is 0 past the limits */
    PrismOrigin line = {text, .caller = caller, .file = file, .kind = depth ? PRISM_ORIGIN_INCLUDE : PRISM_ORIGIN_FILE};
    self->has_percent_register |= depth > 0 && size > 0 && self->signs & SIGN_GNU && signs_show_att(text, size);
    const char *hint = NULL;
    bool is_continued = false;
    for (; size <= PRISM_MAX_SOURCE_SIZE && line.text < text + size && !(self->signs & SIGN_FASM); line.number++) {
        const char *end = memchr(line.text, '\n', text + size - line.text);
        end = end ? end : text + size;
        line.length = end - line.text - (end > line.text && end[-1] == '\r');
        self->is_in_c_directive =
            is_continued || (*line.text == '#' && !self->comment_end && c_signs_show_directive(line.text, line.length));
        is_continued = self->is_in_c_directive && line.length && line.text[line.length - 1] == '\\';
        if (self->is_in_c_directive)
            look_at_c_directive(self, &line, depth);
        bool has_hint = false;
        if (!prism_syntax_is_gnu(self->syntax)) {
            hint = hint && hint >= line.text ? hint : signs_find_hint(line.text, text + size, self->signs);
            has_hint = hint < end;
        }
        bool is_plain = is_settled(self) && !has_hint && !self->comment_end && !self->found.is_listing &&
                        !signs_may_have_directive(line.text, line.length, self->syntax);
        PrismLexer lexer;
        bool has_statement = !is_plain && start_line(self, &line, &lexer);
        while (has_statement) {
            if (!look_at_statement(self, &lexer, &line, depth, has_hint))
                return;
            has_statement = prism_syntax_is_gnu(lexer.syntax) && memchr(line.text, ';', line.length) &&
                            prism_lexer_next_statement(&lexer);
        }
        line.text = end + 1;
    }
}

static PrismSyntax either(unsigned signs, unsigned nasm, unsigned masm)
{
    if (!(signs & nasm) == !(signs & masm))
        return PRISM_SYNTAX_INTEL;
    return signs & nasm ? PRISM_SYNTAX_NASM : PRISM_SYNTAX_MASM;
}

static PrismSyntax settle_syntax(const Surveyor *self)
{
    unsigned signs = self->signs;
    if (self->has_percent_register && !(signs & SIGN_INTEL_SYNTAX))
        return PRISM_SYNTAX_ATT;
    /* `pushq $1` and `call puts` have no register to show their syntax. */
    if (signs & (SIGN_GNU | HINT_ATT | SIGN_ATT_SYNTAX) &&
        !(signs & (SIGN_INTEL | SIGN_NASM | SIGN_MASM | HINT_NASM | SIGN_INTEL_SYNTAX)) && !self->has_early_semicolon)
        return PRISM_SYNTAX_ATT;
    if (signs & SIGN_INTEL_SYNTAX && !(signs & (SIGN_NASM | SIGN_MASM | HINT_NASM)) && !self->has_early_semicolon)
        return PRISM_SYNTAX_GNU_INTEL;
    return either(signs, SIGN_NASM, SIGN_MASM);
}

static PrismSyntax settle_bare_names(unsigned signs)
{
    if (signs & (SIGN_NASM | SIGN_MASM | HINT_OFFSET))
        return either(signs, SIGN_NASM, SIGN_MASM | HINT_OFFSET);
    return either(signs, HINT_NASM, HINT_MASM | SIGN_GNU);
}

static PrismDialect settle_dialect(unsigned signs, PrismSyntax syntax)
{
    if (prism_syntax_is_gnu(syntax))
        return PRISM_DIALECT_GNU;
    if (signs & SIGN_FASM)
        return PRISM_DIALECT_FASM;
    if (signs & SIGN_NASM_PREPROCESSOR || syntax == PRISM_SYNTAX_NASM)
        return PRISM_DIALECT_NASM;
    if (signs & SIGN_MASM || syntax == PRISM_SYNTAX_MASM)
        return PRISM_DIALECT_MASM;
    return signs & (SIGN_GNU | SIGN_INTEL_SYNTAX | SIGN_ATT_SYNTAX) ? PRISM_DIALECT_GNU : PRISM_DIALECT_PLAIN;
}

static void settle_mode(PrismSurvey *found, const Surveyor *self)
{
    unsigned signs = self->signs;
    bool is_firm = self->firm.is_closed || self->firm.reason > PRISM_MODE_SHOWN_BY_ADDRESS ||
                   !(self->loose.is_closed || self->loose.reason);
    const Evidence *evidence = is_firm ? &self->firm : &self->loose;
    found->mode_reason = evidence->reason;
    found->mode_sign_count = evidence->count;
    if (found->dialect != PRISM_DIALECT_FASM)
        found->sign = evidence->line;
    bool is_program = signs & (SIGN_NASM | SIGN_MASM | SIGN_GNU);
    /* Before a line names the mode, only what cannot be 64-bit code counts. */
    if ((found->mode_reason <= PRISM_MODE_SHOWN_BY_ADDRESS && (!is_program || signs & SIGN_NAMES_MODE)) ||
        found->dialect == PRISM_DIALECT_FASM)
        found->mode_reason = PRISM_MODE_SHOWN_BY_NOTHING;
    if ((signs & (HINT_PORT | HINT_WIDE_REGISTER | SIGN_NASM | SIGN_GNU | SIGN_FASM)) == HINT_PORT &&
        self->statement_count > 1 && !evidence->is_closed && found->mode_reason < PRISM_MODE_SHOWN_BY_LINUX) {
        found->mode_reason = PRISM_MODE_SHOWN_BY_PORT;
        found->sign = self->port_line;
    }
    found->mode = found->mode_reason >= PRISM_MODE_SHOWN_BY_PORT ? PRISM_MODE_16
                  : found->mode_reason                           ? PRISM_MODE_32
                                                                 : PRISM_MODE_64;
}

/* A syntax that the user gave is no sign: it only says how to read a line. Compilers write `offset` too, but not in
 * 16-bit code. */
static PrismAssembler settle_assembler(const PrismSurvey *found, unsigned signs)
{
    if (found->dialect == PRISM_DIALECT_NASM && signs & SIGN_NASM)
        return PRISM_ASSEMBLER_NASM;
    bool is_dos = signs & HINT_OFFSET && found->mode == PRISM_MODE_16 && !(signs & HINT_NASM);
    bool is_masm = (signs & SIGN_MASM || is_dos) && !(signs & SIGN_NASM) && found->dialect != PRISM_DIALECT_GNU;
    return is_masm ? PRISM_ASSEMBLER_MASM : PRISM_ASSEMBLER_GNU;
}

PrismSurvey prism_survey(PrismLines *lines, PrismIncludes *includes, unsigned file, PrismMode mode, PrismSyntax syntax)
{
    size_t size;
    const char *text = g_bytes_get_data(prism_lines_file(lines, file)->text, &size);
    if (syntax == PRISM_SYNTAX_INTEL && size > 0 && signs_show_att(text, size))
        syntax = PRISM_SYNTAX_ATT;
    g_autoptr(GHashTable) seen_files = g_hash_table_new(NULL, NULL);
    Surveyor self = {lines, includes, syntax, .firm.is_closed = mode, .seen_files = seen_files};
    Surveyor fresh = self;
    look_at_file(&self, file, PRISM_NO_LINE, 0);
    /* Where they were used before they were defined, such names have passed for signs of 64-bit code. */
    if (self.found.taken_names) {
        fresh.found.taken_names = self.found.taken_names;
        self = fresh;
        g_hash_table_remove_all(seen_files);
        look_at_file(&self, file, PRISM_NO_LINE, 0);
    }

    PrismSurvey found = self.found;
    found.syntax = syntax ? syntax : settle_syntax(&self);
    found.bare_names = syntax && !prism_syntax_is_gnu(syntax) ? syntax : settle_bare_names(self.signs);
    found.dialect = settle_dialect(self.signs, found.syntax);
    found.is_masm = self.signs & SIGN_MASM;
    found.is_gnu_style =
        prism_syntax_is_gnu(found.syntax) ||
        (self.signs & (SIGN_GNU | SIGN_INTEL_SYNTAX | SIGN_ATT_SYNTAX) && !(self.signs & (SIGN_NASM | SIGN_MASM)));
    found.is_lenient = found.dialect == PRISM_DIALECT_NASM
                           ? self.signs & SIGN_NASM
                           : prism_syntax_is_gnu(found.syntax) && self.has_gnu_directive;
    found.is_from_llvm = self.signs & SIGN_LLVM;
    settle_mode(&found, &self);
    found.mode = mode ? mode : found.mode;
    found.assembler = prism_find_encoding_comment(text, size).assembler;
    found.assembler = found.assembler ? found.assembler : settle_assembler(&found, self.signs);
    return found;
}
