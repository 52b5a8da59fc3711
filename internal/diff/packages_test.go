package diff

import "testing"

// FuzzManifest reads any text as a lock file, for any import.
func FuzzManifest(f *testing.F) {
	f.Add(`{"dependencies": {"@a/b": "1.0.0"}}`, "@a/b/C.sol")
	f.Add("[[dependencies]]\nname = \"a\"\nversion = \"1\"\n", "dependencies/a-1/C.sol")
	f.Add("a\xff: 1\n", "a\xff/C.sol")
	f.Fuzz(func(t *testing.T, text, written string) {
		unchanged := Manifest{"yarn.lock", laidOut(text), laidOut(text)}
		if name := PackageOf(written, "").Name; unchanged.Bumps(name) {
			t.Errorf("a manifest that is as it was bumps %q", name)
		}
	})
}
