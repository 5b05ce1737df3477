/* The directives that make and measure strings. */
#include "source/nasm/nasm.h"

typedef struct {
    Text name;
    GString *expanded;
    Text rest; /* of `expanded` */
    GString *bytes;
} StringOperands;

static void operands_clear(StringOperands *operands)
{
    g_string_free(operands->expanded, TRUE);
    g_string_free(operands->bytes, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StringOperands, operands_clear)

static bool read_operands(Nasm *nasm, Text rest, StringOperands *operands)
{
    *operands = (StringOperands){.expanded = g_string_new(NULL), .bytes = g_string_new(NULL)};
    bool is_read = nasm_name(nasm, &rest, &operands->name) && nasm_expand(nasm, rest, operands->expanded);
    operands->rest = text_trim((Text){operands->expanded->str, operands->expanded->len});
    return is_read;
}

static bool take_string(Nasm *nasm, StringOperands *operands)
{
    return nasm_unquote(nasm, nasm_word(&operands->rest), operands->bytes);
}

static bool define_string(Nasm *nasm, Text name, Text bytes, int variant)
{
    g_autoptr(GString) quoted = g_string_new(NULL);
    nasm_quote(bytes, quoted);
    nasm_define(nasm, name, text_of(quoted->str), variant & IGNORES_CASE);
    return true;
}

bool nasm_read_defstr(Nasm *nasm, Text rest, int variant)
{
    g_auto(StringOperands) operands;
    if (!read_operands(nasm, rest, &operands))
        return false;
    for (Token token; (token = nasm_token(&operands.rest)).kind != TOKEN_END;)
        text_append(operands.bytes, token.kind == TOKEN_BLANK ? text_of(" ") : token.text);
    return define_string(nasm, operands.name, text_of(operands.bytes->str), variant);
}

bool nasm_read_deftok(Nasm *nasm, Text rest, int variant)
{
    g_auto(StringOperands) operands;
    if (!read_operands(nasm, rest, &operands) || !take_string(nasm, &operands))
        return false;
    g_autofree char *text = g_strdelimit(g_utf8_make_valid(operands.bytes->str, -1), "\r\n", ' ');
    nasm_define(nasm, operands.name, text_of(text), variant & IGNORES_CASE);
    return true;
}

bool nasm_read_strlen(Nasm *nasm, Text rest, int variant)
{
    g_auto(StringOperands) operands;
    if (!read_operands(nasm, rest, &operands) || !take_string(nasm, &operands))
        return false;
    g_autofree char *length = g_strdup_printf("%zu", operands.bytes->len);
    nasm_define(nasm, operands.name, text_of(length), false);
    return true;
}

bool nasm_read_strcat(Nasm *nasm, Text rest, int variant)
{
    g_auto(StringOperands) operands;
    bool is_read = read_operands(nasm, rest, &operands);
    for (; is_read && operands.rest.length; nasm_take(&operands.rest, ','))
        is_read = take_string(nasm, &operands);
    return is_read && define_string(nasm, operands.name, (Text){operands.bytes->str, operands.bytes->len}, 0);
}

/* %substr name string first [, count]. The first is counted from 1, and a count of -1 means up to the end. */
bool nasm_read_substr(Nasm *nasm, Text rest, int variant)
{
    g_auto(StringOperands) operands;
    int64_t first;
    int64_t count = 1;
    if (!read_operands(nasm, rest, &operands) || !take_string(nasm, &operands))
        return false;
    nasm_take(&operands.rest, ',');
    if (!source_evaluate(nasm->source, nasm_argument(&operands.rest, true), &first) ||
        (nasm_take(&operands.rest, ',') && !source_evaluate(nasm->source, operands.rest, &count)))
        return false;
    int64_t length = operands.bytes->len;
    int64_t start = CLAMP(first, 1, length + 1) - 1;
    count = count < 0 ? count + 1 + length - start : count;
    return define_string(nasm, operands.name, (Text){operands.bytes->str + start, CLAMP(count, 0, length - start)}, 0);
}
