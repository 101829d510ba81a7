package canvas

// TextStyle is for ordinary text.
func (t *Theme) TextStyle() Style { return Style{Fg: t.Text} }

// BoldStyle is for titles and for the numbers that matter most.
func (t *Theme) BoldStyle() Style { return Style{Fg: t.Text, Bold: true} }

// DimStyle is for labels and secondary text.
func (t *Theme) DimStyle() Style { return Style{Fg: t.Dim} }

// AccentStyle is for what has the focus.
func (t *Theme) AccentStyle() Style { return Style{Fg: t.Accent, Bold: true} }
