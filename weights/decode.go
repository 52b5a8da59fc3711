package weights

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/nlpodyssey/safetensors"
)

// Keys of the metadata, and names of the tensors that are no part of a network.
const (
	formatKey   = "format"
	versionKey  = "version"
	checksumKey = "crc32"

	cardName        = "card"
	wordsName       = "words"
	factsName       = "facts"
	rulesName       = "rules"
	thresholdsName  = "thresholds"
	calibrationName = "calibration"
	definitionName  = "definition"
)

var errTooLarge = errors.New("larger than the limit of 64 MiB for a weights file")

// Parse reads and checks a weights file. The result points into data.
func Parse(data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, errors.New("a Git LFS pointer, not the weights themselves: run `git lfs pull`")
	}
	file, stored, err := decode(data)
	if err != nil {
		return nil, err
	}
	if checksum(stored.body) != stored.metadata[checksumKey] {
		return nil, errors.New("damaged: its checksum does not match")
	}
	if err := file.check(); err != nil {
		return nil, err
	}
	return file, nil
}

func checksum(body []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) }

func taughtPrefix(index int) string  { return fmt.Sprintf("taught.%d.", index) }
func reviserPrefix(index int) string { return fmt.Sprintf("reviser.%d.", index) }

// archive is an opened safetensors file. It keeps its first error, so that reading goes on without a check at each step.
type archive struct {
	metadata map[string]string
	tensors  map[string]*safetensors.TensorInfo
	body     []byte
	err      error
}

func decode(data []byte) (*File, *archive, error) {
	headerSize, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, nil, fmt.Errorf("not a safetensors file, or cut short: %w", err)
	}
	a := &archive{metadata: header.Metadata(), tensors: header.Tensors(), body: data[8+headerSize:]}
	if a.metadata[formatKey] != formatName {
		return nil, nil, errors.New("a safetensors file, but not a stip-ci student")
	}
	switch version, err := strconv.Atoi(a.metadata[versionKey]); {
	case err != nil || version < 1:
		return nil, nil, fmt.Errorf("damaged: %q is no format version", a.metadata[versionKey])
	case version > Version:
		return nil, nil, fmt.Errorf("format version %d is newer than this stip-ci reads (%d): upgrade stip-ci", version, Version)
	}

	file := &File{Student: a.student(""), Card: a.text(cardName)}
	for name := range a.tensors {
		if isStatistic(name) {
			file.Tensors[name] = a.floats(name)
		}
	}
	for i := 0; a.err == nil && a.tensors[reviserPrefix(i)+rulesName] != nil; i++ {
		file.Revisers = append(file.Revisers, a.student(reviserPrefix(i)))
	}
	for i := 0; a.err == nil && a.tensors[taughtPrefix(i)+definitionName] != nil; i++ {
		taught := Taught{Student: a.student(taughtPrefix(i))}
		if err := json.Unmarshal([]byte(a.text(taughtPrefix(i)+definitionName)), &taught.Rule); err != nil {
			a.fail(fmt.Errorf("taught rule %d: %w", i+1, err))
		}
		file.Taught = append(file.Taught, taught)
	}
	return file, a, a.err
}

func (a *archive) student(prefix string) Student {
	s := Student{
		Words:   strings.Fields(a.text(prefix + wordsName)),
		Facts:   strings.Fields(a.text(prefix + factsName)),
		Tensors: map[string]Tensor{},
	}
	rules := strings.Fields(a.text(prefix + rulesName))
	thresholds := a.shaped(prefix, Spec{thresholdsName, []int{len(rules), 2}}).Data
	if a.err != nil {
		return s
	}
	for i, rule := range rules {
		s.Heads = append(s.Heads, Head{Rule: rule, Note: thresholds[2*i], Finding: thresholds[2*i+1]})
	}
	a.readCalibration(prefix, s.Heads)
	for _, spec := range s.Layout() {
		s.Tensors[spec.Name] = a.shaped(prefix, spec)
	}
	for _, part := range s.foldedParts(&s.Folded) {
		*part.values = a.shaped(prefix, part.Spec).Data
	}
	return s
}

func (a *archive) fail(err error) {
	if a.err == nil {
		a.err = fmt.Errorf("damaged: %w", err)
	}
}

func (a *archive) bytes(name string, dtype safetensors.DType) ([]byte, []uint64) {
	info := a.tensors[name]
	if info == nil || info.DType != dtype || info.DataOffsets[1] > uint64(len(a.body)) {
		a.fail(fmt.Errorf("it has no %s tensor %q", dtype, name))
		return nil, nil
	}
	return a.body[info.DataOffsets[0]:info.DataOffsets[1]], info.Shape
}

func (a *archive) text(name string) string {
	data, _ := a.bytes(name, safetensors.U8)
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// floats copies nothing. Like safetensors, every system that we build for is little-endian.
func (a *archive) floats(name string) Tensor {
	data, shape := a.bytes(name, safetensors.F32)
	tensor := Tensor{Shape: make([]int, len(shape))}
	for i, n := range shape {
		tensor.Shape[i] = int(n)
	}
	if len(data) > 0 {
		tensor.Data = unsafe.Slice((*float32)(unsafe.Pointer(&data[0])), len(data)/4)
	}
	return tensor
}

// readCalibration fills in the lines of the heads, if the file has them.
func (a *archive) readCalibration(prefix string, heads []Head) {
	if a.tensors[prefix+calibrationName] == nil {
		return
	}
	lines := a.shaped(prefix, Spec{calibrationName, []int{len(heads), 2, 2}}).Data
	for i := 0; i < len(heads) && a.err == nil; i++ {
		heads[i].Calibration = [2]Line{{lines[4*i], lines[4*i+1]}, {lines[4*i+2], lines[4*i+3]}}
	}
}

func (a *archive) shaped(prefix string, spec Spec) Tensor {
	tensor := a.floats(prefix + spec.Name)
	if !slices.Equal(tensor.Shape, spec.Shape) {
		a.fail(fmt.Errorf("tensor %q has shape %v, want %v", prefix+spec.Name, tensor.Shape, spec.Shape))
	}
	return tensor
}
