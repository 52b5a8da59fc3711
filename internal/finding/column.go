package finding

import "unicode/utf16"

// ByteOffset finds a column of a line, which counts UTF-16 code units from 1.
func ByteOffset(line string, column int) int {
	for offset, r := range line {
		if column <= 1 {
			return offset
		}
		column -= utf16.RuneLen(r)
	}
	return len(line)
}
