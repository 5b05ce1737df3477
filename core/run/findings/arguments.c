#include "run/findings/arguments.h"

#include <printf.h>

#define LONGEST_FORMAT 1024

/* i is an integer or a pointer, s a string that is read to its end, and f a format of printf. */
static const struct {
    const char *name, *parameters;
} c_functions[] = {
    {"atof", "s"},    {"atoi", "s"},    {"atol", "s"},     {"calloc", "ii"},  {"dprintf", "if"},   {"exit", "i"},
    {"fflush", "i"},  {"fgets", "iii"}, {"fprintf", "if"}, {"fputc", "ii"},   {"fputs", "si"},     {"free", "i"},
    {"fscanf", "is"}, {"getchar", ""},  {"malloc", "i"},   {"memcpy", "iii"}, {"memset", "iii"},   {"printf", "f"},
    {"putchar", "i"}, {"puts", "s"},    {"rand", ""},      {"scanf", "s"},    {"snprintf", "iif"}, {"sprintf", "if"},
    {"sscanf", "ss"}, {"strcat", "ss"}, {"strcmp", "ss"},  {"strcpy", "is"},  {"strdup", "s"},     {"strlen", "s"},
};

static const struct {
    const char *name;
    PrismRegister reg;
} course_printers[] = {{"WriteString", PRISM_EDX}, {"print_string", PRISM_EAX}};

typedef struct {
    const Inquiry *inquiry;
    Arguments *arguments;
    unsigned integers, doubles; /* registers taken */
    uint64_t slot;
} Filling;

static void add_register(const Inquiry *inquiry, Arguments *arguments, unsigned kind, PrismRegister reg)
{
    uint64_t value =
        prism_cpu_linear(inquiry->before, inquiry->image->mode, PRISM_DS, prism_cpu_register(inquiry->before, reg));
    arguments->items[arguments->count++] = (Argument){kind, reg, .value = value};
}

static void add_next(Filling *filling, unsigned kind)
{
    const Inquiry *inquiry = filling->inquiry;
    bool is_double = kind == ARGUMENT_DOUBLE;
    if (inquiry->word == 8 && is_double && filling->doubles < 8) {
        add_register(inquiry, filling->arguments, kind, PRISM_XMM0 + filling->doubles++);
    } else if (inquiry->word == 8 && !is_double && filling->integers < PRISM_REGISTER_ARGUMENTS) {
        add_register(inquiry, filling->arguments, kind, prism_function_arguments[filling->integers++]);
    } else {
        Argument *argument = &filling->arguments->items[filling->arguments->count++];
        *argument = (Argument){kind, .slot = filling->slot};
        unsigned size = is_double ? 8 : inquiry->word;
        inquiry_read(inquiry, filling->slot, size, &argument->value);
        filling->slot += size;
    }
}

static void add_formatted(Filling *filling, uint64_t address)
{
    const Inquiry *inquiry = filling->inquiry;
    Arguments *arguments = filling->arguments;
    char format[LONGEST_FORMAT + 1] = "";
    size_t length = 0;
    for (uint64_t byte; length < LONGEST_FORMAT && inquiry_read(inquiry, address + length, 1, &byte) && byte;)
        format[length++] = (char)byte;
    int types[MOST_ARGUMENTS - 3];
    size_t count = parse_printf_format(format, G_N_ELEMENTS(types), types);
    /* With a precision, a string needs no end. The host's long is not that of 32-bit code. */
    bool reads_whole = !strchr(format, '.') || !g_regex_match_simple("\\.[0-9*]*s", format, G_REGEX_RAW, 0);
    if (length == LONGEST_FORMAT || count > G_N_ELEMENTS(types) || strchr(format, '$'))
        return;
    arguments->has_format = true;
    for (size_t i = 0; i < count; i++) {
        if (types[i] & PA_FLAG_LONG_DOUBLE || (inquiry->word == 4 && types[i] & PA_FLAG_LONG))
            return;
        add_next(filling, types[i] == PA_DOUBLE                  ? ARGUMENT_DOUBLE
                          : types[i] == PA_STRING && reads_whole ? ARGUMENT_STRING
                                                                 : ARGUMENT_INTEGER);
    }
}

static void add_parameters(const Inquiry *inquiry, Arguments *arguments, const char *parameters)
{
    bool is_call = inquiry->meaning->flow == PRISM_FLOW_CALL;
    Filling filling = {inquiry, arguments,
                       .slot = inquiry_stack_pointer(inquiry, inquiry->before) + (is_call ? 0 : inquiry->word)};
    arguments->is_c_function = true;
    for (const char *kind = parameters; *kind; kind++) {
        add_next(&filling, *kind == 'i' ? ARGUMENT_INTEGER : ARGUMENT_STRING);
        if (*kind == 'f')
            add_formatted(&filling, arguments->items[arguments->count - 1].value);
    }
}

static void find_for_function(const Inquiry *inquiry, Arguments *arguments)
{
    const char *name = inquiry->callee + strspn(inquiry->callee, "_");
    name += g_str_has_prefix(name, "isoc99_") || g_str_has_prefix(name, "isoc23_") ? strlen("isoc99_") : 0;
    arguments->receiver = name;
    for (size_t i = 0; i < G_N_ELEMENTS(c_functions); i++) {
        if (g_str_equal(name, c_functions[i].name))
            add_parameters(inquiry, arguments, c_functions[i].parameters);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(course_printers); i++) {
        if (inquiry->word == 4 && g_ascii_strcasecmp(name, course_printers[i].name) == 0)
            add_register(inquiry, arguments, ARGUMENT_STRING, course_printers[i].reg);
    }
}

const PrismRegister *system_call_registers_for(unsigned word)
{
    return word == 8 ? prism_syscall_arguments : prism_int80_arguments;
}

const PrismRegister *system_call_registers(const Inquiry *inquiry)
{
    if (inquiry->instruction.mnemonic == PRISM_SYSCALL)
        return system_call_registers_for(8);
    return inquiry->word > 2 && inquiry_is_interrupt(inquiry, 0x80) ? system_call_registers_for(4) : NULL;
}

void arguments_find(const Inquiry *inquiry, Arguments *arguments)
{
    *arguments = (Arguments){};
    const PrismRegister *registers = system_call_registers(inquiry);
    if (inquiry->callee && inquiry->word > 2) {
        find_for_function(inquiry, arguments);
    } else if (registers) {
        uint32_t number = inquiry->before->general[PRISM_CPU_AX];
        bool is_wide = registers[0] == PRISM_RDI;
        bool transfers = is_wide ? number <= 1 : number == 3 || number == 4;
        bool exits = number == (is_wide ? 60 : 1);
        for (unsigned i = 0; i < (transfers ? 3 : exits); i++)
            add_register(inquiry, arguments, ARGUMENT_INTEGER, registers[i]);
    } else if (inquiry->word == 2 && inquiry_is_interrupt(inquiry, 0x21) &&
               prism_cpu_register(inquiry->before, PRISM_AH) == 9) {
        arguments->receiver = "DOS";
        arguments->string_end = '$';
        add_register(inquiry, arguments, ARGUMENT_STRING, PRISM_DX);
    }
}
