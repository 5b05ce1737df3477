#include "source/survey/signs.h"

#include "text/parser.h"

#include <stdlib.h>

#define IS_ANY PRISM_LEXER_IS_ANY

/* A mistyped or unusual line must not decide much, so some words count only with or only without something after. */
enum {
    NEEDS_OPERAND = 1 << 24,
    NEEDS_NOTHING = 1 << 25,
    DEFINES_NAME = 1 << 26, /* it makes the word before it a name */
    NEEDS_NAME = 1 << 27,
    CONDITIONS = NEEDS_OPERAND | NEEDS_NOTHING | DEFINES_NAME | NEEDS_NAME,

    NASM = SIGN_NASM | NEEDS_OPERAND,
    MASM = SIGN_MASM | NEEDS_OPERAND,
    DATA = SIGN_INTEL | DEFINES_NAME,
    MASM_NAMED = SIGN_MASM | DEFINES_NAME | NEEDS_NAME,
};

static const struct {
    unsigned signs;
    const char *words;
} groups[] = {
    {NASM, "absolute alignb common default global istruc section times"},
    {SIGN_NASM | NEEDS_NOTHING, "endstruc iend"},
    {NASM | DATA, "incbin resb resd reso resq rest resw resy resz"},
    {HINT_NASM | SIGN_NAMES_MODE, "bits use16 use32 use64"},
    {MASM, ".radix .until .while assume for forc ifb ifdef ifnb ifndef externdef includelib invoke irp irpc option "
           "public rept stack"},
    {SIGN_MASM,
     ".break .endw .repeat .186 .286 .286c .286p .386 .386p .387 .486 .486p .586 .586p .686 .686p .8086 .8087 .code "
     ".const "
     ".data? .dosseg .exit .fardata .lall .list .listall .mmx .nolist .sall .stack .startup .x64 .xlist .xmm "
     "codeseg dataseg dosseg even ideal jumps p186 p286 p386 p486 udataseg"},
    {MASM | SIGN_NAMES_MODE, ".model model"},
    {SIGN_MASM | DEFINES_NAME, "endp ends proc"},
    {MASM_NAMED, "catstr group label proto record struct textequ typedef union"},
    {MASM_NAMED | SIGN_OPENS_BLOCK, "macro"},
    {SIGN_MASM | SIGN_CLOSES_BLOCK, "endm"},
    {SIGN_GNU | SIGN_OPENS_BLOCK, ".macro"},
    {SIGN_GNU | SIGN_CLOSES_BLOCK, ".endm"},
    {MASM | SIGN_INCLUDE, "include"},
    {MASM | SIGN_COMMENT, "comment"},
    {HINT_MASM | DATA, "byte dword fword oword qword real10 real4 real8 sbyte sdword sqword sword tbyte word"},
    {HINT_MASM, "extrn"},
    {SIGN_GNU, ".bss .cfi_endproc .cfi_startproc .endr .rodata .text"},
    {SIGN_GNU | SIGN_NAMES_MODE, ".code16 .code16gcc .code32 .code64"},
    {SIGN_GNU | SIGN_LLVM, ".addrsig"},
    {SIGN_GNU | SIGN_INCLUDE, ".include"},
    {SIGN_INTEL_SYNTAX, ".intel_syntax"},
    {SIGN_ATT_SYNTAX, ".att_syntax"},
    {SIGN_FASM | DEFINES_NAME | NEEDS_NAME | NEEDS_OPERAND, "rb rd rq rw"},
    {DATA, "db dd df do dq dt dw dy dz equ"},
    /* These depend on what follows: see signs_of_shared_word(). */
    {0, "end extern format segment struc"},
    /* MASM and GNU as share these. */
    {0, ".data .else .elseif .endif .if"},
};

#define WORD_ROOM 16
#define SLOT_COUNT 1024

typedef struct {
    char word[WORD_ROOM];
    unsigned signs;
} Slot;

