#include "textflag.h"

// Go's assembler has no names for these instructions on four floats. Operands are register numbers.
#define FADD4(m, n, d) WORD $(0x4E20D400 | (m)<<16 | (n)<<5 | (d))
#define FMAX4(m, n, d) WORD $(0x4E20F400 | (m)<<16 | (n)<<5 | (d))
#define FMUL4(m, n, d) WORD $(0x6E20DC00 | (m)<<16 | (n)<<5 | (d))
#define ZERO4(d) WORD $(0x4F000400 | (d))
// Vd += Vn * Vm.S[lane]
#define FMLA4(m, lane, n, d) WORD $(0x4F801000 | ((lane)&1)<<21 | (m)<<16 | ((lane)>>1)<<11 | (n)<<5 | (d))

// A Row is 256 bytes. One lives in V0 to V15, and the one that is combined with it in V16 to V31.
#define FOUR(DO, i) DO(i); DO(i+1); DO(i+2); DO(i+3)
#define EACH(DO) FOUR(DO, 0); FOUR(DO, 4); FOUR(DO, 8); FOUR(DO, 12)

#define ADD4(i) FADD4(i+16, i, i)
#define MAX4(i) FMAX4(i+16, i, i)
#define RELU4(i) FMAX4(16, i, i)
#define SCALE4(i) FMUL4(i+16, i, i)

#define LOAD_LOW(R) \
	VLD1.P 64(R), [V0.S4, V1.S4, V2.S4, V3.S4]; VLD1.P 64(R), [V4.S4, V5.S4, V6.S4, V7.S4]; \
	VLD1.P 64(R), [V8.S4, V9.S4, V10.S4, V11.S4]; VLD1.P 64(R), [V12.S4, V13.S4, V14.S4, V15.S4]
#define LOAD_HIGH(R) \
	VLD1.P 64(R), [V16.S4, V17.S4, V18.S4, V19.S4]; VLD1.P 64(R), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	VLD1.P 64(R), [V24.S4, V25.S4, V26.S4, V27.S4]; VLD1.P 64(R), [V28.S4, V29.S4, V30.S4, V31.S4]
#define STORE_LOW(R) \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R); VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R); \
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R); VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R)

// func gather(dst, table *Row, picks *int32, count int)
TEXT ·gather(SB), NOSPLIT, $0-32
	MOVD dst+0(FP), R0
	MOVD table+8(FP), R1
	MOVD picks+16(FP), R2
	MOVD count+24(FP), R3
	EACH(ZERO4)

pick:
	MOVWU.P 4(R2), R4
	ADD     R4<<8, R1, R4
	LOAD_HIGH(R4)
	EACH(ADD4)
	SUBS    $1, R3
	BNE     pick

	ZERO4(16)
	EACH(RELU4)
	STORE_LOW(R0)
	RET

// func sum(dst, rows *Row, count int)
TEXT ·sum(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), R0
	MOVD rows+8(FP), R1
	MOVD count+16(FP), R2
	EACH(ZERO4)

row:
	LOAD_HIGH(R1)
	EACH(ADD4)
	SUBS $1, R2
	BNE  row

	STORE_LOW(R0)
	RET

// func maximum(dst, rows *Row, count int)
TEXT ·maximum(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), R0
	MOVD rows+8(FP), R1
	MOVD count+16(FP), R2
	MOVD R1, R3
	LOAD_LOW(R3)

row:
	LOAD_HIGH(R1)
	EACH(MAX4)
	SUBS $1, R2
	BNE  row

	STORE_LOW(R0)
	RET

// func scale(factors, rows *Row, count int)
TEXT ·scale(SB), NOSPLIT, $0-24
	MOVD factors+0(FP), R0
	MOVD rows+8(FP), R1
	MOVD count+16(FP), R2
	MOVD R1, R3
	LOAD_HIGH(R0)

row:
	LOAD_LOW(R1)
	EACH(SCALE4)
	STORE_LOW(R3)
	SUBS $1, R2
	BNE  row
	RET

// Each of a tile's six rows sums its panel in four of V0 to V23. V24 to V29 hold four inputs of each row,
// and V30 and V31 half of one input's weights.
#define PAIR(row, lane, half) FMLA4(24+row, lane, 30, 4*row+half); FMLA4(24+row, lane, 31, 4*row+half+1)
#define HALF(lane, half) \
	VLD1.P 32(R3), [V30.S4, V31.S4]; \
	PAIR(0, lane, half); PAIR(1, lane, half); PAIR(2, lane, half); PAIR(3, lane, half); PAIR(4, lane, half); PAIR(5, lane, half)
#define INPUT(lane) HALF(lane, 0); HALF(lane, 2)

// func convolve(dst, src, panel *float32, tiles, taps, inputs int)
TEXT ·convolve(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD tiles+24(FP), R2
	MOVD $256, R8

tile:
	EACH(ZERO4)
	FOUR(ZERO4, 16)
	FOUR(ZERO4, 20)
	MOVD panel+16(FP), R3
	MOVD taps+32(FP), R4
	MOVD R1, R6

tap:
	MOVD inputs+40(FP), R5
	MOVD R6, R7

input:
	FMOVQ (R7), F24
	FMOVQ 256(R7), F25
	FMOVQ 512(R7), F26
	FMOVQ 768(R7), F27
	FMOVQ 1024(R7), F28
	FMOVQ 1280(R7), F29
	INPUT(0)
	INPUT(1)
	INPUT(2)
	INPUT(3)
	ADD   $16, R7
	SUBS  $4, R5
	BNE   input

	ADD  $256, R6
	SUBS $1, R4
	BNE  tap

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R0)(R8)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R0)(R8)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R0)(R8)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], (R0)(R8)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], (R0)(R8)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], (R0)(R8)
	ADD    $1536, R1
	SUBS   $1, R2
	BNE    tile
	RET
