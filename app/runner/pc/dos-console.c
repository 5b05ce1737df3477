/* The functions of int 21h that read keys and print. */
#include "console.h"
#include "emulator/emulator.h"
#include "pc/display.h"
#include "pc/keyboard.h"
#include "pc/memory.h"
#include "pc/services.h"
#include "runner.h"

#define TAB_WIDTH 8
#define LONGEST_LINE 127
#define STANDARD_HANDLES 3
#define OWN_HANDLES 5 /* those, the serial port and the printer */
#define INVALID_HANDLE 6

static uint8_t second_byte; /* of a key without a character: DOS gives 0 first, and then the scan code */

static void show(uint8_t character)
{
    display_type(display_page(), character, PRISM_PC_PLAIN, false);
}

/* As in DOSBox, a line feed alone starts a new line. */
void dos_print(uint8_t character)
{
    console_put(character);
    if (character == '\n')
        show('\r');
    if (character != '\t')
        show(character);
    for (unsigned column = display_cursor(display_page()).column % TAB_WIDTH; character == '\t' && column < TAB_WIDTH;
         column++)
        show(' ');
}

static bool has_character(void)
{
    return second_byte || keyboard_peek(false) != KEYBOARD_NO_KEY;
}

static uint8_t take_character(void)
{
    uint16_t key = second_byte ? second_byte : keyboard_take();
    second_byte = (uint8_t)key ? 0 : key >> 8;
    return key;
}

/* Lets the user type and correct up to `most` characters, and returns their count. The input's end is like Enter. */
static unsigned edit_line(uint8_t *line, unsigned most)
{
    unsigned length = 0;
    for (uint8_t key = keyboard_take(); key != '\r';
         key = keyboard_peek(true) == KEYBOARD_NO_KEY ? '\r' : keyboard_take()) {
        if (key == '\b' && length) {
            length--;
            for (const char *rubbing = "\b \b"; *rubbing; rubbing++)
                dos_print(*rubbing);
        } else if (key && key != '\b' && length < most) {
            dos_print(line[length++] = key);
        }
    }
    dos_print(line[length] = '\r');
    return length;
}

static uint32_t at_ds_dx(unsigned plus)
{
    return pc_address(PRISM_DS, machine_register(PRISM_DX) + plus);
}

/* The buffer holds its capacity, then the count that was read, then the line and a carriage return. */
static void read_line(void)
{
    uint8_t capacity = pc_memory()[at_ds_dx(0)];
    uint8_t answer[1 + UINT8_MAX];
    if (capacity == 0)
        return;
    answer[0] = edit_line(answer + 1, capacity - 1);
    pc_store(at_ds_dx(1), answer, answer[0] + 2);
}

/* A read gives at most one line, with CR LF. What it leaves of that, the next one gets. */
static unsigned read_handle(unsigned wanted)
{
    static uint8_t line[LONGEST_LINE + 2];
    static unsigned length;
    static unsigned used;
    if (wanted && used == length && keyboard_peek(true) != KEYBOARD_NO_KEY) {
        length = edit_line(line, LONGEST_LINE) + 2;
        dos_print(line[length - 1] = '\n');
        used = 0;
    }
    unsigned count = wanted < length - used ? wanted : length - used;
    pc_store(at_ds_dx(0), line + used, count);
    used += count;
    return count;
}

static unsigned print_text(unsigned length)
{
    for (unsigned i = 0; i < length; i++)
        dos_print(pc_memory()[at_ds_dx(i)]);
    return length;
}

static void print_string(void)
{
    const uint8_t *segment = pc_memory() + pc_address(PRISM_DS, 0);
    uint16_t start = machine_register(PRISM_DX);
    unsigned length = 0;
    while (segment[(uint16_t)(start + length)] != '$') {
        if (++length > UINT16_MAX)
            runner_end(PRISM_END_NO_DOLLAR, 0);
    }
    print_text(length);
}

static bool transfer(unsigned (*move)(unsigned count))
{
    unsigned handle = machine_register(PRISM_BX);
    if (handle >= STANDARD_HANDLES && handle < OWN_HANDLES)
        return false;
    machine_set_register(PRISM_AX, handle < STANDARD_HANDLES ? move(machine_register(PRISM_CX)) : INVALID_HANDLE);
    machine_set_flag(PRISM_FLAG_CF, handle >= STANDARD_HANDLES);
    return true;
}

static void print_dl(void)
{
    dos_print(machine_register(PRISM_DL));
    machine_set_register(PRISM_AL, machine_register(PRISM_DL));
}

static void poll_character(void)
{
    bool has_one = has_character();
    machine_set_register(PRISM_AL, has_one ? take_character() : 0);
    machine_set_flag(PRISM_FLAG_ZF, !has_one);
}

static bool serve_input(uint8_t function)
{
    switch (function) {
    case 0x01:
        machine_set_register(PRISM_AL, take_character());
        dos_print(machine_register(PRISM_AL));
        if (machine_register(PRISM_AL) == '\r') /* as in DOSBox, for which courses write their programs */
            show('\n');
        break;
    case 0x06: (machine_register(PRISM_DL) == UINT8_MAX ? poll_character : print_dl)(); break;
    case 0x07:
    case 0x08: machine_set_register(PRISM_AL, take_character()); break;
    case 0x0a: read_line(); break;
    default: return false;
    }
    return true;
}

bool dos_serve_console(void)
{
    switch (machine_register(PRISM_AH)) {
    case 0x02: print_dl(); break;
    case 0x09:
        print_string();
        machine_set_register(PRISM_AL, '$');
        break;
    case 0x0b: machine_set_register(PRISM_AL, has_character() ? UINT8_MAX : 0); break;
    case 0x0c: /* drops the keys that were typed ahead; here, input counts as typed when it is asked for */
        if (!serve_input(machine_register(PRISM_AL)))
            machine_set_register(PRISM_AL, 0);
        break;
    case 0x3f: return transfer(read_handle);
    case 0x40: return transfer(print_text);
    default: return serve_input(machine_register(PRISM_AH));
    }
    return true;
}
