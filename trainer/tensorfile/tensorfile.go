// Package tensorfile stores a teacher or a checkpoint: safetensors, with a versioned JSON header and a checksum.
package tensorfile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/weights"
)

// Format names a kind of file, and the newest version of it that this build knows.
type Format struct {
	Name    string
	Version int
}

const maxSize = 256 << 20

// Write stores the header and the tensors, whole or not at all.
func Write[Header any](path string, format Format, header Header, tensors map[string]weights.Tensor) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	views := map[string]safetensors.TensorView{}
	for name, tensor := range tensors {
		shape := make([]uint64, len(tensor.Shape))
		for i, size := range tensor.Shape {
			shape[i] = uint64(size)
		}
		data, err := binary.Append(nil, binary.LittleEndian, tensor.Data)
		if err != nil {
			return err
		}
		if views[name], err = safetensors.NewTensorView(safetensors.F32, shape, data); err != nil {
			return fmt.Errorf("tensor %q: %w", name, err)
		}
	}
	data, err := safetensors.Serialize(views, map[string]string{
		"format": format.Name, "version": strconv.Itoa(format.Version), "header": string(text), "crc32": checksum(string(text), views),
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func checksum(header string, views map[string]safetensors.TensorView) string {
	sum := crc32.ChecksumIEEE([]byte(header))
	for _, name := range slices.Sorted(maps.Keys(views)) {
		sum = crc32.Update(sum, crc32.IEEETable, append([]byte(name), views[name].Data()...))
	}
	return fmt.Sprintf("%08x", sum)
}

// Read loads and checks a file that Write made.
func Read[Header any](path string, format Format) (header Header, tensors map[string]weights.Tensor, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return header, nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxSize {
		return header, nil, fmt.Errorf("%s: not a regular file of at most %d MiB", path, maxSize>>20)
	}
	data, err := atomicfile.ReadFile(path)
	if err != nil {
		return header, nil, err
	}
	tensors, err = decode(data, format, &header)
	if err != nil {
		return header, nil, fmt.Errorf("%s: %w", path, err)
	}
	return header, tensors, nil
}

func decode[Header any](data []byte, format Format, header *Header) (map[string]weights.Tensor, error) {
	headerSize, index, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, fmt.Errorf("not a safetensors file, or cut short: %w", err)
	}
	metadata, body := index.Metadata(), data[8+headerSize:]
	if metadata["format"] != format.Name {
		return nil, fmt.Errorf("its format is %q, want %q", metadata["format"], format.Name)
	}
	if version, err := strconv.Atoi(metadata["version"]); err != nil || version > format.Version {
		return nil, fmt.Errorf("format version %q is newer than this stip-ci reads (%d): upgrade stip-ci",
			metadata["version"], format.Version)
	}
	views, tensors := map[string]safetensors.TensorView{}, map[string]weights.Tensor{}
	for name, info := range index.Tensors() {
		content := body[info.DataOffsets[0]:info.DataOffsets[1]]
		if views[name], err = safetensors.NewTensorView(safetensors.F32, info.Shape, content); err != nil {
			return nil, fmt.Errorf("damaged: tensor %q: %w", name, err)
		}
		tensor := weights.Tensor{Data: make([]float32, len(content)/4)}
		for _, size := range info.Shape {
			tensor.Shape = append(tensor.Shape, int(size))
		}
		if _, err := binary.Decode(content, binary.LittleEndian, tensor.Data); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(tensor.Data, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }) {
			return nil, fmt.Errorf("damaged: tensor %q holds a value that is not finite", name)
		}
		tensors[name] = tensor
	}
	if checksum(metadata["header"], views) != metadata["crc32"] {
		return nil, errors.New("damaged: its checksum does not match")
	}
	return tensors, json.Unmarshal([]byte(metadata["header"]), header)
}
