; A DOS program with its own header: near code, far code, and data that starts within a paragraph.
        bits    16
        db      "MZ"
        dw      (end - $$) % 512, 1, 2, (start - $$) / 16, 0, 0xffff, 0, 0, 0, 0, 0, relocations - $$, 0
relocations:
        dw      data_value - start, 0, far_value - start, 0
        align   16, db 0

start:  db      0xb8
data_value:
        dw      (message - start) / 16
        call    near_one
        db      0x9a
        dw      0
far_value:
        dw      (far_one - start) / 16
        mov     ah, 0x4c
        int     0x21
near_one:
        mov     ds, ax
        ret
        align   16, db 0

far_one:
        times 16 inc ax
        retf
message:
        db      "Hello, world", 0
end:
