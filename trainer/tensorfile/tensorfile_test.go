package tensorfile

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/weights"
)

func TestReadGivesWhatWasWrittenOrAnError(t *testing.T) {
	path, format := filepath.Join(t.TempDir(), "file"), Format{"test", 2}
	tensors := map[string]weights.Tensor{"a": {Shape: []int{2, 1}, Data: []float32{1, -2}}, "b": {Shape: []int{1}, Data: []float32{3}}}
	if err := Write(path, format, "heading", tensors); err != nil {
		t.Fatal(err)
	}
	if header, got, err := Read[string](path, format); err != nil || header != "heading" || !reflect.DeepEqual(got, tensors) {
		t.Errorf("got %q, %v, %v", header, got, err)
	}
	for want, reader := range map[string]Format{"upgrade stip-ci": {"test", 1}, `want "other"`: {"other", 2}} {
		if _, _, err := Read[string](path, reader); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("reading as %v gave %v, want %q", reader, err, want)
		}
	}
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		if _, err := decode(whole[:i], format, new(string)); err == nil {
			t.Errorf("the first %d bytes were taken for a file", i)
		}
		changed, header := bytes.Clone(whole), ""
		changed[i] ^= 1
		if got, err := decode(changed, format, &header); err == nil && (header != "heading" || !reflect.DeepEqual(got, tensors)) {
			t.Errorf("a change to byte %d gave %q, %v", i, header, got)
		}
	}
}