static unsigned find_slot(const Slot *slots, const char *text, size_t length)
{
    Slot wanted = {0};
    uint32_t hash = 0;
    for (size_t i = 0; i < MIN(length, WORD_ROOM - 1); i++) {
        wanted.word[i] = text[i] >= 'A' && text[i] <= 'Z' ? text[i] | 0x20 : text[i];
        hash = hash * 31 + wanted.word[i];
    }
    while (slots[hash % SLOT_COUNT].word[0] && memcmp(slots[hash % SLOT_COUNT].word, wanted.word, WORD_ROOM) != 0)
        hash++;
    return hash % SLOT_COUNT;
}

typedef struct {
    Slot slots[SLOT_COUNT];
    uint16_t lengths[32][32]; /* a bit for each word, by its first and its last letter */
    bool is_in_plain_word[256];
} Index;

static const Index *get_index(void)
{
    static Index index;
    static gsize is_filled;
    if (!g_once_init_enter(&is_filled))
        return &index;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        for (const char *word = groups[i].words; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            Slot *slot = &index.slots[find_slot(index.slots, word, length)];
            memcpy(slot->word, word, length);
            slot->signs = groups[i].signs;
            index.lengths[word[0] & 31][word[length - 1] & 31] |= 1 << (length & 15);
            word += length;
        }
    }
    for (int i = 0; i < 128; i++)
        index.is_in_plain_word[i] = g_ascii_isalnum(i) || i == '_';
    g_once_init_leave(&is_filled, 1);
    return &index;
}

/* The current word's row, or NULL. */
static const Slot *look_up(const PrismLexer *lexer)
{
    if (lexer->token.kind != PRISM_TOKEN_NAME)
        return NULL;
    const Slot *slots = get_index()->slots;
    const Slot *slot = &slots[find_slot(slots, prism_lexer_text(lexer), lexer->token.span.length)];
    return slot->word[0] ? slot : NULL;
}

/* Whether the second word makes a name of the first. In `mov dword [rax], 1` it is a size. */
static bool may_define(const Index *index, const char *first, const char *second, const char *second_end,
                       const char *end)
{
    const Slot *row = &index->slots[find_slot(index->slots, second, second_end - second)];
    if (!row->word[0] || (end - second_end > 1 && second_end[1] == '['))
        return false;
    return !(row->signs & HINT_MASM) || !prism_mnemonic_find(first, strcspn(first, " \t"));
}

/* Whether an operand that starts here leaves no room for a directive on its line. */
static bool starts_att_operand(const char *text, const char *end)
{
    return (*text == '%' || *text == '$' || *text == '(' || *text == '-') && (text[-1] == ' ' || text[-1] == '\t') &&
           !memchr(text, ';', end - text);
}

bool signs_may_have_directive(const char *text, size_t length, PrismSyntax syntax)
{
    const Index *index = get_index();
    const char *end = text + length;
    const char *first = text;
    for (unsigned words = 0; words < 2;) {
        while (text < end && (*text == ' ' || *text == '\t'))
            text++;
        const char *word = text;
        while (text < end && index->is_in_plain_word[(uint8_t)*text])
            text++;
        if (text == word)
            return text < end && *text != ';' &&
                   (words == 0 || (*text != '[' && !(syntax == PRISM_SYNTAX_ATT && starts_att_operand(text, end))));
        if ((*word | 0x20) == 'r' && words == 0 && g_ascii_isdigit(word[1]))
            return true; /* r16 as a name */
        bool is_label = text < end && *text == ':';
        if (!is_label && index->lengths[*word & 31][text[-1] & 31] >> ((text - word) & 15) & 1 &&
            (words == 0 || may_define(index, first, word, text, end)))
            return true;
        first = word;
        text += is_label;
        words += !is_label;
    }
    return false;
}

