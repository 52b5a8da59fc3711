#include "textflag.h"

// A Row is four registers, each of one Panel.
#define EACH(DO) DO(0, Z0); DO(64, Z1); DO(128, Z2); DO(192, Z3)

#define ZERO(at, Z) VPXORD Z, Z, Z
#define ADD(at, Z) VADDPS at(SI), Z, Z
#define RELU(at, Z) VMAXPS Z8, Z, Z
#define STORE(at, Z) VMOVUPS Z, at(DI)

// func gatherWide(dst, table *Row, picks *int32, count int)
TEXT ·gatherWide(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ table+8(FP), AX
	MOVQ picks+16(FP), BX
	MOVQ count+24(FP), CX
	EACH(ZERO)

pick:
	MOVL (BX), SI
	SHLQ $8, SI
	ADDQ AX, SI
	EACH(ADD)
	ADDQ $4, BX
	DECQ CX
	JNZ  pick

	ZERO(0, Z8)
	EACH(RELU)
	EACH(STORE)
	VZEROUPPER
	RET

// Each of a tile's six rows sums its panel in one register. Z6 holds one input's weights.
#define TILE(DO, i) DO(i, 0, Z0); DO(i, 256, Z1); DO(i, 512, Z2); DO(i, 768, Z3); DO(i, 1024, Z4); DO(i, 1280, Z5)

#define CLEAR(i, row, Z) VPXORD Z, Z, Z
#define FMA(i, row, Z) VFMADD231PS.BCST (row+4*i)(R9), Z6, Z
#define WRITE(i, row, Z) VMOVUPS Z, row(DI)
#define INPUT(i) VMOVUPS (64*i)(BX), Z6; TILE(FMA, i)

// func convolveWide(dst, src, panel *float32, tiles, taps, inputs int)
TEXT ·convolveWide(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ tiles+24(FP), AX

tile:
	TILE(CLEAR, 0)
	MOVQ panel+16(FP), BX
	MOVQ taps+32(FP), DX
	MOVQ SI, R8

tap:
	MOVQ inputs+40(FP), CX
	MOVQ R8, R9

input:
	INPUT(0)
	INPUT(1)
	INPUT(2)
	INPUT(3)
	ADDQ $256, BX
	ADDQ $16, R9
	SUBQ $4, CX
	JNZ  input

	ADDQ $256, R8
	DECQ DX
	JNZ  tap

	TILE(WRITE, 0)
	ADDQ $1536, DI
	ADDQ $1536, SI
	DECQ AX
	JNZ  tile

	VZEROUPPER
	RET

// Each of a tile's six rows sums all four panels, in four registers. Z24 to Z27 hold one input's weights.
#define ROWS(DO) \
	DO(0, Z0, Z1, Z2, Z3); DO(256, Z4, Z5, Z6, Z7); DO(512, Z8, Z9, Z10, Z11); \
	DO(768, Z12, Z13, Z14, Z15); DO(1024, Z16, Z17, Z18, Z19); DO(1280, Z20, Z21, Z22, Z23)

#define CLEARROW(row, A, B, C, D) VPXORD A, A, A; VPXORD B, B, B; VPXORD C, C, C; VPXORD D, D, D
#define FMAROW(row, A, B, C, D) \
	VBROADCASTSS row(R9), Z28; \
	VFMADD231PS Z24, Z28, A; VFMADD231PS Z25, Z28, B; VFMADD231PS Z26, Z28, C; VFMADD231PS Z27, Z28, D
#define WRITEROW(row, A, B, C, D) VMOVUPS A, row(DI); VMOVUPS B, (row+64)(DI); VMOVUPS C, (row+128)(DI); VMOVUPS D, (row+192)(DI)

// func convolveRowsWide(dst, src *Row, panels *float32, tiles, inputs int)
// Whole rows lie end to end, so the inputs of all taps are one run.
TEXT ·convolveRowsWide(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ tiles+24(FP), AX
	MOVQ inputs+32(FP), DX
	SHLQ $6, DX            // the bytes of one panel
	LEAQ (DX)(DX*2), R8

tile:
	ROWS(CLEARROW)
	MOVQ panels+16(FP), BX
	MOVQ inputs+32(FP), CX
	MOVQ SI, R9

input:
	VMOVUPS (BX), Z24
	VMOVUPS (BX)(DX*1), Z25
	VMOVUPS (BX)(DX*2), Z26
	VMOVUPS (BX)(R8*1), Z27
	ROWS(FMAROW)
	ADDQ    $64, BX
	ADDQ    $4, R9
	DECQ    CX
	JNZ     input

	ROWS(WRITEROW)
	ADDQ $1536, DI
	ADDQ $1536, SI
	DECQ AX
	JNZ  tile

	VZEROUPPER
	RET
