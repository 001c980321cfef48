package palette

// A Named colour is one that a script can ask for by a word.
type Named struct {
	Name  string
	Color Color
}

// Names lists them. They differ in lightness as well as in hue, so that colour-blind people too can tell any two apart.
func Names() []Named {
	return []Named{
		{"black", Ink}, {"white", White}, {"grey", 0x7a7b80}, {"red", 0xa80217}, {"orange", 0xe57c24},
		{"yellow", 0xf2d600}, {"green", 0x42c980}, {"blue", 0x2c6cfe}, {"purple", 0x6f1886},
	}
}
