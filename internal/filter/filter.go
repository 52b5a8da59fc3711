// Package filter picks items out of a slice, and leaves the slice as it is.
package filter

import "slices"

// Where gives the items that keep accepts, in order.
func Where[T any](items []T, keep func(T) bool) []T {
	kept := slices.Clone(items[:0]) // nil only if items is
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
