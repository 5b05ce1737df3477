#include "libc/formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#pragma GCC diagnostic ignored "-Wformat-security"

#define MOST_SCANNED 16
#define LONGEST_FLAGS 40

/* What follows a %. */
typedef struct {
    const char *flags; /* with width and precision */
    int flags_length;
    const char *length; /* "l", "hh" and so on */
    int length_length;
    char conversion;
    const char *end;
} Specification;

static Specification read_specification(const Call *call, const char *text, const char *flags)
{
    Specification found = {text, (int)strspn(text, flags)};
    found.length = text + found.flags_length;
    found.length_length = (int)strspn(found.length, "hlLqjzt");
    found.conversion = found.length[found.length_length];
    found.end = found.length + found.length_length + (found.conversion != '\0');
    if (found.conversion == '$' || found.flags_length + found.length_length > LONGEST_FLAGS)
        call_fail(PRISM_END_NO_FORMAT, 0);
    return found;
}

static bool is_among(char conversion, const char *conversions)
{
    return conversion && strchr(conversions, conversion);
}

static unsigned integer_size(const Specification *found)
{
    if (found->conversion == 'p')
        return call_word_size();
    if (!found->length_length)
        return 4;
    if (found->length[0] == 'h')
        return found->length_length == 1 ? 2 : 1;
    return found->length_length > 1 || is_among(found->length[0], "Lqj") ? 8 : call_word_size();
}

/* Writes the specification for this process: with numbers for its stars, and every integer as a long long. */
static void respell(Call *call, const Specification *found, char *out)
{
    *out++ = '%';
    for (int i = 0, stars = 0; i < found->flags_length; i++) {
        int number = found->flags[i] == '*' && stars++ < 2 ? (int)call_word(call) : 0;
        if (found->flags[i] != '*')
            *out++ = found->flags[i];
        else if (number < 0 && out[-1] == '.') /* as if there were no precision */
            out--;
        else
            out += sprintf(out, "%d", number);
    }
    bool is_integer = is_among(found->conversion, "diouxXb");
    sprintf(out, "%.*s%c", is_integer ? 2 : found->length_length, is_integer ? "ll" : found->length, found->conversion);
}

static int print_one(Call *call, FILE *stream, const Specification *found, int64_t so_far)
{
    char format[2 * LONGEST_FLAGS];
    respell(call, found, format);
    unsigned size = integer_size(found);
    if (is_among(found->conversion, "diouxXbp")) {
        uint64_t value = size == 8 ? call_long_long(call) : call_word(call);
        bool is_signed = is_among(found->conversion, "di");
        return fprintf(stream, format,
                       is_signed ? (uint64_t)prism_signed_bytes(value, size) : prism_low_bytes(value, size));
    }
    if (is_among(found->conversion, "eEfFgGaA")) {
        bool is_long = found->length_length > 1 || is_among(found->length[0], "Lq");
        return is_long ? fprintf(stream, format, call_long_double(call)) : fprintf(stream, format, call_double(call));
    }
    if (is_among(found->conversion, "cC"))
        return fprintf(stream, format, (int)call_word(call));
    if (is_among(found->conversion, "sS"))
        return fprintf(stream, format, call_pointer(call));
    if (found->conversion != 'n')
        return fprintf(stream, format);
    memcpy(call_pointer(call), &so_far, size);
    return 0;
}

int formats_print(Call *call, FILE *stream, const char *format)
{
    if (!format) {
        errno = EINVAL;
        return EOF;
    }
    int64_t total = 0;
    for (;;) {
        size_t plain = strcspn(format, "%");
        total += (int64_t)fwrite(format, 1, plain, stream);
        if (!format[plain])
            return (int)total;
        Specification found = read_specification(call, format + plain + 1, "-+ #'I0123456789.*");
        int count = print_one(call, stream, &found, total);
        if (count < 0)
            return count;
        total += count;
        format = found.end;
    }
}

/* An integer is scanned as a long long, and then stored in the size that the program means. */
typedef struct {
    void *target;
    uint64_t value;
    unsigned size; /* 0 if it is scanned straight to the target */
    char conversion;
} ScannedField;

/* Returns the number of fields. */
static unsigned respell_scan(Call *call, const char *format, FILE *out, ScannedField *fields)
{
    unsigned count = 0;
    for (const char *percent; (percent = strchr(format, '%'));) {
        Specification found = read_specification(call, percent + 1, "*'I0123456789");
        if (found.conversion == '[') { /* a ] that comes first is a member */
            found.end += *found.end == '^';
            found.end = strchrnul(found.end + (*found.end == ']'), ']');
            found.end += *found.end == ']';
        }
        bool is_stored = found.conversion != '%' && !memchr(found.flags, '*', found.flags_length);
        if (found.conversion == 'm' || (is_stored && count == MOST_SCANNED))
            call_fail(PRISM_END_NO_FORMAT, 0);
        bool is_integer = is_among(found.conversion, "diouxXnp");
        if (is_integer)
            fprintf(out, "%.*sll%c", (int)(found.length - format), format, found.conversion);
        else
            fwrite(format, 1, found.end - format, out);
        if (is_stored)
            fields[count++] =
                (ScannedField){call_pointer(call), UINT64_MAX, is_integer ? integer_size(&found) : 0, found.conversion};
        format = found.end;
    }
    fputs(format, out);
    return count;
}

int formats_scan(Call *call, FILE *stream, const char *text, const char *format)
{
    char *respelt = NULL;
    FILE *out = format ? open_memstream(&respelt, &(size_t){0}) : NULL;
    if (!out)
        return EOF;
    ScannedField fields[MOST_SCANNED];
    unsigned count = respell_scan(call, format, out, fields);
    fclose(out);

    void *p[MOST_SCANNED] = {0};
    for (unsigned i = 0; i < count; i++)
        p[i] = fields[i].size ? &fields[i].value : fields[i].target;
#define TARGETS p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11], p[12], p[13], p[14], p[15]
    int scanned = text ? sscanf(text, respelt, TARGETS) : fscanf(stream, respelt, TARGETS);
    free(respelt);

    int left = scanned;
    for (ScannedField *field = fields; field < fields + count; field++) {
        bool is_set = field->conversion == 'n' ? field->value != UINT64_MAX : left-- > 0;
        if (is_set && field->size && field->size < 8)
            field->value = call_narrow(field->value, is_among(field->conversion, "di"));
        if (is_set && field->size)
            memcpy(field->target, &field->value, field->size);
    }
    return scanned;
}
