package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// mend makes the fixes, and says so on standard error. It is not done if a file that it was to change could not be written.
func mend(ctx context.Context, options scan.Options) (done bool, err error) {
	files, err := scan.Mend(ctx, options)
	if err != nil {
		return false, err
	}
	failed := func(file scan.Mended) bool { return file.Err != nil && !errors.Is(file.Err, scan.ErrOutside) }
	return !slices.ContainsFunc(files, failed), report.WriteMended(os.Stderr, files, report.WantsColour(os.Stderr))
}