static bool is_mnemonic(const PrismLexer *lexer, PrismSyntax syntax)
{
    PrismParser parser = {.lexer = *lexer, .mode = PRISM_MODE_64};
    parser.lexer.syntax = syntax;
    return prism_parser_at_instruction(&parser);
}

static PrismLexer after(const PrismLexer *lexer)
{
    PrismLexer next = *lexer;
    prism_lexer_next(&next);
    return next;
}

/* The signs of `name directive`, or 0 if the two words are not that. */
static unsigned signs_of_definition(const PrismLexer *first, const PrismLexer *second)
{
    if (second->token.kind == '=') { /* IDA's `var_4 = dword ptr -4` */
        PrismLexer type = after(second);
        PrismLexer ptr = after(&type);
        return prism_lexer_is(&ptr, "ptr") ? SIGN_MASM : 0;
    }
    if (prism_lexer_is(second, "equ") && after(second).token.kind == '<')
        return SIGN_MASM;
    bool is_segment = prism_lexer_is(second, "segment");
    const Slot *row = look_up(second);
    unsigned signs = is_segment || prism_lexer_is(second, "struc") ? MASM_NAMED : row ? row->signs : 0;
    if (!(signs & DEFINES_NAME))
        return 0;

    /* `push dword 1`, `dd proc`, `call group` and `global label` use a name or a size. */
    const Slot *own = look_up(first);
    int third = after(second).token.kind;
    bool is_instruction = is_mnemonic(first, first->syntax);
    if ((signs & (SIGN_MASM | HINT_MASM | SIGN_FASM) && own && own->signs & (SIGN_INTEL | SIGN_NASM)) ||
        IS_ANY(first, "extern", "call", "jmp", "end") || (signs & SIGN_MASM && third == ',' && is_instruction) ||
        (signs & NEEDS_OPERAND && third == PRISM_TOKEN_END) ||
        (is_instruction && signs & (HINT_MASM | NEEDS_NAME) && !prism_lexer_is(second, "macro")))
        return 0;
    /* Compilers' listings have `_TEXT SEGMENT` in every mode. */
    return (signs & ~CONDITIONS) | (is_segment && *prism_lexer_text(first) != '_' ? SIGN_NAMES_MODE | SIGN_SEGMENT : 0);
}

static bool has_fasm_attribute(PrismLexer lexer)
{
    while (lexer.token.kind != PRISM_TOKEN_END && !IS_ANY(&lexer, "readable", "executable", "writeable", "writable"))
        prism_lexer_next(&lexer);
    return lexer.token.kind != PRISM_TOKEN_END;
}

static unsigned signs_of_shared_word(const PrismLexer *first, const PrismLexer *second)
{
    bool has_operand = second->token.kind != PRISM_TOKEN_END;
    if (prism_lexer_is(first, "segment"))
        return has_fasm_attribute(*second) ? SIGN_FASM : has_operand ? SIGN_NASM : 0;
    if (prism_lexer_is(first, "name")) /* emu8086's, for its output */
        return second->token.kind == PRISM_TOKEN_STRING ? SIGN_MASM | SIGN_EMU8086 : 0;
    if (prism_lexer_is(first, "struc"))
        return has_operand ? SIGN_NASM : 0;
    if (prism_lexer_is(first, "format"))
        return IS_ANY(second, "binary", "coff", "elf", "elf64", "ms", "ms64", "mz", "pe", "pe64") ? SIGN_FASM : 0;
    if (prism_lexer_is(first, "macro"))
        return memchr(first->text, '{', first->length) ? SIGN_FASM : 0;
    if (prism_lexer_is(first, "extern"))
        return after(second).token.kind == ':' ? HINT_MASM : HINT_NASM;
    if (prism_lexer_is(first, "end"))
        return second->token.kind == PRISM_TOKEN_NAME ? SIGN_MASM | SIGN_END : has_operand ? 0 : SIGN_END;
    if (prism_lexer_is(first, ".ident") && memmem(first->text, first->length, "clang", strlen("clang")))
        return SIGN_GNU | SIGN_LLVM;
    /* GNU as has too many directives to list. NASM's local labels look like them, but an instruction follows. */
    if (*prism_lexer_text(first) == '.' && has_operand && !is_mnemonic(second, PRISM_SYNTAX_INTEL))
        return SIGN_GNU;
    return 0;
}

