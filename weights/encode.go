package weights

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unsafe"

	"github.com/nlpodyssey/safetensors"
)

// Encode checks the file, folds its students and gives the bytes to save. Equal files give equal bytes.
func (f *File) Encode() ([]byte, error) {
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("cannot write these weights: %w", err)
	}
	tensors := contents{}
	tensors.addText(cardName, f.Card)
	tensors.addStudent("", &f.Student)
	for name, tensor := range f.Tensors {
		if isStatistic(name) {
			tensors.addFloats(name, tensor)
		}
	}
	for i := range f.Revisers {
		tensors.addStudent(reviserPrefix(i), &f.Revisers[i])
	}
	for i, taught := range f.Taught {
		definition, err := json.Marshal(taught.Rule)
		if err != nil {
			return nil, err
		}
		tensors.addText(taughtPrefix(i)+definitionName, string(definition))
		tensors.addStudent(taughtPrefix(i), &taught.Student)
	}
	data, err := tensors.serialize(Version)
	if err != nil {
		return nil, err
	}
	if _, err := Parse(data); err != nil {
		return nil, fmt.Errorf("cannot write these weights: %w", err)
	}
	return data, nil
}

// Ready gives the file as a scan would see it after saving, with its students folded.
func (f *File) Ready() (*File, error) {
	data, err := f.Encode()
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// contents is the tensors of a file, by name.
type contents map[string]view

func (c contents) serialize(version int) ([]byte, error) {
	// The library decides the order of the tensors, so a first pass finds what the checksum covers.
	draft, err := safetensors.Serialize(c, nil)
	if err != nil {
		return nil, err
	}
	return safetensors.Serialize(c, map[string]string{
		formatKey:   formatName,
		versionKey:  strconv.Itoa(version),
		checksumKey: checksum(draft[8+binary.LittleEndian.Uint64(draft):]),
	})
}

func (c contents) addStudent(prefix string, s *Student) {
	var rules []string
	thresholds := Tensor{Shape: []int{len(s.Heads), 2}}
	calibration := Tensor{Shape: []int{len(s.Heads), 2, 2}}
	for _, head := range s.Heads {
		for _, line := range head.Calibration {
			calibration.Data = append(calibration.Data, line.Slope, line.Intercept)
		}
		rules = append(rules, head.Rule)
		thresholds.Data = append(thresholds.Data, head.Note, head.Finding)
	}
	c.addText(prefix+wordsName, strings.Join(s.Words, "\n"))
	c.addText(prefix+factsName, strings.Join(s.Facts, "\n"))
	c.addText(prefix+rulesName, strings.Join(rules, "\n"))
	c.addFloats(prefix+thresholdsName, thresholds)
	c.addFloats(prefix+calibrationName, calibration)
	for _, spec := range s.Layout() {
		c.addFloats(prefix+spec.Name, s.Tensors[spec.Name])
	}
	folded := s.fold()
	for _, part := range s.foldedParts(&folded) {
		c.addFloats(prefix+part.Name, Tensor{part.Shape, *part.values})
	}
}

// addText stores text as a tensor, where it costs nothing to read. In the header every scan would have to decode it.
func (c contents) addText(name, text string) {
	c[name] = view{safetensors.U8, []uint64{uint64(len(text))}, []byte(text)}
}

func (c contents) addFloats(name string, tensor Tensor) {
	shape := make([]uint64, len(tensor.Shape))
	for i, n := range tensor.Shape {
		shape[i] = uint64(n)
	}
	c[name] = view{safetensors.F32, shape, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(tensor.Data))), 4*len(tensor.Data))}
}

// view is a safetensors.View.
type view struct {
	dtype safetensors.DType
	shape []uint64
	data  []byte
}

func (v view) DType() safetensors.DType { return v.dtype }
func (v view) Shape() []uint64          { return v.shape }
func (v view) Data() []byte             { return v.data }
func (v view) DataLen() uint64          { return uint64(len(v.data)) }
