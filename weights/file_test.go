package weights_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func sample() *weights.File {
	file := &weights.File{
		Student:  weightstest.Random(1, []string{"call", "write"}, []string{"sink"}, []string{"reentrancy", "delegatecall"}),
		Card:     "# A card\n",
		Revisers: []weights.Student{weightstest.Random(3, []string{"call"}, []string{"sink"}, []string{"reentrancy/note"})},
		Taught: []weights.Taught{{
			Rule:    weights.TaughtRule{ID: "tx-origin", Message: "Message", Help: "Help\n\nMore", Level: "error", Words: []string{"tx.origin"}},
			Student: weightstest.Random(2, []string{"tx.origin"}, []string{"sink"}, []string{"tx-origin"}),
		}},
	}
	file.Tensors["stats.counts"] = weights.Tensor{Shape: []int{3}, Data: []float32{1, 2, 3}}
	file.Tensors["stats.empty"] = weights.Tensor{Shape: []int{0, 3}}
	return file
}

func encode(t testing.TB, file *weights.File) []byte {
	t.Helper()
	data, err := file.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantError(t *testing.T, name string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%s: got error %v, want one about %q", name, err, cause)
	}
}

func TestAFileComesBackAsItWasWritten(t *testing.T) {
	data := encode(t, sample())
	read, err := weights.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(encode(t, read), data) {
		t.Error("writing it again gave other bytes")
	}
	read.Folded, read.Revisers[0].Folded, read.Taught[0].Student.Folded = weights.Folded{}, weights.Folded{}, weights.Folded{}
	if !reflect.DeepEqual(read, sample()) {
		t.Error("the file changed")
	}
}

func TestAFileOfVersionOneOpensWhole(t *testing.T) {
	old := sample()
	old.Revisers = nil
	data := encode(t, old)
	read, err := weights.Parse(bytes.Replace(data, []byte(`"version":"2"`), []byte(`"version":"1"`), 1))
	if err != nil || !bytes.Equal(encode(t, read), data) {
		t.Errorf("it changed, or gave the error %v", err)
	}
}

func TestTheShippedFilePassesEveryCheck(t *testing.T) {
	file, err := weights.Load("student.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(file, weights.Shipped()) {
		t.Error("the embedded student differs from its file")
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	good := encode(t, sample())
	edit := func(from, to string) []byte { return bytes.Replace(good, []byte(from), []byte(to), 1) }
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 1
	for name, c := range map[string]struct {
		data  []byte
		cause string
	}{
		"empty":          {nil, "not a safetensors file"},
		"source":         {[]byte("pragma solidity ^0.8.0;"), "not a safetensors file"},
		"cut short":      {good[:len(good)-1], "cut short"},
		"LFS pointer":    {[]byte("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
		"another model":  {edit("stip-ci-student", "some-other-nets"), "not a stip-ci student"},
		"newer":          {edit(`"version":"2"`, `"version":"3"`), "upgrade stip-ci"},
		"no version":     {edit(`"version":"2"`, `"version":"x"`), "no format version"},
		"one bit":        {flipped, "checksum"},
		"missing tensor": {edit("conv2.weight", "conv9.weight"), `no F32 tensor "conv2.weight"`},
		"wrong shape":    {edit("[64,300,3]", "[300,64,3]"), "has shape [300 64 3], want [64 300 3]"},
		"too large":      {make([]byte, weights.MaxSize+1), "64 MiB"},
	} {
		_, err := weights.Parse(c.data)
		wantError(t, name, err, c.cause)
	}
}

func TestLoadNamesTheFileAndReadsNothingUnfit(t *testing.T) {
	dir := t.TempDir()
	large := filepath.Join(dir, "large")
	if err := os.WriteFile(large, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := weights.Load(large)
	wantError(t, "empty", err, large+": not a safetensors file")
	if err := os.Truncate(large, weights.MaxSize+1); err != nil {
		t.Fatal(err)
	}
	_, err = weights.Load(large)
	wantError(t, "large", err, "64 MiB")
	_, err = weights.Load(dir)
	wantError(t, "folder", err, "not a regular file")
}

// Parse and Encode share their checks.
func TestUnsoundWeightsAreNotWritten(t *testing.T) {
	for cause, spoil := range map[string]func(*weights.File){
		"holds NaN":          func(f *weights.File) { f.Tensors[weights.Conv2].Data[7] = float32(math.NaN()) },
		"holds +Inf":         func(f *weights.File) { f.Taught[0].Student.Tensors[weights.Conv1].Data[0] = float32(math.Inf(1)) },
		`"folded.table"`:     func(f *weights.File) { f.Tensors[weights.Norm1+weights.NormVariance].Data[0] = -1 },
		"thresholds":         func(f *weights.File) { f.Heads[0].Finding = 1.5 },
		"want [64]":          func(f *weights.File) { delete(f.Tensors, weights.DenseBias) },
		"listed twice":       func(f *weights.File) { f.Words[1] = "call" },
		"holds a space":      func(f *weights.File) { f.Facts[0] = "a b" },
		"id must be":         func(f *weights.File) { f.Taught[0].Rule.ID = "Tx Origin" },
		"one line":           func(f *weights.File) { f.Taught[0].Rule.Message = "a\n::error::b" },
		"want note":          func(f *weights.File) { f.Taught[0].Rule.Level = "high" },
		"which tokens":       func(f *weights.File) { f.Taught[0].Rule.Words = nil },
		"reviews no verdict": func(f *weights.File) { f.Revisers[0].Heads[0].Rule = "integer-overflow/note" },
		"reviser 1: tensor":  func(f *weights.File) { delete(f.Revisers[0].Tensors, weights.Conv2) },
		"must have one head": func(f *weights.File) { f.Taught[0].Rule.ID = "other" },
	} {
		file := sample()
		spoil(file)
		_, err := file.Encode()
		wantError(t, cause, err, cause)
	}
}

func TestADamagedHeaderNeverPanics(t *testing.T) {
	data, random := encode(t, sample()), rand.New(rand.NewPCG(1, 1))
	header, refused := bytes.Index(data, []byte("}}")), 0
	for range 500 {
		at := random.IntN(header)
		was := data[at]
		data[at] = `0123456789"{}[],:x`[random.IntN(18)]
		if _, err := weights.Parse(data); err != nil {
			refused++
		}
		data[at] = was
	}
	if refused < 400 {
		t.Errorf("only %d of 500 were refused", refused)
	}
}

func FuzzParse(f *testing.F) {
	header := `{"__metadata__":{"format":"stip-ci-student","version":"1"},"words":{"dtype":"U8","shape":[1],"data_offsets":[0,1]}}`
	f.Add(append([]byte{byte(len(header)), 0, 0, 0, 0, 0, 0, 0}, header+"a"...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := weights.Parse(data); err == nil {
			encode(t, file)
		}
	})
}

func TestRowsFindNamesWhereverTheyAre(t *testing.T) {
	if got, want := weights.Rows([]string{"a", "b", "c", "d"}, []string{"a", "d", "b"}), []int{0, 2, -1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
