package dataset

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/stip-ci/stip-ci/internal/decode"
	"github.com/stip-ci/stip-ci/internal/project"
)

// maxTextSize is about a million rows.
const maxTextSize = 256 << 20

func readText(path string) (string, error) {
	text, err := project.ReadText(project.Disk{}, path, maxTextSize)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return text, nil
}

// ReadRows reads a labels.jsonl. A bad row is named by its line.
func ReadRows(name string) ([]Row, error) {
	text, err := readText(name)
	if err != nil {
		return nil, err
	}
	var rows []Row
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		row := Row{From: fmt.Sprintf("%s:%d", name, number)}
		if err := row.decode(line); err != nil {
			return nil, fmt.Errorf("%s: %w", row.From, err)
		}
		row.Path = path.Clean(strings.ReplaceAll(row.Path, `\`, "/")) // as a row from Windows may spell it
		rows = append(rows, row)
	}
	return rows, nil
}

// WriteRows writes rows in the current version, one a line.
func WriteRows(w io.Writer, rows []Row) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for _, row := range rows {
		if err := row.validate(); err != nil {
			return fmt.Errorf("%s:%d: %w", row.Path, row.Start, err)
		}
		row.Version = RowVersion
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func (r *Row) decode(line string) error {
	// The version is read alone first, since a newer row's other fields may not decode.
	var header struct{ Version int }
	if decode.JSON(line, &header) == nil && header.Version > RowVersion {
		return fmt.Errorf("the row has version %d and this build reads up to %d: upgrade stip-ci", header.Version, RowVersion)
	}
	if err := decode.JSON(line, r); err != nil {
		return explainRow(line, err)
	}
	return r.validate()
}

const rowExample = `{"path": "src/Vault.sol", "start": 40, "end": 52, "rule": "reentrancy", "label": 1}`

// explainRow says why a line is not a row. JSON that is laid out in another way than one object on each line gets its own advice.
func explainRow(line string, err error) error {
	fault, isPlaced := errors.AsType[*decode.Error](err)
	switch text := strings.TrimSpace(line); {
	case !isPlaced:
		return err
	case strings.HasPrefix(text, "["):
		return errors.New("this is a JSON array, and a label file has one object a line: `jq -c '.[]'` converts it")
	case !strings.HasPrefix(text, "{"):
		return fmt.Errorf("%s; each line must be a JSON object, such as %s", fault.Cause, rowExample)
	case strings.HasSuffix(text, "},"):
		return errors.New("a comma follows the row, and rows are parted by line breaks alone")
	case !strings.Contains(text, "}") && !strings.ContainsRune(text, 0):
		return errors.New("the row does not end on its line: it is cut short, or laid out over several lines, which `jq -c .` mends")
	}
	return fmt.Errorf("column %d: %s", fault.Column, fault.Cause)
}
