package kernel

func gatherPlain(dst *Row, table []Row, picks []int32) {
	*dst = Row{}
	for _, pick := range picks {
		for c, value := range &table[pick] {
			dst[c] += value
		}
	}
	for c, value := range dst {
		dst[c] = max(value, 0)
	}
}

func convolvePlain(dst []Row, out int, src []Row, in, inputs int, panel []float32) {
	for t := range dst {
		var sums [Panel]float32
		for tap, rest := 0, panel; len(rest) > 0; tap++ {
			for _, value := range src[t+tap][in : in+inputs] {
				for c, weight := range rest[:Panel] {
					sums[c] += value * weight
				}
				rest = rest[Panel:]
			}
		}
		copy(dst[t][out:], sums[:])
	}
}

func sumPlain(dst *Row, rows []Row) {
	*dst = Row{}
	for t := range rows {
		for c, value := range &rows[t] {
			dst[c] += value
		}
	}
}

func maxPlain(dst *Row, rows []Row) {
	*dst = rows[0]
	for t := range rows {
		for c, value := range &rows[t] {
			dst[c] = max(dst[c], value)
		}
	}
}

func scalePlain(rows []Row, factors *Row) {
	for t := range rows {
		for c, factor := range factors {
			rows[t][c] *= factor
		}
	}
}
