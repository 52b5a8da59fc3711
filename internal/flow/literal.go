package flow

import (
	"math"
	"strconv"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

func (m *machine) number(typ *resolve.Type, number float64) *Value {
	v := m.blank(Number, typ, nil)
	v.Number, v.Key = number, numberKey(number)
	v.Bits = min(numberBits(number), v.Width())
	return v
}

func numberKey(number float64) uint64 { return keyOf(Number, math.Float64bits(number)) }

func (m *machine) truth(holds bool) *Value {
	if holds {
		return m.number(resolve.BoolType, 1)
	}
	return m.number(resolve.BoolType, 0)
}

// largest is type(T).max.
func (m *machine) largest(typ *resolve.Type) *Value {
	bits := typ.Bits
	if typ.Signed {
		bits--
	}
	v := m.number(typ, math.Ldexp(1, int(bits))-1)
	v.Bits = bits
	return v
}

// exactBelow is where a float64 stops telling whole numbers apart.
const exactBelow = 1 << 53

func (m *machine) literal(literal *solparser.Literal) *Value {
	switch literal.Kind {
	case solparser.Bool:
		return m.truth(literal.Text == "true")
	case solparser.String:
		return m.named(Fixed, resolve.BytesType, literal.Text)
	}
	if len(literal.Text) == 1 && literal.Unit == "" { // most are one digit
		return m.number(resolve.LiteralType, float64(literal.Text[0]-'0'))
	}
	read, known := m.contract.numerals[literal]
	if !known {
		read = readNumeral(literal)
		m.contract.numerals[literal] = read
	}
	v := m.number(resolve.LiteralType, read.number)
	v.Name, v.Key = literal.Unit, read.key
	return v
}

// numeral is what a number in the source comes to.
type numeral struct {
	number float64
	key    uint64
}

func readNumeral(literal *solparser.Literal) numeral {
	text := strings.ReplaceAll(literal.Text, "_", "")
	if len(text) > 2 && (text[1] == 'x' || text[1] == 'X') {
		text += "p0" // ParseFloat wants an exponent on hexadecimal
	}
	written, _ := strconv.ParseFloat(text, 64) // out of range gives infinity, which is as good
	number := written * unitSize(literal.Unit)
	if written >= exactBelow {
		return numeral{number, mixText(numberKey(number), strings.ToLower(text))}
	}
	return numeral{number, numberKey(number)}
}

func unitSize(unit string) float64 {
	switch unit {
	case "gwei":
		return 1e9
	case "szabo":
		return 1e12
	case "finney":
		return 1e15
	case "ether":
		return 1e18
	case "minutes":
		return 60
	case "hours":
		return 3600
	case "days":
		return 86400
	case "weeks":
		return 7 * 86400
	case "years":
		return 365 * 86400
	}
	return 1
}
