/* The memory that a client shares with its runner: a PrismWire, and after it whatever its `_at` offsets point to.
 * The code being run can write here too, so the client trusts nothing that it reads back. */
#pragma once

#include "run/console.h"
#include "run/cpu.h"
#include "run/limits.h"

/* Whole pages. */
typedef struct {
    uint64_t address;
    uint64_t size;
    bool writable;
    bool executable;
    bool holds_imports;
    bool is_stack;
} PrismWireMap;

typedef struct {
    uint64_t address;
    uint64_t length;
    uint64_t bytes_at;
} PrismWireLoad;

typedef struct {
    uint64_t cell;
    uint64_t slot;
    uint64_t name_at;
    uint64_t size; /* of a variable; 0 for a function */
} PrismWireImport;

typedef struct {
    uint64_t at;
    uint64_t count;
} PrismWireList;

/* What a program is written for. */
typedef enum {
    PRISM_SYSTEM_NONE, /* a fragment, which is just called */
    PRISM_SYSTEM_LINUX,
    PRISM_SYSTEM_WINDOWS,
    PRISM_SYSTEM_DOS,
    PRISM_SYSTEM_BIOS,
} PrismSystemId;

/* Under a kernel, the emulator too refuses what only that may run. */
#define PRISM_FAULTS_OUTSIDE_KERNEL (PRISM_FAULT_KERNEL | PRISM_FAULT_PORTS | PRISM_FAULT_FORBIDDEN)

static inline bool prism_system_has_kernel(PrismSystemId system)
{
    return system == PRISM_SYSTEM_LINUX || system == PRISM_SYSTEM_WINDOWS;
}

typedef struct {
    int32_t parent;
    uint32_t system; /* PrismSystemId */
    uint32_t mode;   /* PrismMode */
    uint32_t record_limit;
    int64_t timeout_ns;
    int64_t started; /* as in PrismRunResult */
    uint64_t return_address;
    PrismCpu cpu;
    PrismWireList maps;
    PrismWireList loads;
    PrismWireList imports;
    PrismWireList constructors; /* addresses */
    PrismWireList destructors;  /* the same; the last runs first */
    bool exits_on_return;       /* as main does, so atexit functions and destructors run */
    bool has_asm_io;            /* it includes Carter's asm_io.inc */
    PrismWireList code_ends;    /* addresses, ascending */
    PrismWireList data_starts;  /* addresses, ascending, that code must not run on into */
    PrismWireList built_ins;    /* real mode: addresses, ascending, at which no step begins */
    PrismWireList last_code;    /* real mode: the address and length of the instructions nearest to the stack */
    bool is_typed;              /* a person gives the input, so a key may not be there yet */
    PrismWireList input;        /* room for bytes */
    PrismWireList echoes;       /* room for PrismEcho */
    PrismWireList orders;       /* room for PrismScreenOrder */
    PrismWireList log;          /* 64-bit words */
    uint64_t output_at;
    uint64_t pc_memory_at; /* real mode: its memory, on pages of its own, where the client sees the screen */
    int32_t utc_offset;    /* seconds */
} PrismWireRequest;

/* The comments say what `detail` holds. */
typedef enum {
    PRISM_END_UNREPORTED,
    PRISM_END_NO_SANDBOX,     /* errno */
    PRISM_END_NO_MEMORY,      /* the address that could not be mapped */
    PRISM_END_MISSING_SYMBOL, /* the import's index */
    PRISM_END_RETURNED,
    PRISM_END_PAST_CODE,
    PRISM_END_EXITED, /* the code */
    PRISM_END_HALTED,
    PRISM_END_TIMEOUT,
    PRISM_END_STOPPED,
    PRISM_END_OUTPUT_LIMIT,
    PRISM_END_INPUT_LIMIT,
    PRISM_END_INPUT_OVER,
    PRISM_END_SYSTEM_CALL,    /* its number */
    PRISM_END_SYSTEM_CALL_32, /* its number */
    PRISM_END_ABORTED,
    PRISM_END_INTO_DATA,
    PRISM_END_STACK_FULL,
    PRISM_END_NO_DOLLAR,
    PRISM_END_READ,  /* the address */
    PRISM_END_WRITE, /* the address */
    PRISM_END_FETCH,
    PRISM_END_PROTECTION,
    PRISM_END_ALIGNMENT_CHECK,
    PRISM_END_DIVIDE,
    PRISM_END_FLOATING_POINT,
    PRISM_END_INVALID,
    PRISM_END_TRAP,
    PRISM_END_INTERRUPT,  /* its number */
    PRISM_END_NO_SERVICE, /* the interrupt's number, as for the next two */
    PRISM_END_NO_DEVICE,
    PRISM_END_NO_DOS,
    PRISM_END_LOST_PREFIX,
    PRISM_END_NO_FUNCTION, /* the import's index */
    PRISM_END_NO_VARIABLE, /* the same */
    PRISM_END_NO_FORMAT,
    PRISM_END_MISALIGNED_CALL,
    PRISM_END_BAD_ARGUMENT, /* the address that a course's routine could not reach */
    PRISM_END_NOT_EMULATED,
    PRISM_END_X87_STACK,
    PRISM_END_UNMASKED,
} PrismWireEnd;

/* A system call that failed. */
typedef struct {
    uint64_t address;
    uint64_t arguments[3];
    uint32_t word; /* 4 for int 80h, 8 for syscall */
    int32_t number;
    int32_t error; /* errno, or 0 if there is no such call */
} PrismWireCall;

typedef struct {
    uint32_t end; /* PrismWireEnd */
    uint8_t log_is_whole;
    uint8_t code[PRISM_MAX_LENGTH]; /* the bytes at `address` */
    uint64_t detail;
    uint64_t address;           /* of the instruction at which it ended */
    uint64_t last_address;      /* of the last instruction known to have begun, or 0 */
    uint64_t library_return;    /* the return address of the latest C library call, or 0 */
    uint64_t misaligned_return; /* the same for the first call whose stack was not aligned, or 0 */
    uint64_t misaligned_import; /* the index of what it called */
    uint64_t log_length;        /* up to the end of the last whole step */
    PrismWireCall failed_call;  /* the first that the program made itself */
    PrismCpu cpu;
} PrismWireReport;

/* The part that changes while the program runs. A runner that needs input sets `wish`, and spins until it is cleared.
 * The client suspends it meanwhile, so waiting needs no system call, and cannot be used for computing. */
typedef struct {
    _Atomic uint32_t wish; /* PrismWish */
    _Atomic uint32_t output_length;
    _Atomic uint32_t echo_count;
    _Atomic uint32_t order_count;
    _Atomic uint32_t input_length;
    _Atomic uint32_t input_end; /* PrismWireEnd: PRISM_END_INPUT_OVER, or why a wait ends the run; 0 if more may come */
} PrismWireConsole;

typedef struct {
    PrismWireRequest request;
    PrismWireConsole console;
    PrismWireReport report;
} PrismWire;

/* A log entry starts with a word: its kind in the low byte, a role in the next, and a number in the rest. */
typedef enum {
    PRISM_LOG_REGISTER, /* the index of a word of PrismCpu; its value follows */
    PRISM_LOG_WRITE,    /* a length; the address follows, and the bytes, padded to whole words */
    PRISM_LOG_STEP,     /* the length of the output */
} PrismLogKind;

static inline uint64_t prism_log_entry(PrismLogKind kind, unsigned role, uint64_t number)
{
    return kind | role << 8 | number << 16;
}
