package action

import "testing"

func TestOldLine(t *testing.T) {
	// Two lines come in after line 1, lines 4 and 5 go, and line 8 is replaced.
	hunks := parseHunks("@@ -1,0 +2,2 @@\n+a\n+b\n@@ -4,2 +5,0 @@ contract C\n-c\n-d\n@@ -8 +8 @@\n-e\n+@@ -1 +1 @@\n")
	for line, want := range map[int]int{1: 1, 2: 1, 4: 2, 5: 3, 6: 6, 7: 7, 8: 8, 9: 9} {
		if got := oldLine(hunks, line); got != want {
			t.Errorf("line %d was %d, want %d", line, got, want)
		}
	}
}
