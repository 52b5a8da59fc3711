// Package filter picks items out of a slice, and leaves the slice as it is.
package filter

import "slices"

// Where gives the items that keep accepts, in order.
func Where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