static unsigned signs_of_percent(PrismLexer *lexer)
{
    /* MASM has %out, and a % before a line that is to be expanded. */
    if (lexer->token.kind != PRISM_TOKEN_NAME || lexer->token.span.start > lexer->previous_end ||
        IS_ANY(lexer, "out", "echo", "title", "for", "forc", "irp", "db", "byte"))
        return 0;
    unsigned signs = SIGN_NASM | SIGN_NASM_PREPROCESSOR;
    if (IS_ANY(lexer, "macro", "imacro") || g_ascii_strncasecmp(prism_lexer_text(lexer), "if", 2) == 0)
        return signs | SIGN_OPENS_BLOCK;
    if (IS_ANY(lexer, "endmacro", "endm", "endif"))
        return signs | SIGN_CLOSES_BLOCK;
    return prism_lexer_take_word(lexer, "include") ? signs | SIGN_INCLUDE : signs;
}

unsigned signs_of_directive(PrismLexer *lexer, unsigned seen)
{
    if (prism_lexer_take(lexer, '%'))
        return signs_of_percent(lexer);
    bool in_brackets = prism_lexer_take(lexer, '[');
    if (lexer->token.kind != PRISM_TOKEN_NAME)
        return 0;
    if (in_brackets && IS_ANY(lexer, "org", "bits", "extern", "cpu"))
        return SIGN_NASM | (prism_lexer_is(lexer, "bits") ? SIGN_NAMES_MODE : 0);
    PrismLexer first = *lexer;
    prism_lexer_next(lexer);
    unsigned signs = signs_of_definition(&first, lexer);
    if (signs)
        return signs;

    bool is_alone = lexer->token.kind == PRISM_TOKEN_END;
    const Slot *row = look_up(&first);
    if (row && !(row->signs & (NEEDS_NAME | (is_alone ? NEEDS_OPERAND : NEEDS_NOTHING))))
        signs = row->signs & ~CONDITIONS;
    if (!signs && !(row && *row->word == '.'))
        signs = signs_of_shared_word(&first, lexer);
    bool is_in_doubt = !(seen & (SIGN_INTEL | HINT_ATT)) && first.syntax != PRISM_SYNTAX_ATT;
    if (!signs && is_in_doubt && is_mnemonic(&first, PRISM_SYNTAX_ATT))
        return is_mnemonic(&first, PRISM_SYNTAX_INTEL) && lexer->token.kind != '$' ? 0 : HINT_ATT;
    if (signs & SIGN_NASM && lexer->token.kind == PRISM_TOKEN_STRING && prism_lexer_is(&first, "section") &&
        has_fasm_attribute(*lexer))
        return SIGN_FASM;
    /* To NASM, `.exit` or `end` is a label that lacks its colon. */
    bool may_be_label =
        seen & SIGN_NASM && signs & (SIGN_MASM | SIGN_END) && (is_alone || is_mnemonic(lexer, lexer->syntax));
    return may_be_label ? 0 : signs;
}

typedef struct {
    unsigned signs;
    PrismModeReason reason;
    bool in_address;
    bool takes_stack_word; /* its operand is as wide as an address: push, pop, call and jmp */
    PrismTakenNames taken;
} OperandSigns;

static void show(OperandSigns *operands, PrismModeReason reason)
{
    operands->reason = MAX(operands->reason, reason);
}

