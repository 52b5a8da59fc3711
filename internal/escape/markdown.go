package escape

import (
	"strings"
	"unicode"
)

// Code gives text as a Markdown code span, the one place where GitHub makes no link, mention or emoji.
func Code(text string) string {
	text = Line(text)
	if text == "" {
		return ""
	}
	ticks := backticks(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Block gives lines that are already escaped as a fenced Markdown block.
func Block(language, lines string) string {
	fence := backticks(lines, 3)
	return fence + language + "\n" + strings.TrimRight(lines, "\n") + "\n" + fence + "\n"
}

// Prose gives a sentence as Markdown. Plain words stay as they are. Any other word becomes code, and so does
// what the sentence itself puts between backticks.
func Prose(text string) string {
	parts := strings.Split(Line(text), "`")
	if len(parts)%2 == 0 {
		return Code(text)
	}
	var prose strings.Builder
	write := func(piece string) {
		// Spans that touch would read as one longer run of backticks, which opens nothing.
		if strings.HasPrefix(piece, "`") && strings.HasSuffix(prose.String(), "`") {
			prose.WriteByte(' ')
		}
		prose.WriteString(piece)
	}
	for i, part := range parts {
		if i%2 == 1 {
			write(Code(part))
			continue
		}
		for word := range strings.SplitAfterSeq(part, " ") {
			core := strings.TrimRight(word, " .,;:")
			if isPlain(core) {
				write(word)
			} else {
				write(Code(core) + word[len(core):])
			}
		}
	}
	return strings.TrimSpace(prose.String())
}

func isPlain(word string) bool {
	if strings.HasPrefix(strings.ToUpper(strings.TrimLeft(word, `("'`)), "GH-") { // links to an issue
		return false
	}
	return !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`-'"(),%?`, r)
	})
}

// backticks gives a run of them that is longer than any in text.
func backticks(text string, least int) string {
	run := 0
	for i := range len(text) {
		if text[i] != '`' {
			run = 0
			continue
		}
		run++
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}
