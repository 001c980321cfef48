package export

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// A name is lower-case ASCII words, from which each language makes an identifier.
// Templates always put a word of their own before or after it, so it is never a keyword.
type name []string

// newName splits text at anything but letters and digits, and where its case
// rises. Accents are dropped. With no letter to start, it begins with the fallback.
func newName(text, fallback string) (words name) {
	const mostLetters = 48
	var last rune
	letters := 0
	for _, r := range norm.NFKD.String(text) {
		if unicode.Is(unicode.Mn, r) || letters == mostLetters {
			continue
		}
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			last = 0
			continue
		}
		if last == 0 || unicode.IsUpper(r) && !unicode.IsUpper(last) {
			words = append(words, "")
		}
		words[len(words)-1] += string(unicode.ToLower(r))
		last, letters = r, letters+1
	}
	if words == nil || unicode.IsDigit(rune(words[0][0])) {
		return append(name{fallback}, words...)
	}
	return words
}

// Identifier makes a type's name of any text, as code does of a machine's.
func Identifier(text string) string { return newName(text, "agent").Pascal() }

// distinctNames numbers those that any language would spell alike.
func distinctNames(texts []string, fallback string) (names []name) {
	var taken []string
	for _, text := range texts {
		plain := newName(text, fallback)
		n := plain
		for i := 2; slices.Contains(taken, n.Lower()); i++ {
			n = append(slices.Clip(plain), strconv.Itoa(i))
		}
		names, taken = append(names, n), append(taken, n.Lower())
	}
	return names
}

func (n name) Lower() string { return strings.Join(n, "") }

func (n name) Snake() string { return strings.Join(n, "_") }

func (n name) Upper() string { return strings.ToUpper(n.Snake()) }

func (n name) Pascal() (text string) {
	for _, word := range n {
		text += strings.ToUpper(word[:1]) + word[1:]
	}
	return text
}

// remark returns a text for a comment, if its identifier does not say it already.
func remark(text string, n name) string {
	text = commentText(text)
	if strings.EqualFold(strings.ReplaceAll(text, " ", ""), n.Lower()) {
		return ""
	}
	return text
}

// commentText keeps what can stand in any language's comment.
func commentText(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	return suggest.Shorten(strings.Join(words, " "))
}
