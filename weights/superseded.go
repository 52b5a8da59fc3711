package weights

import "slices"

// supersededBiases are the first biases of the dense layer in each student that an earlier release shipped.
// Training leaves no two students alike in them.
var supersededBiases = [][6]float32{
	{0.0662457123, 0.429899871, 0.0178247485, 0.00606064126, 0.117411606, -0.00420542946},
}

// Superseded reports whether the student is one that an earlier release shipped, with all or some of its heads.
// Retraining copies the shipped student into a team's file, and keeps the team's corrections beside it.
func (s *Student) Superseded() bool {
	return slices.Contains(supersededBiases, [6]float32(s.Tensors[DenseBias].Data))
}
