package resolve

import "strings"

// StartsLikeInitialiser reports whether text starts with "init" or "setup", in either case and after any underscores.
func StartsLikeInitialiser(text string) bool {
	name := strings.TrimLeft(text, "_")
	startsWith := func(prefix string) bool { return strings.EqualFold(name[:min(len(name), len(prefix))], prefix) }
	return startsWith("init") || startsWith("setup")
}
