; Start-up, the frame, the pad, and calls between banks.
        .module system

C_STACK    = 0xCC00
PAD_STACK  = 0xDFFF
LAST_PAD   = 0xB1
BANK       = 0xB8
DMA        = 0x80
ROM_BANK   = 0x2000
VBLANK     = 1
FIRST_LINE = 2

        .area _HEADER (ABS)
        .org 0x40
        reti
        .org 0x48
        reti
        .org 0x100
        nop
        jp _restart

        .area _CODE
        .area _HOME
        .area _DATA
saved_sp:       .ds 2
_frame_count::  .ds 2
_scroll_x::     .ds 1
_scroll_y::     .ds 1
_layers::       .ds 1
_oam_stale::    .ds 1
_vram_length::  .ds 1
        .area _CODE

_restart::
        di
        ld sp, #C_STACK
        ld hl, #0xC000
1$:     xor a
        ld (hl+), a
        ld a, h
        cp #0xE0
        jr nz, 1$
        ld hl, #dma
        ld bc, #(dma_end - dma) << 8 | DMA
2$:     ld a, (hl+)
        ldh (c), a
        inc c
        dec b
        jr nz, 2$
        xor a
        ldh (LAST_PAD), a
        jp _main

; Runs from high RAM, since nothing else can be read while sprites are copied.
dma:    ld a, #>_oam
        ldh (0x46), a
        ld a, #40
1$:     dec a
        jr nz, 1$
        ret
dma_end:

sleep_until:
        ldh (0xFF), a
        xor a
        ldh (0x0F), a
        ei
        halt
        nop
        di
        ret

; Sleeps through the vertical blank and into the next picture, so an emulator that stops between frames stops here.
_next_frame::
        ld a, #VBLANK
        call sleep_until
        ld a, (_scroll_y)
        ldh (0x42), a
        ld a, (_scroll_x)
        ldh (0x43), a
        ld a, (_layers)
        ldh (0x40), a
        ld hl, #_oam_stale
        ld a, (hl)
        ld (hl), #0
        or a
        call nz, 0xFF00 + DMA
        ld hl, #_frame_count
        inc (hl)
        jr nz, 1$
        inc hl
        inc (hl)
1$:     ld a, #FIRST_LINE
        jr sleep_until

read_pad:
        call _next_frame
        ld a, #0x20
        ldh (0x00), a
        ldh a, (0x00)
        ldh a, (0x00)
        and #0x0F
        swap a
        ld b, a
        ld a, #0x10
        ldh (0x00), a
        .rept 4
        ldh a, (0x00)
        .endm
        and #0x0F
        or b
        cpl
        ldh (LAST_PAD), a
        ret

; void poll(Site site). ledgehop tells what the game asks from the return addresses at the top of work RAM.
; C's stack holds odd-sized and stale values, so it lives elsewhere, and only this wait runs up there.
_poll::
        ld (saved_sp), sp
        ld sp, #PAD_STACK
        add a, a
        add a, a
        ld e, a
        ld d, #0
        ld hl, #_pad_sites
        add hl, de
        call call_hl
        ld hl, #saved_sp
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        ld sp, hl
        ret

_pad_sites::
        .rept 32
        call read_pad
        ret
        .endm

; void vram_write(u8 *to, const u8 *from): `vram_length` bytes, each while the screen lets go of its memory.
_vram_write::
        ld hl, #_vram_length
        ld l, (hl)
1$:     ldh a, (0x41)
        and #2
        jr nz, 1$
        ld a, (bc)
        ld (de), a
        inc bc
        inc de
        dec l
        jr nz, 1$
        ret

; The compiler calls a __banked function through here, with the bank in E and the address in HL.
___sdcc_bcall_ehl::
        ldh a, (BANK)
        push af
        ld a, e
        ldh (BANK), a
        ld (ROM_BANK), a
        call call_hl
        pop hl
        ld l, a
        ld a, h
        ldh (BANK), a
        ld (ROM_BANK), a
        ld a, l
        ret

call_hl:
        jp (hl)
