//go:build bench

package main

import (
	"errors"
	"fmt"
	"path/filepath"
)

func (b *benchmark) corpus() error {
	if b.data == "" {
		return errors.New("--data must name the folder that holds the data sets")
	}
	table("A corpus in one run", "Work", "Time", "CPU", "Memory", "MB/s")
	return errors.Join(b.scanSet("recent"), b.scanSet("forge"))
}

func (b *benchmark) scanSet(name string) error {
	dir := filepath.Join(b.data, name)
	files, size := 0, 0
	if err := eachSolidity(dir, func(_ string, text []byte) error {
		files, size = files+1, size+len(text)
		return nil
	}); err != nil {
		return err
	}
	scan := b.scan(dir)
	scan.maxExit, scan.proof = 2, "scanned" // some of its files are not valid Solidity
	costs, err := b.compare(scan)
	if err != nil {
		return err
	}
	speed := float64(size) / 1e6 / costs[0].wall.Seconds()
	fmt.Printf("| `%s`: %d files, %.0f MB | %v | %.1f |\n", name, files, float64(size)/1e6, costs[0], speed)
	return nil
}