static void look_at_register(OperandSigns *operands, PrismRegister reg)
{
    unsigned group = prism_registers[reg].group;
    unsigned size = prism_registers[reg].size;
    unsigned number = prism_registers[reg].number;
    bool is_general = reg == prism_general_register(size == 1 || size == 2 || size == 4 ? size : 8, number & 15);
    bool needs_rex = reg == PRISM_SPL || reg == PRISM_BPL || reg == PRISM_SIL || reg == PRISM_DIL;
    operands->signs |= size > 2 ? HINT_WIDE_REGISTER : 0;
    if ((is_general && size == 8) || number >= 8 || needs_rex || group == PRISM_CLASS_POINTER)
        operands->signs |= SIGN_64_BITS;
    else if (is_general && operands->in_address && size == 2)
        show(operands, PRISM_MODE_SHOWN_BY_ADDRESS_16);
    else if (is_general && operands->in_address && size == 4)
        show(operands, reg == PRISM_ESP || reg == PRISM_EBP ? PRISM_MODE_SHOWN_BY_STACK : PRISM_MODE_SHOWN_BY_ADDRESS);
    else if (operands->takes_stack_word && is_general && size == 4)
        show(operands, PRISM_MODE_SHOWN_BY_INSTRUCTION);
    else if (reg == PRISM_ESP)
        show(operands, PRISM_MODE_SHOWN_BY_STACK_POINTER);
}

static PrismModeReason reason_of_number(const PrismLexer *word, uint64_t number)
{
    static const uint8_t services[] = {0x10, 0x13, 0x15, 0x16, 0x19, 0x1a, 0x20, 0x21};
    if (prism_lexer_is(word, "int") && number == 0x80)
        return PRISM_MODE_SHOWN_BY_LINUX;
    if (prism_lexer_is(word, "int") && number <= UINT8_MAX && memchr(services, number, sizeof services))
        return PRISM_MODE_SHOWN_BY_DOS;
    if (IS_ANY(word, "org", "vstart") && (number == 0x100 || number == 0x7c00))
        return PRISM_MODE_SHOWN_BY_ORIGIN;
    if (number == 510 && IS_ANY(word, "times", ".fill", ".org", ".space", ".skip"))
        return PRISM_MODE_SHOWN_BY_SIGNATURE;
    return number == 0xaa55 && IS_ANY(word, "dw", ".word", ".short") ? PRISM_MODE_SHOWN_BY_SIGNATURE : 0;
}

static void look_at_name(OperandSigns *operands, const PrismLexer *lexer)
{
    PrismRegister reg = prism_register_find(prism_lexer_text(lexer), lexer->token.span.length);
    if (reg && lexer->syntax != PRISM_SYNTAX_ATT && !(operands->taken & prism_taken_name(reg))) {
        operands->signs |= SIGN_INTEL;
        look_at_register(operands, reg);
        return;
    }
    if (prism_lexer_is(lexer, "vstart")) {
        PrismLexer equals = after(lexer);
        show(operands, reason_of_number(lexer, after(&equals).token.value));
    }
    if (!IS_ANY(lexer, "ptr", "offset", "rel", "dword"))
        return;
    int next = after(lexer).token.kind;
    if (prism_lexer_is(lexer, "dword")) {
        operands->signs |= SIGN_INTEL;
        if (operands->takes_stack_word && memchr(lexer->text, '[', lexer->length))
            show(operands, PRISM_MODE_SHOWN_BY_INSTRUCTION);
    } else if (prism_lexer_is(lexer, "ptr")) {
        operands->signs |= next == '[' || next == PRISM_TOKEN_NAME ? HINT_MASM | SIGN_INTEL : 0;
    } else if (prism_lexer_is(lexer, "offset")) {
        operands->signs |= next == PRISM_TOKEN_NAME ? HINT_OFFSET | SIGN_INTEL : 0;
    } else if (next == PRISM_TOKEN_NAME && operands->in_address) {
        operands->signs |= HINT_NASM | SIGN_64_BITS;
    }
}

