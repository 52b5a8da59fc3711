package dataset

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/decode"
)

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
