#include "textflag.h"

// A Row is 256 bytes, and lives in Y0 to Y7.
#define EACH(DO) DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)

#define ZERO(at, Y) VXORPS Y, Y, Y
#define LOAD(at, Y) VMOVUPS at(SI), Y
#define ADD(at, Y) VADDPS at(SI), Y, Y
#define MAX(at, Y) VMAXPS at(SI), Y, Y
#define RELU(at, Y) VMAXPS Y8, Y, Y
#define STORE(at, Y) VMOVUPS Y, at(DI)
#define SCALE(at, Y) VMULPS at(DI), Y, Y8; VMOVUPS Y8, at(DI)

// func gather(dst, table *Row, picks *int32, count int)
TEXT ·gather(SB), NOSPLIT, $0-32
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

	VXORPS Y8, Y8, Y8
	EACH(RELU)
	EACH(STORE)
	VZEROUPPER
	RET

// func sum(dst, rows *Row, count int)
TEXT ·sum(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ rows+8(FP), SI
	MOVQ count+16(FP), CX
	EACH(ZERO)

row:
	EACH(ADD)
	ADDQ $256, SI
	DECQ CX
	JNZ  row

	EACH(STORE)
	VZEROUPPER
	RET

// func maximum(dst, rows *Row, count int)
TEXT ·maximum(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ rows+8(FP), SI
	MOVQ count+16(FP), CX
	EACH(LOAD)

row:
	EACH(MAX)
	ADDQ $256, SI
	DECQ CX
	JNZ  row

	EACH(STORE)
	VZEROUPPER
	RET

// func scale(factors, rows *Row, count int)
TEXT ·scale(SB), NOSPLIT, $0-24
	MOVQ factors+0(FP), SI
	MOVQ rows+8(FP), DI
	MOVQ count+16(FP), CX
	EACH(LOAD)

row:
	EACH(SCALE)
	ADDQ $256, DI
	DECQ CX
	JNZ  row

	VZEROUPPER
	RET

// Each of a tile's six rows sums its panel in two registers. Y12 and Y13 hold one input's weights.
#define TILE(DO, i) DO(i, 0, Y0, Y1); DO(i, 256, Y2, Y3); DO(i, 512, Y4, Y5); DO(i, 768, Y6, Y7); DO(i, 1024, Y8, Y9); DO(i, 1280, Y10, Y11)

#define CLEAR(i, row, LOW, HIGH) VXORPS LOW, LOW, LOW; VXORPS HIGH, HIGH, HIGH
#define FMA(i, row, LOW, HIGH) VBROADCASTSS (row+4*i)(R9), Y14; VFMADD231PS Y12, Y14, LOW; VFMADD231PS Y13, Y14, HIGH
#define WRITE(i, row, LOW, HIGH) VMOVUPS LOW, row(DI); VMOVUPS HIGH, (row+32)(DI)
#define INPUT(i) VMOVUPS (64*i)(BX), Y12; VMOVUPS (64*i+32)(BX), Y13; TILE(FMA, i)

// func convolve(dst, src, panel *float32, tiles, taps, inputs int)
TEXT ·convolve(SB), NOSPLIT, $0-48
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
