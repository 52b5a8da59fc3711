package kernel

import "testing"

func TestAVX2OnAProcessorThatHasMore(t *testing.T) {
	defer func(was bool) { wide = was }(wide)
	wide = false
	t.Run("rows", TestRowLoopsMatchPlainGo)
	t.Run("convolution", TestConvolveMatchesPlainGo)
	t.Run("rounding", TestConvolveRoundsInAFixedOrder)
}