static bool is_register_of(const PrismLexer *lexer, PrismRegister first, PrismRegister last)
{
    PrismRegister reg = lexer->token.kind == PRISM_TOKEN_REGISTER
                            ? lexer->token.value
                            : prism_register_find(prism_lexer_text(lexer), lexer->token.span.length);
    return reg >= first && reg <= last;
}

static void look_at_mnemonic(OperandSigns *operands, const PrismLexer *word)
{
    PrismLexer first = after(word);
    prism_lexer_take(&first, '$');
    PrismLexer second = after(&first);
    bool is_branch = IS_ANY(word, "call", "jmp");
    bool is_stack = IS_ANY(word, "push", "pop", "pushw", "popw");
    operands->takes_stack_word = is_branch || is_stack;
    if (first.token.kind == PRISM_TOKEN_NUMBER)
        show(operands, reason_of_number(word, first.token.value));
    if (IS_ANY(word, "in", "out") && second.token.kind == ',' &&
        (first.token.kind == PRISM_TOKEN_NUMBER || after(&second).token.kind == PRISM_TOKEN_NUMBER))
        operands->signs |= HINT_PORT;
    if (IS_ANY(word, "syscall", "cdqe", "cqo", "cltq", "cqto", "movsxd", "jrcxz", "pushq", "popq", "pushfq", "popfq",
               "callq", "retq", "leaveq", "iretq", "movsq", "stosq", "lodsq", "scasq", "cmpsq", "swapgs", "endbr64") ||
        (prism_lexer_is(word, "default") && prism_lexer_is(&first, "rel")))
        operands->signs |= SIGN_64_BITS;
    else if (IS_ANY(word, "aaa", "aad", "aam", "aas", "daa", "das", "into", "bound", "arpl", "salc", "lds", "les",
                    "jcxz", "pusha", "popa", "pushad", "popad", "pushaw", "popaw", "pushal", "popal", "pushfd", "popfd",
                    "pushfl", "popfl", "pushl", "popl", "calll", "jmpl", "retl", "leavel") ||
             (is_stack && second.token.kind == PRISM_TOKEN_END && is_register_of(&first, PRISM_ES, PRISM_DS)) ||
             (is_branch && second.token.kind == ':' && !is_register_of(&first, PRISM_ES, PRISM_GS)) ||
             (second.token.kind == ',' && IS_ANY(word, "ljmp", "lcall")))
        show(operands, PRISM_MODE_SHOWN_BY_INSTRUCTION);
}

PrismTakenNames signs_of_taken_names(PrismLexer lexer)
{
    bool declares = IS_ANY(&lexer, "extern", "extrn", "global", "public", "common", "local", "proc", "struc", ".extern",
                           ".globl", ".global", ".comm", ".lcomm", ".set", ".equ", ".equiv");
    PrismTakenNames taken = 0;
    do {
        if (lexer.token.kind == PRISM_TOKEN_NAME)
            taken |= prism_taken_name(prism_register_find(prism_lexer_text(&lexer), lexer.token.span.length));
        if (declares)
            prism_lexer_next(&lexer);
    } while (declares && lexer.token.kind != PRISM_TOKEN_END);
    return taken;
}

