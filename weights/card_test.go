package weights_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stip-ci/stip-ci/weights"
)

var updateCard = flag.Bool("update", false, "rewrite MODEL_CARD.md")

func TestModelCardIsThatOfTheShippedStudent(t *testing.T) {
	const path = "MODEL_CARD.md"
	want := "<!-- Copied from student.safetensors by: go test ./weights -run TestModelCard -update -->\n" + weights.Shipped().Card
	if *updateCard {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is stale (%v): run this test with -update", path, err)
	}
}
