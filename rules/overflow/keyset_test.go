package overflow

import "testing"

func TestKeySetKeepsItsKeysAsItGrows(t *testing.T) {
	const count = 5000
	var set keySet
	if set.has(1) {
		t.Fatal("an empty set has a key")
	}
	for key := uint64(1); key <= count; key++ {
		set.add(2 * key)
		set.add(2 * key)
	}
	for key := uint64(1); key <= 2*count; key++ {
		if want := key%2 == 0; set.has(key) != want {
			t.Fatalf("has(%d) is not %v", key, want)
		}
	}
}