unsigned signs_of_operands(PrismLexer *lexer, PrismTakenNames taken, PrismModeReason *reason)
{
    OperandSigns operands = {.taken = taken};
    /* `%ifidn %1, rax` only asks, but a register in a definition is meant to be used. */
    if (prism_lexer_take(lexer, '%') && !IS_ANY(lexer, "define", "idefine", "xdefine"))
        prism_lexer_seek(lexer, lexer->length);
    prism_lexer_take(lexer, '[');
    look_at_mnemonic(&operands, lexer);
    /* lea only adds, so its registers need not be as wide as an address. */
    bool is_lea = IS_ANY(lexer, "lea", "leal");
    bool has_control_register = false;
    int opening = lexer->syntax == PRISM_SYNTAX_ATT ? '(' : '[';
    for (prism_lexer_next(lexer); lexer->token.kind != PRISM_TOKEN_END; prism_lexer_next(lexer)) {
        int kind = lexer->token.kind;
        if (kind == opening || kind == (opening == '(' ? ')' : ']'))
            operands.in_address = kind == opening;
        else if (kind == PRISM_TOKEN_REGISTER && lexer->token.value != PRISM_DX)
            look_at_register(&operands, lexer->token.value);
        else if (kind == PRISM_TOKEN_NAME)
            look_at_name(&operands, lexer);
        operands.signs |= kind == '[' ? SIGN_INTEL : 0;
        has_control_register |= is_register_of(lexer, PRISM_CR0, PRISM_CR0 + 4);
    }
    if (has_control_register)
        show(&operands, PRISM_MODE_SHOWN_BY_INSTRUCTION);
    *reason = is_lea && operands.reason == PRISM_MODE_SHOWN_BY_STACK ? PRISM_MODE_SHOWN_BY_ADDRESS : operands.reason;
    return operands.signs;
}

const char *signs_find_hint(const char *text, const char *end, unsigned seen)
{
    /* No character has become 0 below, so a hint that has been seen is not found again. */
    char p = seen & HINT_MASM ? 0 : 'p', f = seen & HINT_OFFSET ? 0 : 'f', r = seen & HINT_NASM ? 0 : 'r';
    typedef char Block __attribute__((vector_size(16)));
    for (; end - text >= (ptrdiff_t)sizeof(Block) + 2; text += sizeof(Block)) {
        Block first, second, third;
        memcpy(&first, text, sizeof first);
        memcpy(&second, text + 1, sizeof second);
        memcpy(&third, text + 2, sizeof third);
        first |= 0x20;
        second |= 0x20;
        third |= 0x20;
        Block found = (Block)(((first == p) & (second == 't')) | ((first == f) & (second == 's')) |
                              ((first == r) & (second == 'e') & (third == 'l')));
        uint64_t halves[2];
        memcpy(halves, &found, sizeof halves);
        if (halves[0] | halves[1])
            return text + ((const char *)memchr(&found, -1, sizeof found) - (const char *)&found);
    }
    return text;
}

/* Whether `at` is outside the line's strings and comment. */
static bool is_in_statement(const char *line, const char *at)
{
    char quote = 0;
    for (; line < at; line++) {
        if (quote && *line == '\\' && quote != '\'')
            line++;
        else if (quote)
            quote = *line == quote ? 0 : quote;
        else if (*line == '"' || *line == '\'' || *line == '`')
            quote = *line;
        else if (*line == '#' || *line == ';' || (*line == '/' && (line[1] == '/' || line[1] == '*')))
            return false;
    }
    return !quote;
}

bool signs_show_att(const char *text, size_t length)
{
    const char *end = text + length;
    for (const char *at = text; (at = memchr(at, '%', end - at));) {
        const char *name = ++at;
        while (g_ascii_isalnum(*at))
            at++;
        /* In a macro, a parameter may complete the register's name. */
        if ((!prism_register_find(name, at - name) && g_ascii_strncasecmp(name, "st(", 3) != 0 &&
             !(*at == '\\' && g_ascii_isalpha(at[1]))) ||
            (name - text > 1 && name[-2] == '%'))
            continue;
        const char *before = memrchr(text, '\n', name - text);
        if (is_in_statement(before ? before + 1 : text, name))
            return true;
        at = strchrnul(at, '\n');
    }
    return false;
}

bool signs_show_emu8086(const char *comment, size_t length)
{
    const char *close = memchr(comment + 1, '#', length - 1);
    return close && close - comment > 6 &&
           (g_ascii_strncasecmp(comment, "#make_", 6) == 0 || g_ascii_strncasecmp(comment, "#start=", 7) == 0);
}
