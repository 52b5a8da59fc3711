package githubtest

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// CallLine is where the external call stands in a FlawedVault.
const CallLine = fixture.VaultLine

// FlawedVault gives a contract with the textbook reentrancy, which any student worth shipping reports.
func FlawedVault(name string) string { return strings.Replace(fixture.Vault, "Vault", name, 1) }

// SafeVault is FlawedVault, mended.
func SafeVault(name string) string { return strings.Replace(fixture.MendedVault, "Vault", name, 1) }
