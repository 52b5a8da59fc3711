//go:build bench

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// copies is how many times each library stands in the large repository.
const copies = 4

// largeRepository commits copies of both libraries, and on top of them a change that adds three files with flaws.
func (b *benchmark) largeRepository() (string, error) {
	dir := filepath.Join(b.work, "repository")
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	for _, spec := range []string{openZeppelin, solady} {
		project, err := b.project(spec)
		if err != nil {
			return "", err
		}
		for i := range copies {
			target := filepath.Join(dir, "src", fmt.Sprint(filepath.Base(project), "-", i))
			if err := copySolidity(target, filepath.Join(project, "src")); err != nil {
				return "", err
			}
		}
	}
	if err := errors.Join(execute(dir, "git", "init"), commit(dir)); err != nil {
		return "", err
	}
	for i := range 3 {
		if err := writeFile(filepath.Join(dir, changedFile(i)), vault(i, 1)); err != nil {
			return "", err
		}
	}
	return dir, commit(dir)
}

func commit(dir string) error {
	return errors.Join(execute(dir, "git", "add", "--all"),
		execute(dir, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com",
			"-c", "commit.gpgSign=false", "-c", "gc.auto=0", "commit", "--message", "Commit"))
}

func changedFile(i int) string { return fmt.Sprintf("src/Vault%d.sol", i) }

func (b *benchmark) diff() error {
	dir, err := b.largeRepository()
	if err != nil {
		return err
	}
	changed := b.scan(dir, "--diff", "HEAD^")
	changed.proof = changedFile(0)
	costs, err := b.compare(changed, b.scan(dir))
	if err != nil {
		return err
	}
	table("A pull request", "Work", "--diff", "CPU", "Memory", "Full scan", "CPU", "Memory", "Ratio")
	fmt.Printf("| Three new files beside %d copies of both libraries | %v | %v | %.2f |\n",
		copies, costs[0], costs[1], ratio(costs[0], costs[1]))
	return errors.Join(b.edits(dir, "among those copies"), b.packageEdits(openZeppelin), b.packageEdits(aave))
}

func (b *benchmark) cores() error {
	dir, err := b.largeRepository()
	if err != nil {
		return err
	}
	// With GOMAXPROCS alone, the kernel's work for a run on one core would still spread to the other.
	one, two := b.scan(dir), b.scan(dir)
	one.args = append([]string{"taskset", "--cpu-list", "0"}, one.args...)
	two.args = append([]string{"taskset", "--cpu-list", "0,1"}, two.args...)
	costs, err := b.compare(one, two)
	if err != nil {
		return err
	}
	table("Two cores against one", "Work", "One core", "CPU", "Memory", "Two cores", "CPU", "Memory", "Speed-up")
	fmt.Printf("| %d copies of both libraries | %v | %v | %.2f |\n",
		copies, costs[0], costs[1], ratio(costs[0], costs[1]))
	return nil
}
