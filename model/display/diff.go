package display

// ComputeEdits returns edits that give d the appearance and role that edited has in every cell. The two
// must have the same layout. An item of d that edited has in another cell is moved, so that it keeps its noise.
func (d Display) ComputeEdits(edited Display) []Edit {
	var edits []Edit
	d = d.Clone()
	record := func(edit Edit) {
		_ = d.applyEdit(edit) // cannot fail, because each edit below is derived from the present items of d
		edits = append(edits, edit)
	}
	indicesByNoise := map[[ChannelCount]float64]int{}
	for i, item := range d.Items {
		indicesByNoise[item.Noise] = i
	}
	for _, item := range edited.Items {
		if i, isFound := indicesByNoise[item.Noise]; isFound && d.Items[i].Cell != item.Cell {
			record(Edit{Cell: d.Items[i].Cell, Operation: MoveItem, Destination: item.Cell})
		}
	}
	presentIndices := d.ListItemIndices()
	for cellIndex, editedIndex := range edited.ListItemIndices() {
		cell := d.Layout.ComputeCell(cellIndex)
		if editedIndex < 0 {
			if presentIndices[cellIndex] >= 0 {
				record(Edit{Cell: cell, Operation: DeleteItem})
			}
			continue
		}
		item := edited.Items[editedIndex]
		if presentIndices[cellIndex] < 0 || d.Items[d.FindItemIndex(cell)].Appearance != item.Appearance {
			record(Edit{Cell: cell, Appearance: item.Appearance})
		}
		if d.Items[d.FindItemIndex(cell)].Role != item.Role {
			record(Edit{Cell: cell, Operation: SetRole, Role: item.Role})
		}
	}
	return edits
}
